"""A draft's morphs, weapons, armour and other things, as Items with the catalogue's figures."""

import re
from typing import Any, get_args

from msgspec.structs import replace

from ep_rules.eclipse_phase.catalog.errata import as_printed
from ep_rules.eclipse_phase.catalog.items import RANGE_FIELDS
from ep_rules.eclipse_phase.catalog.load import SIZES
from ep_rules.eclipse_phase.core.stats import HIGHEST_SPEED
from ep_rules.eclipse_phase.model.character import Skill
from ep_rules.eclipse_phase.model.items import Armor, FireMode, GearItem, Morph, Weapon, WeaponKind
from ep_rules.eclipse_phase.model.tables import HIGHEST_APTITUDE, PROFILES
from ep_rules.expression import parse
from ep_rules.phrases import Refusal, say

from .cleaning import fold
from .draft import HIGHEST_FIGURE, Draft, MorphLine, ThingLine, WeaponLine, truncate_name
from .names import catalogued, skill_id

_KINDS: dict[str, WeaponKind] = {
    "kinetic-weapons": "firearm",
    "beam-weapons": "beam",
    "spray-weapons": "spray",
    "seeker-weapons": "exotic",
    "throwing-weapons": "exotic",
    "gunnery": "exotic",
    "exotic-ranged-weapon": "exotic",
}
_HINTS = {
    "beam-weapons": "laser|beam|plasma|rayon|faisceau",
    "kinetic-weapons": "pistol|rifle|gun|fusil|cannon|canon|mitraill",
    "blades": "sword|knife|blade|axe|epee|couteau|lame|hache",
    "clubs": "club|baton|hammer|massue|matraque",
}


def morph_of(draft: Draft, line: MorphLine) -> Morph:
    known = catalogued(truncate_name(line.name), Morph)
    if line.name and not known:
        draft.warn(say("import.warning.morph", name=truncate_name(line.name)))
    usual = known if isinstance(known, Morph) else Morph(aptitude_max=HIGHEST_APTITUDE)
    energy, kinetic = line.armor or (usual.energy, usual.kinetic)
    walk, run = line.movement or (usual.walk_m, usual.run_m)
    bonuses = usual.bonuses if line.bonuses is None else line.bonuses
    speed = usual.speed_bonus if line.speed_bonus is None else line.speed_bonus
    name = truncate_name(line.name or draft.name) or "Morph"
    return Morph(
        name=name,
        kind=line.kind or usual.kind,
        durability=draft.within(
            say("figure.durability"), line.durability or usual.durability, 1, HIGHEST_FIGURE
        ),
        aptitude_max=draft.within(
            name, line.aptitude_max or usual.aptitude_max, 0, HIGHEST_APTITUDE
        ),
        bonuses={
            key: draft.within(
                say(f"aptitude.{key}.short"), value, -HIGHEST_APTITUDE, HIGHEST_APTITUDE
            )
            for key, value in bonuses.items()
        },
        speed_bonus=draft.within(say("figure.speed"), speed, 0, HIGHEST_SPEED - 1),
        energy=draft.within(name, energy, 0, HIGHEST_FIGURE),
        kinetic=draft.within(name, kinetic, 0, HIGHEST_FIGURE),
        walk_m=walk,
        run_m=run,
    )


def thing_of(draft: Draft, line: ThingLine) -> Armor | GearItem:
    name = truncate_name(line.name)
    if line.kind != "armor":
        asset = catalogued(name, GearItem)
        return (
            replace(asset, name=name)
            if isinstance(asset, GearItem)
            else GearItem(name, kind=line.kind)
        )
    known = catalogued(name, Armor)
    if not isinstance(known, Armor) and line.armor is None:
        return GearItem(name)
    armor = replace(known, name=name) if isinstance(known, Armor) else Armor(name, stacking="free")
    if line.armor is None:
        return armor
    energy, kinetic = (draft.within(name, rating, 0, HIGHEST_FIGURE) for rating in line.armor)
    return replace(armor, energy=energy, kinetic=kinetic)


def weapon_of(draft: Draft, line: WeaponLine, skills: dict[str, Skill]) -> Weapon:
    """What the file says wins; the catalogue supplies the rest."""
    name = truncate_name(line.name)
    known = catalogued(name, Weapon)
    usual = known if isinstance(known, Weapon) else _improvised(draft, line, skills)
    written: dict[str, Any] = {"name": name, "shock": usual.shock or line.shock}
    if line.dv:
        try:
            parse(line.dv)
            written |= {"dv": line.dv, "add_db": line.add_db} | _unscaled(draft, usual, line)
        except Refusal:
            draft.unread(f"{name} {line.dv}")
    if line.smartlink:
        written["smartlink"] = True
    if not known and usual.kind != "melee" and _has_ranges(line):
        written |= dict(zip(RANGE_FIELDS, map(float, line.ranges), strict=True))
    if line.ap is not None:
        written["ap"] = draft.within(name, line.ap, -HIGHEST_FIGURE, 0)
    if line.capacity:
        written["capacity"] = draft.within(name, line.capacity, 0, 9999)
    modes = {mode: mode in line.modes.upper() for mode in get_args(FireMode)}
    if any(modes.values()):
        written["modes"] = modes
    if line.dv and _has_errata(usual):
        written["model"] = ""  # The errata must not replace a figure that the file states.
    return replace(usual, **written)


def _has_ranges(line: WeaponLine) -> bool:
    bands = line.ranges
    return (
        len(bands) == len(RANGE_FIELDS)
        and bands[0] > 0
        and list(bands) == sorted(bands)
        and bands[-1] < 100_000
    )


def _unscaled(draft: Draft, usual: Weapon, line: WeaponLine) -> dict[str, str]:
    """A written DV counts the munition's size, which the rules would count again (EP-AREA-6)."""
    size = SIZES[usual.size]
    if usual.kind not in ("grenade", "seeker") or (not size.dv_add and size.dv_factor == 1):
        return {}
    dice = re.fullmatch(r"(\d+)(d10(?:[-+]\d+)?)", line.dv or "")
    if dice and size.dv_add == "-1d10":
        return {"dv": f"{int(dice[1]) + 1}{dice[2]}"}
    draft.unread(f"{line.name} {line.dv}")
    return {"dv": usual.dv}


def _has_errata(weapon: Weapon) -> bool:
    return as_printed(weapon, PROFILES["core-3"]) != weapon


def _improvised(draft: Draft, line: WeaponLine, skills: dict[str, Skill]) -> Weapon:
    """A weapon of no catalogue takes the skill named after it, or one that its name suggests."""
    name = fold(line.name)
    named = (
        key
        for key, skill in skills.items()
        for word in (fold(skill.field), fold(skill.specialization))
        if word
        and word.removesuffix("s") in name
        and re.match("exotic|unarmed|blades|clubs|.*weapons", key)
    )
    hinted = (key for key, words in _HINTS.items() if re.search(words, name))
    usual = "kinetic-weapons" if line.ranged else "unarmed-combat"
    stated = skill_id(line.skill)
    fields = (key for key in skills if key.startswith(f"{stated}_"))
    skill = next(named, None) or next(fields, stated) or next(hinted, usual)
    kind = _KINDS.get(skill.partition("_")[0], "melee")
    if not line.dv:
        draft.warn(say("import.warning.weapon", name=truncate_name(line.name)))
    elif kind != "melee" and not _has_ranges(line):
        draft.warn(say("import.warning.ranges", name=truncate_name(line.name)))
    energy = kind == "beam"
    return Weapon(kind=kind, skill=skill, dv="", armor_type="energy" if energy else "kinetic")
