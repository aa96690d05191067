"""An actor exported from the French Foundry system."""

import re

from ep_rules.eclipse_phase.model.items import GearKind
from ep_rules.eclipse_phase.model.tables import SKILLS

from ..draft import Draft, MorphLine, SkillLine, ThingLine
from ..names import aptitude_named, linked_aptitude, morph_kind, skill_id, split_skill
from ..text.entries import fire_modes, ratings, read_things, weapon_with
from .loose import Loose

_KINDS: dict[str, GearKind] = {"implant": "implant", "aspect": "trait", "passe_psi": "sleight"}
_RANGES = ("portee_courte", "portee_moyenne", "portee_longue", "portee_extreme")


def read(actor: Loose) -> Draft:
    system = actor["system"]
    draft = Draft("foundry_french", actor["name"].text, actor["type"].text in ("pnj", "npc"))
    _read_morph(draft, system["morphe_actuel"])
    for key, entry in system["aptitudes"].members.items():
        if (name := aptitude_named(key)) and (base := entry["base"].stated) is not None:
            draft.ego[name] = base
            draft.aptitudes[name] = base + entry["morphe"].number + entry["divers"].number
    _read_stats(draft, system["stats"])
    # The total is typed by hand, so 0/0 only says that nobody has.
    armor = system["armure"]["energie"].number, system["armure"]["cinetique"].number
    draft.armor = armor if any(armor) else None
    for group in ("competences_actives", "competences_connaissances", "competences_npc"):
        for key, entry in system[group].members.items():
            _read_skill(draft, re.sub(r"[_\d]+", " ", key), entry["nom"].text, entry)
    for key, entry in system["reputation"].members.items():
        draft.rep[key[:1].replace("a", "@")] = entry["value"].number
    for group in ("biographie", "aspects"):
        _note_texts(draft, system[group])
    _note_texts(draft, system)
    for item in actor["items"].each:
        _read_item(draft, item)
    return draft


def _note_texts(draft: Draft, texts: Loose) -> None:
    for key, entry in texts.members.items():
        if entry:
            draft.note(key.replace("_", " ").capitalize(), entry.prose)


def _read_morph(draft: Draft, morph: Loose) -> None:
    line = MorphLine(morph["nom"].text or morph.text, morph_kind(morph["type"].text))
    line.movement = ratings(morph["mobilite"].text)
    draft.morphs.append(line)
    read_things(draft, morph["implants"].prose, "implant", 0)
    _note_texts(draft, morph)


def _read_stats(draft: Draft, stats: Loose) -> None:
    draft.state(
        durability=stats["end"]["value"].number + stats["end"]["morphe"].number or None,
        speed=stats["rap"]["value"].number + stats["rap"]["morphe"].number or None,
        moxie=stats["aud"]["value"].stated or stats["aud"]["max"].stated,
        damage=stats["dommages"]["value"].stated,
        wounds=stats["blessures"]["value"].stated,
        stress=stats["stress"]["value"].stated,
        traumas=stats["traumas"]["value"].stated,
    )
    if (left := stats["aud"]["points"].stated) is not None:
        draft.state(moxie_left=min(left, draft.figures.get("moxie", left)))


def _read_skill(draft: Draft, slot: str, name: str, entry: Loose) -> None:
    """In a slot such as `pilotage_1`, the name is the field."""
    points = sum(entry[part].number for part in ("base", "bonus_hist", "bonus_morphe", "valeur"))
    if not points:
        return
    speciality = entry["specialisation"].text
    named, field = split_skill(name)
    known = skill_id(slot) or named
    if known and SKILLS[known].fields:
        field = field if named == known else name
        if not field:
            field, speciality = speciality, ""
        name = f"{known}: {field}"
    else:
        name = known or name or slot
    linked = aptitude_named(entry["aptitude"].text) or linked_aptitude(known)
    total = draft.aptitudes.get(linked, 0) + points
    draft.skills.append(SkillLine(name, total, speciality, linked, entry["bonus_morphe"].number))
    if other := entry["autres_bonus"].number:
        draft.unread(f"{entry['nom'].text or slot} {other:+}")


def _read_item(draft: Draft, item: Loose) -> None:
    name, kind, system = item["name"].text, item["type"].text.lower(), item["system"]
    if kind.startswith("arme"):
        weapon = weapon_with(name, system["vd"].text, system["pa"].stated)
        weapon.add_db |= system["vd_som"].yes
        weapon.ranged = kind == "arme_distance"
        weapon.skill = re.sub(r"[_\d]+", " ", system["competence"].text)
        weapon.modes = fire_modes(system["modes"].text)
        weapon.capacity = system["munitions_max"].stated
        weapon.ranges = tuple(system[band].number for band in _RANGES)
        draft.weapons.append(weapon)
    elif kind.startswith("armure"):
        armor = system["ca_energie"].number, system["ca_cinetique"].number
        draft.things.append(ThingLine(name, "armor", armor if any(armor) else None))
    elif kind == "competence":
        _read_skill(draft, "", name, system)
    elif kind == "morphe":
        draft.note("Morphe", name)
    else:
        draft.things.append(ThingLine(name, _KINDS.get(kind, "gear")))
