"""An actor exported from the `ep1e` Foundry system."""

import re
from collections import Counter

from ep_rules.eclipse_phase.model.tables import HIGHEST_APTITUDE
from ep_rules.expression import divide_up

from ..draft import APTITUDES, Draft, ItemLine, MorphLine, SkillLine
from ..names import aptitude_named, linked_aptitude, morph_kind, skill_id, split_skill
from ..text.entries import ratings, read_items, read_rep, weapon_with
from .json_value import JsonValue

_CHANGE = re.compile(r"system\.(?:aptitudes\.(\w+)\.mod|(?:mods|skillMods)\.(\w+))")


def _spaced(key: str) -> str:
    """Turns "beamWeapons" into "beam Weapons"."""
    return re.sub(r"(?<=[a-z])(?=[A-Z])", " ", key)


def _modifiers(draft: Draft, actor: JsonValue) -> dict[str, int]:
    """The actor's own modifiers and those of its active effects, by lower-case name."""
    own = actor["system"]["mods"].members | actor["system"]["skillMods"].members
    found = {name: value.number for name, value in own.items()}
    for owner in (actor, *actor["items"].elements):
        switches = (owner["system"][name].value for name in ("active", "equipped"))
        if any(switch is False for switch in switches):
            continue
        for effect in owner["effects"].elements:
            idle = owner is not actor and effect["transfer"].value is False
            for change in [] if idle or effect["disabled"].is_true else effect["changes"].elements:
                if key := _CHANGE.fullmatch(change["key"].text):
                    name = (key[1] or key[2]).lower()
                    found[name] = found.get(name, 0) + change["value"].number
                else:
                    draft.report_unread(
                        f"{owner['name'].text} {change['key'].text} {change['value'].text}"
                    )
    return found


def read(actor: JsonValue) -> Draft:
    system = actor["system"]
    draft = Draft("foundry", actor["name"].text, actor["type"].text.lower() == "npc")
    mods = _modifiers(draft, actor)
    morphs = [item for item in actor["items"].elements if item["type"].text.lower() == "morph"]
    morphs.sort(key=lambda item: not item["system"]["active"].is_true)
    for morph in morphs:
        _read_morph(draft, morph)
    body = morphs[0]["system"] if morphs else JsonValue(None)
    for name in APTITUDES:
        if (base := system["aptitudes"][name]["base"].number_or_none) is not None:
            ceiling = body["aptitudeMax"][name].number or HIGHEST_APTITUDE
            extra = system["aptitudes"][name]["mod"].number + mods.get(name.lower(), 0)
            draft.ego[name] = base
            natural = min(base + body["aptitudeBonus"][name].number, ceiling)
            draft.aptitudes[name] = min(natural + extra, HIGHEST_APTITUDE)
    bonuses: Counter[str | None] = Counter()
    for bonus in body["skillBonuses"].elements:
        bonuses[skill_id(_spaced(bonus["key"].text))] += bonus["value"].number
    for item in actor["items"].elements:
        _read_item(draft, item, bonuses, mods)
    if mods.get("luc") or mods.get("tt"):
        lucidity = 2 * draft.aptitudes.get("WIL", 0) + mods.get("luc", 0)
        psi = any(item["system"]["key"].text == "psi" for item in actor["items"].elements)
        threshold = divide_up(lucidity, 5) + mods.get("tt", 0) - psi
        draft.set_figures(lucidity=lucidity, trauma_threshold=threshold)
    for other in ("init", "db", "woundsignored", "traumasignored", "actions", "defense"):
        if mods.get(other):
            draft.report_unread(f"{other} {mods[other]:+}")

    draft.set_figures(
        moxie=system["moxie"]["max"].number_or_none,
        moxie_left=system["moxie"]["value"].number_or_none,
        speed=1 + body["speedMod"].number + mods.get("spd", 0),
        damage=system["damage"]["value"].number_or_none,
        wounds=system["wounds"]["value"].number_or_none,
        stress=system["stress"]["value"].number_or_none,
        traumas=system["trauma"]["value"].number_or_none,
    )
    if morphs:
        durability = body["durability"].number + mods.get("dur", 0)
        threshold = divide_up(durability, 5) + mods.get("wt", 0)
        draft.set_figures(durability=durability, wound_threshold=threshold)
        worn = [line.armor for line in draft.other_items if line.armor and line.in_use]
        worn.append((body["armor"]["energy"].number, body["armor"]["kinetic"].number))
        worn.append((mods.get("energyarmor", 0), mods.get("kineticarmor", 0)))
        draft.armor = sum(each[0] for each in worn), sum(each[1] for each in worn)
    read_rep(draft, system["biography"].without_html)
    for network, score in system["rep"].members.items():
        if value := score.number or score["value"].number:
            draft.rep["@" if network.startswith("a") else network[:1]] = value
    for label, detail in system["details"].members.items():
        draft.note(label.capitalize(), detail.without_html)
    draft.note("", system["biography"].without_html)
    draft.note("", system["notes"].without_html)
    return draft


def _read_morph(draft: Draft, item: JsonValue) -> None:
    system = item["system"]
    draft.morphs.append(
        MorphLine(
            item["name"].text,
            morph_kind(system["morphType"].text),
            system["durability"].number_or_none,
            max(system["aptitudeMax"][name].number for name in APTITUDES) or None,
            {name: system["aptitudeBonus"][name].number for name in APTITUDES},
            system["speedMod"].number,
            (system["armor"]["energy"].number, system["armor"]["kinetic"].number),
            ratings(system["movement"].text),
        )
    )
    implants = Draft("foundry")
    read_items(implants, system["implants"].without_html, "implant", len(draft.morphs) - 1)
    # The morph's rating already counts its armour implants.
    draft.other_items += [line for line in implants.other_items if line.kind != "armor"]
    for label in ("implants", "advantages", "disadvantages"):
        draft.note(f"{item['name'].text}, {label}", system[label].without_html)


def _read_item(
    draft: Draft, item: JsonValue, bonuses: Counter[str | None], mods: dict[str, int]
) -> None:
    name, system = item["name"].text, item["system"]
    match item["type"].text.lower():
        case "morph":
            pass
        case "skill":
            key = skill_id(_spaced(system["key"].text)) or split_skill(name)[0]
            field = system["field"].text or split_skill(name)[1]
            linked = aptitude_named(system["aptitude"].text)
            aptitude = linked or linked_aptitude(key)
            bonus, ranks = bonuses.get(key, 0) if key else 0, system["ranks"].number
            total = draft.aptitudes.get(aptitude, 0) + ranks + system["mod"].number + bonus
            total += mods.get(system["key"].text.lower(), 0)
            if ranks or not system["noDefault"].is_true:
                full, speciality = f"{key}: {field}" if key else name, system["specialization"].text
                draft.skills.append(SkillLine(full, total, speciality, linked, bonus))
        case "weapon":
            weapon = weapon_with(name, system["dv"].text, system["ap"].number_or_none)
            weapon.add_db |= system["addDB"].is_true
            weapon.shock |= system["shock"].is_true
            weapon.skill, weapon.modes = _spaced(system["skill"].text), system["modes"].text
            weapon.ranged = system["weaponType"].text.lower() == "ranged"
            weapon.capacity = system["ammo"]["max"].number or None
            weapon.score = system["rating"].number or None
            weapon.ranges = tuple(map(int, re.findall(r"\d{1,6}", system["range"].text[:60])))
            weapon.at_hand = system["equipped"].value is not False
            draft.weapons.append(weapon)
        case "armor":
            armor = system["energy"].number, system["kinetic"].number
            draft.other_items.append(ItemLine(name, "armor", armor, system["equipped"].is_true))
        case "trait" | "sleight" | "implant" | "drug" as kind:
            level = system["level"].number
            draft.other_items.append(ItemLine(f"{name} ({level})" if level > 1 else name, kind))
        case _:
            draft.other_items.append(ItemLine(name))
