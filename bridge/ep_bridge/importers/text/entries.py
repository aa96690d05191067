"""Reads the entries of a written list: skills, weapons, armor, gear and reputations."""

import re

from ep_rules.eclipse_phase.model.items import Armor, GearKind, Weapon
from ep_rules.eclipse_phase.model.tables import SKILLS
from ep_rules.phrases import Refusal

from ..cleaning import fold
from ..draft import Draft, ItemLine, Ratings, SkillLine, WeaponLine
from ..names import catalogued, split_skill

LONGEST_ENTRY = 300
MOST_ENTRIES = 500

_DICE = re.compile(
    r"(?i)\d{1,2} ?d ?(?:10|100|5|6)\b(?: ?[/÷] ?2)?(?: ?[-+] ?\d{1,3}(?: ?d10)?(?!\d| ?d\d))*"
)
_BONUS = re.compile(r"(?i)SOM ?[/÷] ?10|\+ ?(?:DB|BD)\b")
_AP = re.compile(r"(?i)\b(?:AP|PA)(?![a-z]) ?:? ?([-+—]? ?\d{1,2})|([-+]\d{1,2}) ?(?:AP|PA)\b")
_DAMAGE = re.compile(r"(?i)\b(?:DV|VD|AP|PA)\b|[(\[](?:[^()\d]{0,20}[,:] )?\(?\d+ ?d ?\d")
_AMMO = re.compile(r"(?i)\b(?:ammo|munitions?) ?:? ?(\d{1,4})")
_RATINGS = re.compile(r"(?<![\d/])(\d{1,3}) ?/ ?(\d{1,3})(?![\d/])")
_REP = re.compile(r"(?i)(?<!\w)([@a-z]) ?-r[eé]p\b[ :]{0,12}(\d{1,3})")
_SKILL = re.compile(
    r"\s*(?P<name>.*?[^\W\d].*?)[ :]*(?<!\d)(?P<total>\d{1,3})(?!\d) ?%?"
    r"(?: ?\((?P<aside>[^()]*)\))?(?=\s*$|\s+[^\W\d])"
)
_FRENCH_MODES = {"CC": "SS", "TR": "BF", "TA": "FA"}
_ARMOR_WORD = re.compile(r"(?i)armou?r|armure|blindage")


def split_list(text: str) -> list[str]:
    """Split at commas and semicolons, except in brackets and in numbers such as 1,000."""
    pieces, depth, start = [], 0, 0
    for sign in re.finditer(r"[(\[]|[)\]]|[;■•\n]|,(?!\d{3}\b)|\.(?= )", text):
        if sign[0] in "([":
            # A bracket that is never closed must not swallow the rest of the list.
            depth += text.find(")" if sign[0] == "(" else "]", sign.end(), sign.end() + 400) > 0
        elif sign[0] in ")]":
            depth = max(0, depth - 1)
        elif depth == 0:
            pieces.append(text[start : sign.start()])
            start = sign.end()
    if len(pieces) > MOST_ENTRIES:
        raise Refusal("import_too_full", name=text[:20] + "…", limit=MOST_ENTRIES)
    return [piece for each in (*pieces, text[start:]) if (piece := each.strip(" ."))]


def ratings(text: str) -> Ratings | None:
    """The first pair such as "7/9" in the text."""
    found = _RATINGS.search(text)
    return (int(found[1]), int(found[2])) if found else None


def fire_modes(text: str) -> str:
    found = re.findall(r"\b(?:SS|SA|BF|FA|CC|TR|TA)\b", text.upper())
    return " ".join(_FRENCH_MODES.get(mode, mode) for mode in found)


def weapon_with(name: str, dv: str, ap: int | None = None) -> WeaponLine:
    """A weapon from its name and its written DV, such as "1d10 + 2 + SOM/10".

    The Damage Bonus is added at each roll only if the DV mentions it. Otherwise it is taken to be
    included in the number.
    """
    dice = _DICE.search(re.sub(r"[()\[\]]", "", _BONUS.sub("", dv[:LONGEST_ENTRY])))
    return WeaponLine(
        name,
        dice[0].replace(" ", "").replace("÷", "/").lower() if dice else None,
        None if ap is None else -abs(ap),
        add_db=bool(_BONUS.search(dv)),
        shock=bool(re.search(r"(?i)\b(shock|choc)", dv)),
    )


def read_weapon(entry: str) -> WeaponLine:
    """Reads an entry such as "Scraper 45 (DV 2d10 + 4, AP -2)"."""
    start = re.search(r"(?i)[(\[][^(\[]*?(\dd\d|\b(DV|VD|AP|PA|ammo)\b)|\b(DV|VD)\b|\d+d10", entry)
    name, figures = (entry[: start.start()], entry[start.start() :]) if start else (entry, "")
    reach = re.match(r"(?i)(melee|mêlée|ranged|distance)\b:? *", name)
    name = re.sub(r"^\d+ ?x? +|\(x?\d[^()]*\)", "", name[reach.end() if reach else 0 :])
    name = re.split(r"(?i) (?:with|avec|w/) ?\d", name)[0].strip(" :-")
    score = re.search(r" (\d{2,3})$", name)
    ap = _AP.search(figures)
    penetration = int(re.sub(r"\D", "", ap[1] or ap[2])) if ap else None
    line = weapon_with(name[: score.start()] if score else name, figures, penetration)
    line.score = int(score[1]) if score else None
    line.modes, line.smartlink = fire_modes(figures), "smartlink" in entry.lower()
    line.capacity = int(ammo[1]) if (ammo := _AMMO.search(figures)) else None
    line.ranged = bool(line.modes or ammo or (reach and reach[1][0] not in "mM"))
    return line


def read_weapons(draft: Draft, text: str) -> None:
    for entry in split_list(re.sub(r"(?i)(?<!exotic) (?=(melee|ranged) [^ ])", ", ", text)):
        line = read_weapon(entry[:LONGEST_ENTRY])
        if fold(entry) in ("", "none", "aucune"):
            continue
        if line.name and (line.dv or len(line.name.split()) <= 7):
            draft.weapons.append(line)
        else:
            draft.report_unread(entry)


def read_skills(draft: Draft, text: str) -> None:
    for entry in split_list(_REP.sub(",", text)):
        rest = entry
        # A forgotten comma leaves several skills in one entry.
        while len(entry) < LONGEST_ENTRY and (found := _SKILL.match(rest)):
            if found["name"].count("(") != found["name"].count(")") or found["name"].count(" ") > 9:
                break
            draft.skills.append(_skill(found["name"], int(found["total"]), found["aside"] or ""))
            rest = rest[found.end() :]
        if rest.strip():
            draft.report_unread(rest)


def _skill(name: str, total: int, aside: str) -> SkillLine:
    line = specialized(name, total)
    line.specialization = line.specialization or re.sub(r"[\d+]", "", aside).strip(" :")
    return line


def specialized(name: str, total: int) -> SkillLine:
    """A skill from a name that may end in brackets.

    They hold a specialization, as in "Blades (Knives)", unless the skill still needs a field, as in
    "Pilot (Groundcraft)".
    """
    bracket = re.fullmatch(r"(.+)[(\[]([^()]*)[)\]]", name.strip())
    if bracket:
        key, field = split_skill(bracket[1])
        if field or not (key and SKILLS[key].fields):
            return SkillLine(bracket[1].strip(), total, bracket[2].strip())
    return SkillLine(name.strip(), total)


def read_rep(draft: Draft, text: str) -> None:
    for network, score in _REP.findall(text):
        draft.rep[network.lower()] = int(score)


def read_armor(draft: Draft, text: str) -> None:
    """Reads an "Armor:" line, which lists pieces and may have their total before or after."""
    total = re.search(r"^[ (]*\d+ ?/ ?\d+\)?|\[\d+ ?/ ?\d+\]", text)
    if total or len(_RATINGS.findall(text)) == 1:
        draft.armor = ratings(total[0] if total else text)
    pieces = (text.replace(total[0], "") if total else text).strip(" .")
    if re.fullmatch(r"\((?:[^()]|\([^()]*\))*\)", pieces):
        pieces = pieces[1:-1]
    for entry in split_list(re.sub(r"(?i)\+| (with |and |avec |et |w/)", ",", pieces)):
        if fold(entry) not in ("", "none", "aucune"):
            draft.other_items.append(ItemLine(entry, "armor", ratings(entry)))


def read_items(draft: Draft, text: str, kind: GearKind | None, morph: int | None = None) -> None:
    """Reads a list of Items of one `kind`, picking out any weapons and armor in it.

    With no `kind` the text is free notes, and only its weapons and armor become Items.
    """
    for whole in split_list(text):
        entry = whole[:LONGEST_ENTRY]
        rated, weapon = ratings(entry), read_weapon(entry)
        name = re.sub(r"[(\[ ]*\d+ ?/ ?\d+[)\]]?", "", entry).strip(" :")
        if rated and fold(name) in ("armor", "armour", "armure", "blindage", "natural armor"):
            draft.armor = rated
        elif kind != "trait" and (catalogued(entry, Armor) or (rated and _ARMOR_WORD.search(name))):
            draft.other_items.append(ItemLine(name, "armor", rated, morph=morph))
        elif weapon.dv and weapon.name and not _is_effect(entry, weapon):
            draft.weapons.append(weapon)
        elif kind in ("gear", "implant", None) and catalogued(weapon.name, Weapon):
            weapon.among_gear = True
            draft.weapons.append(weapon)
        elif kind and len(entry.split("(")[0].split()) <= 6:
            draft.other_items.append(ItemLine(entry, kind, morph=morph))
        elif kind:
            draft.report_unread(whole)


def _is_effect(entry: str, weapon: WeaponLine) -> bool:
    """Whether an entry with dice in it is a toxin or a sentence, and not a weapon."""
    is_sentence = len(weapon.name.split()) > 5 or not _DAMAGE.search(entry)
    return is_sentence or bool(re.search(r"(?i)\b(onset|duration|dur[ée]e|per|par)\b", entry))
