"""The table at the top of a stat block, however a PDF reader has ordered its cells."""

import re
from collections import deque

from ..cleaning import fold
from ..draft import Draft
from ..names import aptitude_named

_FIGURES = {
    "moxie": "mox aud moxie",
    "initiative": "init ini",
    "speed": "spd vit rap",
    "lucidity": "luc",
    "trauma_threshold": "tt st",
    "insanity_rating": "ir nf sa",
    "durability": "dur sol end",
    "wound_threshold": "wt sb",
    "death_rating": "dr nm sm",
    "damage_bonus": "db bd",
}
HEADS = {head: name for name, heads in _FIGURES.items() for head in heads.split()}
CELL = re.compile(
    r"(?P<first>[-+]?\d{1,3}(?!\d)|[-—?]{1,3}|n/?a\b)\*?"
    r"(?:[ \t]{0,3}\([ \t]?(?P<second>\d{1,3})[ \t]?\)?)?",
    re.IGNORECASE,
)
_TOKEN = re.compile(rf"[\s|:,;=*]*(?:{CELL.pattern}|(?P<word>[^\W\d]+))", re.IGNORECASE)
# In "+10 (30)", a PDF reader may put the 10 on the next line.
_BROKEN_ROW = re.compile(r"\+ (\(\d+\)) *\n\s{0,200}(\d+)")


def _figures_of(cell: re.Match[str]) -> tuple[int | None, int | None]:
    """A cell's total, and the morph's bonus if the cell gives one.

    "+5 (20)" is a total of 20, of which 5 is the morph's. But "70 (90)" is a total of 70, which
    only a temporary boost raises to 90.
    """
    first, second = cell["first"], cell["second"]
    number = int(first) if first[-1].isdigit() else None
    if second and not (first[0].isdigit() and number):
        return int(second), number or 0
    return number, None


def read_cell(draft: Draft, head: str, cell: re.Match[str]) -> None:
    total, bonus = _figures_of(cell)
    if HEADS.get(head) == "durability" and not total:
        draft.morphs[0].kind = draft.morphs[0].kind or "infomorph"
    if head in HEADS:
        draft.set_figures(**{HEADS[head]: total})
    elif total is not None and (aptitude := aptitude_named(head)):
        draft.aptitudes[aptitude] = total
        if bonus is not None:
            draft.ego[aptitude] = total - bonus


def read_table(draft: Draft, text: str) -> tuple[str, bool]:
    """Reads the table, giving each value to the earliest heading that has none yet.

    That works for rows, for columns and for pairs. Returns the text after the table, and whether
    every heading got a value.
    """
    waiting: deque[str] = deque()
    text = _BROKEN_ROW.sub(r"+\2 \1", text)
    position = 0
    while token := _TOKEN.match(text, position):
        word = fold(token["word"] or "")
        if word in HEADS or (len(word) == 3 and aptitude_named(word)):
            waiting.append(word)
        elif token["first"] and waiting:
            read_cell(draft, waiting.popleft(), token)
        elif len(word) != 1:  # A lone letter is one that the PDF printed twice.
            break
        position = token.end()
    return text[position:], not waiting
