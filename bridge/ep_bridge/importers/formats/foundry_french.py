"""An actor exported from the French Foundry system."""

import re

from ep_rules.eclipse_phase.model.items import GearKind
from ep_rules.eclipse_phase.model.tables import SKILLS

from ..draft import Draft, ItemLine, MorphLine, SkillLine
from ..names import aptitude_named, linked_aptitude, morph_kind, skill_id, split_skill
from ..text.entries import fire_modes, ratings, read_items, weapon_with
from .json_value import JsonValue

_KINDS: dict[str, GearKind] = {"implant": "implant", "aspect": "trait", "passe_psi": "sleight"}
_RANGES = ("portee_courte", "portee_moyenne", "portee_longue", "portee_extreme")


def read(actor: JsonValue) -> Draft:
    system = actor["system"]
    draft = Draft("foundry_french", actor["name"].text, actor["type"].text in ("pnj", "npc"))
    _read_morph(draft, system["morphe_actuel"])
    for key, entry in system["aptitudes"].members.items():
        if (name := aptitude_named(key)) and (base := entry["base"].number_or_none) is not None:
            draft.ego[name] = base
            draft.aptitudes[name] = base + entry["morphe"].number + entry["divers"].number
    _read_stats(draft, system["stats"])
    # Users type this total by hand, so 0/0 means that it was left blank.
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
    for item in actor["items"].elements:
        _read_item(draft, item)
    return draft


def _note_texts(draft: Draft, texts: JsonValue) -> None:
    for key, entry in texts.members.items():
        if entry:
            draft.note(key.replace("_", " ").capitalize(), entry.without_html)


def _read_morph(draft: Draft, morph: JsonValue) -> None:
    line = MorphLine(morph["nom"].text or morph.text, morph_kind(morph["type"].text))
    line.movement = ratings(morph["mobilite"].text)
    draft.morphs.append(line)
    read_items(draft, morph["implants"].without_html, "implant", 0)
    _note_texts(draft, morph)


def _read_stats(draft: Draft, stats: JsonValue) -> None:
    draft.set_figures(
        durability=stats["end"]["value"].number + stats["end"]["morphe"].number or None,
        speed=stats["rap"]["value"].number + stats["rap"]["morphe"].number or None,
        moxie=stats["aud"]["value"].number_or_none or stats["aud"]["max"].number_or_none,
        damage=stats["dommages"]["value"].number_or_none,
        wounds=stats["blessures"]["value"].number_or_none,
        stress=stats["stress"]["value"].number_or_none,
        traumas=stats["traumas"]["value"].number_or_none,
    )
    if (left := stats["aud"]["points"].number_or_none) is not None:
        draft.set_figures(moxie_left=min(left, draft.figures.get("moxie", left)))


def _read_skill(draft: Draft, slot: str, name: str, entry: JsonValue) -> None:
    """Reads a skill. In a numbered `slot` such as `pilotage_1`, `name` is the skill's field."""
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
        draft.report_unread(f"{entry['nom'].text or slot} {other:+}")


def _read_item(draft: Draft, item: JsonValue) -> None:
    name, kind, system = item["name"].text, item["type"].text.lower(), item["system"]
    if kind.startswith("arme"):
        weapon = weapon_with(name, system["vd"].text, system["pa"].number_or_none)
        weapon.add_db |= system["vd_som"].is_true
        weapon.ranged = kind == "arme_distance"
        weapon.skill = re.sub(r"[_\d]+", " ", system["competence"].text)
        weapon.modes = fire_modes(system["modes"].text)
        weapon.capacity = system["munitions_max"].number_or_none
        weapon.ranges = tuple(system[band].number for band in _RANGES)
        draft.weapons.append(weapon)
    elif kind.startswith("armure"):
        armor = system["ca_energie"].number, system["ca_cinetique"].number
        draft.other_items.append(ItemLine(name, "armor", armor if any(armor) else None))
    elif kind == "competence":
        _read_skill(draft, "", name, system)
    elif kind == "morphe":
        draft.note("Morphe", name)
    else:
        draft.other_items.append(ItemLine(name, _KINDS.get(kind, "gear")))
