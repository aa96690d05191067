"""The Character Creator's text export: a banner for the ego, then one for each morph."""

import re

from ep_rules.phrases import Refusal

from .cleaning import fold
from .draft import Draft, MorphLine, SkillLine, ThingLine
from .entries import read_rep, weapon_with
from .names import aptitude_named

BANNER = re.compile(r"(?im)^[ \t]{0,99}={2,200} {0,9}(EGO|MORPH) {0,9}=+")
_PAGE = re.compile(r"(?i)\(?\b(?:EP|core|[a-z]+) p\.? ?\d+\)?$")
_SKILL = re.compile(
    r"(?i)[AK] (?P<name>.+?) \*? ?(?P<aptitude>COG|COO|INT|REF|SAV|SOM|WIL)"
    r"(?P<numbers>(?: -?\d{1,3})+)(?: SPE ?\[(?P<specialization>.*)\])?"
)
_APTITUDE = re.compile(
    r"(?i)(cognition|coordination|intuition|reflex|savvy|somatic|willpower)\w*"
    r"[ :]+((?:-?\d{1,3} ?)+)"
)
_WEAPON = re.compile(r"(?i)\[(\w+)\] (.+?) DV ?: ?(.*?) AP ?: ?(-?\d{0,3})")
_ARMOR = re.compile(r"(?i)(.*?) ?Kin ?: ?(\d{1,3}) Ene ?: ?(\d{1,3})")
_STAT = re.compile(r"([^\d:]+)[ :]+(\d{1,3})")
_STATS = {
    "moxie": "moxie",
    "speed": "speed",
    "durability": "durability",
    "wound threshold": "wound_threshold",
    "death rating": "death_rating",
    "lucidity": "lucidity",
    "trauma threshold": "trauma_threshold",
    "insanity rating": "insanity_rating",
}
_SKILLS = {"kinetic": "kinetic-weapons", "energy": "beam-weapons", "spray": "spray-weapons"}
_LISTS = re.compile(r"(?:ego |morph )?(?:(?:posi|nega)tive )?(traits|implants|gears?|psi sleights)")


def read(text: str) -> Draft:
    draft = Draft("creator_text")
    _, *parts = BANNER.split(text)
    for banner, body in zip(parts[::2], parts[1::2], strict=True):
        if banner.upper() == "MORPH":
            draft.morphs.append(MorphLine(bonuses={}))
        section = ""
        for raw in body.split("\n"):
            line = _PAGE.sub("", " ".join(raw.split())[:300]).strip()
            if listed := _LISTS.fullmatch(fold(line)):
                section = listed[1]
            elif line and not line.strip("-= "):
                section = ""
            elif line and not (_read_figures(draft, line) or _read_gear(draft, line, section)):
                draft.note("", line)
    if not draft.aptitudes:
        raise Refusal("import_no_aptitudes")
    return draft


def _read_figures(draft: Draft, line: str) -> bool:
    """The first morph is taken as the one in use, and its totals replace the ego's."""
    active = len(draft.morphs) <= 1
    label, _, value = (part.strip() for part in line.partition(":"))
    read_rep(draft, line)
    if skill := _SKILL.fullmatch(line):
        name, total = skill["name"].strip(" *"), int(skill["numbers"].split()[-1])
        if active:
            draft.skills = [each for each in draft.skills if each.name != name]
        if active and total:
            linked = aptitude_named(skill["aptitude"])
            draft.skills.append(SkillLine(name, total, skill["specialization"] or "", linked))
    elif (row := _APTITUDE.fullmatch(line)) and (aptitude := aptitude_named(row[1])):
        numbers = [int(number) for number in re.findall(r"-?\d+", row[2])]
        draft.ego.setdefault(aptitude, numbers[0])
        if active:
            draft.aptitudes[aptitude] = numbers[-1]
        if draft.morphs and (bonuses := draft.morphs[-1].bonuses) is not None:
            bonuses[aptitude] = numbers[-1] - numbers[0]
    elif (stat := _STAT.fullmatch(line)) and (figure := _STATS.get(fold(stat[1]))):
        if active:
            draft.figures[figure] = int(stat[2])
        elif figure == "durability":
            draft.morphs[-1].durability = int(stat[2])
    elif fold(label) in ("name", "morph name") and draft.morphs:
        draft.morphs[-1].name = value
    elif fold(label) in ("name", "character name"):
        draft.name = value
    else:
        return False
    return True


def _read_gear(draft: Draft, line: str, section: str) -> bool:
    morph = len(draft.morphs) - 1 if draft.morphs else None
    if arms := _WEAPON.match(line):
        weapon = weapon_with(arms[2], arms[3], int(arms[4].strip("-") or 0))
        weapon.skill, weapon.at_hand = _SKILLS.get(arms[1].lower(), ""), not morph
        draft.weapons.append(weapon)
    elif piece := _ARMOR.match(line):
        armor = int(piece[3]), int(piece[2])
        if piece[1]:
            draft.things.append(ThingLine(piece[1], "armor", armor, morph=morph))
        elif not morph:
            draft.armor = armor
    elif section:
        thing = ThingLine(re.sub(r"^(?:\[\w+\]|[PN]) ", "", line), morph=morph)
        if section[0] != "g":
            thing.kind = "trait" if section[0] == "t" else "implant" if morph == 0 else "sleight"
        draft.things.append(thing)
    else:
        return False
    return True
