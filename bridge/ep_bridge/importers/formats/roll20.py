"""A Roll20 character, on either of its Eclipse Phase sheets, as browser extensions export it."""

import re

from ep_rules.eclipse_phase.model.items import GearKind
from ep_rules.phrases import Refusal

from ..draft import APTITUDES, Draft, ItemLine, MorphLine, SkillLine, WeaponLine
from ..names import aptitude_named, linked_aptitude, morph_kind, split_skill
from ..text.entries import read_items, weapon_with
from .json_value import JsonValue

Row = dict[str, JsonValue]

# A row's id has 20 characters, and may itself hold underscores.
_REPEATING = re.compile(r"repeating_([a-z0-9-]+)_(-[\w-]{19}|[^_]+)_(.+)")
_MODES = {"SS": "single_shot", "SA": "semi_automatic", "BF": "burst_fire", "FA": "full_automatic"}
_FIRST_ROWS = ("skill", "knowledgeskill", "weapon")


def _field(row: Row, *endings: str) -> JsonValue:
    """The row's field whose name ends in the first of `endings` that any does.

    Endings are matched because a sheet may put the section's name before the field's.
    """
    for ending in endings:
        keys = [key for key in row if key.removesuffix("_repeating").endswith(ending)]
        if keys:
            return row[min(keys, key=len)]
    return JsonValue(None)


def read(character: JsonValue) -> Draft:
    plain: Row = {}
    rows: dict[tuple[str, str], Row] = {}
    for attribute in (character["attribs"] or character["attributes"]).elements:
        name = attribute["name"].text.lower()
        if found := _REPEATING.fullmatch(name):
            row = rows.setdefault((found[1], found[2]), {})
            row[found[3]] = attribute["current"]
            if attribute["max"].text:
                row[f"{found[3]}_max"] = attribute["max"]
        else:
            plain[name] = attribute["current"]
            if attribute["max"].text:
                plain.setdefault(f"{name}_max", attribute["max"])
    if not any(key.startswith("coo") for key in plain):
        later = any(re.search("vigor|insight", key) for key in plain)
        raise Refusal("import_second_edition" if later else "import_no_aptitudes")
    for section in _FIRST_ROWS:
        rows[section, ""] = {k: v for k, v in plain.items() if k.startswith(f"{section}_")}

    draft = Draft("roll20", character["name"].text)
    unused = {k: v for k, v in plain.items() if not k.startswith((*_FIRST_ROWS, "muse"))}
    _read_figures(draft, unused)
    for (section, _), row in rows.items():
        if row and not section.startswith("muse"):
            _read_row(draft, section, row)
    draft.morphs = draft.morphs or [MorphLine(_field(plain, "morph_name", "morph").without_html)]
    if draft.morphs[0].name.lstrip("-").isdigit():
        draft.morphs[0].name = ""
    read_items(draft, plain.get("morph_implants", JsonValue(None)).without_html, "implant", 0)
    for name, value in unused.items():
        draft.note(name, value.without_html if value.text != "0" else "")
    draft.note("", character["bio"].without_html)
    return draft


def _read_figures(draft: Draft, plain: Row) -> None:
    """Reads aptitudes and other figures, and removes them from `plain`. The rest become notes."""

    def take(*names: str) -> int | None:
        values = [plain.pop(name).number_or_none for name in names if name in plain]
        return next((value for value in values if value is not None), None)

    for name in APTITUDES:
        short = name.lower()
        base, bonus, total = (take(f"{short}_{part}") for part in ("base", "morph", "total"))
        if base is not None:
            draft.ego[name] = base
            total = total or base + (bonus or 0) + (take(f"{short}_temp") or 0)
        if total is not None:
            draft.aptitudes[name] = total
    draft.set_figures(
        moxie_left=take("moxie") if "moxie_max" in plain else None,
        damage=take("damage"),
        wounds=take("wounds"),
        stress=take("stress"),
        traumas=take("trauma"),
        moxie=take("moxie_max", "mox_max", "moxie", "mox"),
        durability=take("durability", "dur"),
        wound_threshold=take("wound_threshold", "wt"),
        speed=take("speed", "spd"),
    )
    energy, kinetic = take("armour_energy_total"), take("armour_kinetic_total")
    if energy is not None or kinetic is not None:
        draft.armor = energy or 0, kinetic or 0
    _read_rep(draft, plain)


def _read_rep(draft: Draft, row: Row) -> None:
    for key, value in row.items():
        if found := re.search(r"(?:^|_)(at|[a-z])[-_]rep(?:_score)?$", key):
            draft.rep.setdefault(found[1].replace("at", "@"), value.number)


def _read_row(draft: Draft, section: str, row: Row) -> None:
    # The order matters: a weapon's or a sleight's row also has a field that names its skill.
    name = _field(row, "weapon", "sleight", "identity", "name", "skill", "item", "trait").text
    if section == "identities":
        _read_rep(draft, row)
        draft.note(
            name or section, " ".join(_field(row, k).without_html for k in ("credits", "notes"))
        )
        draft.note(section, name)
    elif not name:
        draft.note(section, ", ".join(value.without_html for value in row.values() if value.text))
    elif "skill" in section or "knowledge" in section:
        _read_skill(draft, name, row)
    elif "weapon" in section:
        draft.weapons.append(_weapon(name, section, row))
    elif section == "morphs":
        body = morph_kind(_field(row, "type").text)
        morph = MorphLine(name, body, _field(row, "durability").number_or_none)
        armor = _field(row, "armour_energy").number, _field(row, "armour_kinetic").number
        morph.armor = armor if any(armor) else None
        for label in ("implants", "traits"):
            draft.note(f"{name}, {label}", _field(row, label).without_html)
        draft.morphs.insert(0 if _field(row, "active").is_true else len(draft.morphs), morph)
    elif "armour" in section:
        energy, kinetic = (_field(row, f"{k}_bonus", k).number for k in ("energy", "kinetic"))
        rated, worn = (energy, kinetic) if energy or kinetic else None, _field(row, "active")
        draft.other_items.append(ItemLine(name, "armor", rated, worn.is_true or worn.value is None))
    elif section in ("effects", "derangements", "disorders"):
        draft.note(section, f"{name} {_field(row, 'game_effect').without_html}")
    else:
        kind: GearKind = (
            "trait" if "trait" in section else "sleight" if "psi" in section else "gear"
        )
        draft.other_items.append(ItemLine(name, kind))


def _weapon(name: str, section: str, row: Row) -> WeaponLine:
    dice, bonus = _field(row, "num_damage_dice").number, _field(row, "damage_bonus").number
    halved = "/2" if _field(row, "damage_divisor").number == 2 else ""
    dv = f"{dice}d10{halved}{bonus:+}".removesuffix("+0") if dice else _field(row, "dv").text
    weapon = weapon_with(name, dv, _field(row, "armour_penetration", "_ap").number_or_none)
    weapon.ranged = section.startswith("ranged")
    weapon.add_db |= section.startswith("melee")  # The sheet adds it as it rolls.
    weapon.skill = _field(row, "skill_name", "skill_search").text.partition(":")[0]
    weapon.modes = " ".join(mode for mode, box in _MODES.items() if _field(row, box).is_true)
    weapon.capacity = _field(row, "ammo_max").number_or_none
    bands = ("short", "medium", "long", "extreme")
    weapon.ranges = tuple(_field(row, f"{band}_range_upper").number for band in bands)
    return weapon


def _read_skill(draft: Draft, name: str, row: Row) -> None:
    if field := _field(row, "field").text:
        name = f"{name}: {field}"
    key = split_skill(name)[0]
    linked = aptitude_named(_field(row, "linked_aptitude", "select").text)
    aptitude = draft.aptitudes.get(linked or linked_aptitude(key), 0)
    bonus = _field(row, "morph_bonus").number
    total = (
        _field(row, "total").number_or_none
        or aptitude + _field(row, "ranks", "base").number + bonus
    )
    draft.skills.append(SkillLine(name, total, _field(row, "specialisations").text, linked, bonus))
