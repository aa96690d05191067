"""An actor exported from the French Foundry system."""

import re

from ep_rules.eclipse_phase.tables import SKILLS

from .draft import Draft, MorphLine, SkillLine, ThingLine
from .entries import weapon_with
from .loose import Loose
from .names import aptitude_named, skill_id, split_skill


def read(actor: Loose) -> Draft:
    system = actor["system"]
    stats = system["stats"]
    draft = Draft("foundry_french", actor["name"].text, actor["type"].text in ("pnj", "npc"))
    draft.morphs.append(MorphLine(system["morphe_actuel"].text))
    for key, entry in system["aptitudes"].members.items():
        if (name := aptitude_named(key)) and (base := entry["base"].stated) is not None:
            draft.ego[name] = base
            draft.aptitudes[name] = base + entry["morphe"].number + entry["divers"].number
    draft.state(
        durability=stats["end"]["value"].number + stats["end"]["morphe"].number or None,
        speed=stats["rap"]["value"].number + stats["rap"]["morphe"].number or None,
        moxie=stats["aud"]["max"].stated or stats["aud"]["value"].stated,
    )
    if "armure" in system:
        draft.armor = system["armure"]["energie"].number, system["armure"]["cinetique"].number
    for group in ("competences_actives", "competences_connaissances"):
        for key, entry in system[group].members.items():
            _read_skill(draft, re.sub(r"[_\d]+", " ", key), entry)
    for key, entry in system["reputation"].members.items():
        draft.rep[key[:1].replace("a", "@")] = entry["value"].number
    for key, entry in system.members.items():
        if isinstance(entry.value, str):
            draft.note(key.replace("_", " ").capitalize(), entry.prose)
    for item in actor["items"].each:
        _read_item(draft, item)
    return draft


def _read_skill(draft: Draft, key: str, entry: Loose) -> None:
    points = sum(entry[part].number for part in ("base", "bonus_hist", "bonus_morphe"))
    if not points:
        return
    name, speciality = entry["nom"].text or key, entry["specialisation"].text
    named, field = split_skill(name)
    known = named or skill_id(key)
    if known and SKILLS[known].fields:
        if not field:
            field, speciality = speciality, ""
        name = f"{known}: {field}"
    linked = aptitude_named(entry["aptitude"].text) or (SKILLS[known].aptitude if known else "COG")
    total = draft.aptitudes.get(linked, 0) + points
    name = known if known and not SKILLS[known].fields else name
    draft.skills.append(SkillLine(name, total, speciality, linked, entry["bonus_morphe"].number))


def _read_item(draft: Draft, item: Loose) -> None:
    name, kind, system = item["name"].text, item["type"].text.lower(), item["system"]
    if kind.startswith("arme"):
        weapon = weapon_with(name, system["vd"].text, system["pa"].stated)
        weapon.add_db |= system["vd_som"].yes
        weapon.ranged = kind == "arme_distance"
        weapon.skill = system["competence"].text.replace("_", " ")
        draft.weapons.append(weapon)
    elif kind == "armure":
        armor = system["energie"].number, system["cinetique"].number
        draft.things.append(ThingLine(name, "armor", armor if any(armor) else None))
    elif kind == "morphe":
        draft.note("Morphe", name)
    else:
        draft.things.append(ThingLine(name, "implant" if kind == "implant" else "gear"))
