"""A Roll20 character, on either of its Eclipse Phase sheets, as browser extensions export it."""

import re

from ep_rules.eclipse_phase.tables import SKILLS
from ep_rules.phrases import Refusal

from .draft import APTITUDES, Draft, MorphLine, SkillLine, ThingLine
from .entries import weapon_with
from .loose import Loose
from .names import aptitude_named, morph_kind, split_skill

Row = dict[str, Loose]

# A row's id has 20 characters, and may itself hold underscores.
_REPEATING = re.compile(r"repeating_([a-z0-9-]+)_(-[\w-]{19}|[^_]+)_(.+)")
_FIRST_ROWS = ("skill", "knowledgeskill", "weapon")


def _field(row: Row, *endings: str) -> Loose:
    """Field names may carry their section's name in front."""
    for ending in endings:
        keys = [key for key in row if key.removesuffix("_repeating").endswith(ending)]
        if keys:
            return row[min(keys, key=len)]
    return Loose(None)


def read(character: Loose) -> Draft:
    plain: Row = {}
    rows: dict[tuple[str, str], Row] = {}
    for attribute in (character["attribs"] or character["attributes"]).each:
        name = attribute["name"].text.lower()
        if found := _REPEATING.fullmatch(name):
            rows.setdefault((found[1], found[2]), {})[found[3]] = attribute["current"]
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
    draft.morphs = draft.morphs or [MorphLine(_field(plain, "morph_name", "morph").prose)]
    if draft.morphs[0].name.lstrip("-").isdigit():
        draft.morphs[0].name = ""
    for name, value in unused.items():
        draft.note(name, value.prose if value.text != "0" else "")
    draft.note("", character["bio"].prose)
    return draft


def _read_figures(draft: Draft, plain: Row) -> None:
    """Takes what it reads out of `plain`."""

    def take(*names: str) -> int | None:
        values = [plain.pop(name).stated for name in names if name in plain]
        return next((value for value in values if value is not None), None)

    for name in APTITUDES:
        short = name.lower()
        base, bonus, total = (take(f"{short}_{part}") for part in ("base", "morph", "total"))
        if base is not None:
            draft.ego[name] = base
            total = total or base + (bonus or 0) + (take(f"{short}_temp") or 0)
        if total is not None:
            draft.aptitudes[name] = total
    draft.state(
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
    name = _field(row, "name", "weapon", "skill", "armour", "item", "trait").text
    if section == "identities":
        _read_rep(draft, row)
        draft.note(section, name)
    elif not name:
        draft.note(section, ", ".join(value.prose for value in row.values() if value.text))
    elif "skill" in section or "knowledge" in section:
        _read_skill(draft, name, row)
    elif "weapon" in section:
        dice, bonus = _field(row, "num_damage_dice").number, _field(row, "damage_bonus").number
        dv = f"{dice}d10{bonus:+}".removesuffix("+0") if dice else _field(row, "dv").text
        weapon = weapon_with(name, dv, _field(row, "armour_penetration", "_ap").stated)
        weapon.ranged = section.startswith("ranged")
        draft.weapons.append(weapon)
    elif section == "morphs":
        kind = morph_kind(_field(row, "type").text)
        morph = MorphLine(name, kind, _field(row, "durability").stated)
        draft.morphs.insert(0 if _field(row, "active").yes else len(draft.morphs), morph)
    elif "armour" in section:
        armor = _field(row, "energy").number, _field(row, "kinetic").number
        draft.things.append(ThingLine(name, "armor", armor if any(armor) else None))
    else:
        draft.things.append(ThingLine(name, "trait" if "trait" in section else "gear"))


def _read_skill(draft: Draft, name: str, row: Row) -> None:
    if field := _field(row, "field").text:
        name = f"{name}: {field}"
    key = split_skill(name)[0]
    linked = aptitude_named(_field(row, "linked_aptitude", "select").text)
    aptitude = draft.aptitudes.get(linked or (SKILLS[key].aptitude if key else "COG"), 0)
    bonus = _field(row, "morph_bonus").number
    total = _field(row, "total").stated or aptitude + _field(row, "ranks", "base").number + bonus
    draft.skills.append(SkillLine(name, total, _field(row, "specialisations").text, linked, bonus))
