"""Text pasted from the books: finds each character in it, and reads those in the NPC layout."""

import re

from ep_protocol.imports import MOST_CHARACTERS
from ep_rules.phrases import Refusal

from . import sample_character
from .cleaning import unwrap
from .draft import Draft, MorphLine, fitted
from .names import morph_kind
from .sections import LABEL, read_sections
from .stat_table import read_table

# Between two headings there may be values, or a letter or two that the PDF printed twice.
_GAP = r"[\W\d]{1,300}(?:[a-z]{1,2}\s{1,300}){0,2}"
_START = re.compile(rf"(?i)\bCOG\b(?={_GAP}COO\b{_GAP}INT\b|[\s\w]{{0,600}}?\bbase\s+\d)")
_KIND = re.compile(r"(?i)\(((?:bio|synth|info|pod|robot|bot)\w*)\)")
_SECOND_EDITION = re.compile(
    r"(?i)\bCOG\b[\W\d]{1,40}INT\b[\W\d]{1,40}REF\b|\b(?:threat|vigor|insight) pool\b"
)
_CHUNK = re.compile(r"\S+(?: {1,2}\S+)*")
_WORD = re.compile(r"[a-z]{4} [a-z]{2}")
COLUMN_WIDTH = 62
LONGEST_BLOCK = 400


def read(text: str) -> list[Draft]:
    # A sample character says COG once for each skill that is linked to it.
    if text.upper().count("COG") > 30 * MOST_CHARACTERS:
        raise Refusal("import_too_many", limit=MOST_CHARACTERS)
    starts = list(_START.finditer(text))
    if not starts:
        raise Refusal("import_second_edition" if _SECOND_EDITION.search(text) else "import_unknown")
    if len(starts) > MOST_CHARACTERS:
        raise Refusal("import_too_many", limit=MOST_CHARACTERS)
    # The pieces alternate: what precedes a table, then the table and all up to the next one.
    lead, *bodies = (piece.split("\n") for piece in _cut(text, [s.start() for s in starts]))
    drafts = []
    for number, start in enumerate(starts):
        body, following = bodies[number], list[str]()
        if number + 1 < len(starts):
            split = _title_line(body, after_table=True)
            body, following = body[:split], body[split:]
        drafts.append(_read_one(*(_own_column(text, start.start()) or (lead, body))))
        lead = following
    return drafts


def _cut(text: str, positions: list[int]) -> list[str]:
    pieces = [text[a:b] for a, b in zip([0, *positions], [*positions, len(text)], strict=True)]
    # Padding keeps the table's first line in its column.
    margins = [0, *(at - text.rfind("\n", 0, at) - 1 for at in positions)]
    return [" " * min(margin, 200) + piece for margin, piece in zip(margins, pieces, strict=True)]


def _own_column(text: str, at: int) -> tuple[list[str], list[str]] | None:
    """The lines before and from a table, without the page's other column. None if it has none."""
    line_start = text.rfind("\n", 0, at) + 1
    left = at - line_start
    after = text[line_start : at + 20_000].split("\n")[:80]
    if left > 200 or sample_character.is_one("\n".join(after[:12])):
        return None
    heads = re.search(r"(?i)\bMOX\b", after[0])
    right = heads.end() + 2 if heads else left + COLUMN_WIDTH

    def split(line: str) -> tuple[str, str]:
        chunks = [(left - 8 <= c.start() <= right, c[0]) for c in _CHUNK.finditer(line)]
        inside, outside = ([c for own, c in chunks if own == side] for side in (True, False))
        return "   ".join(inside), " ".join(outside)

    beside = [split(line)[1] for line in after[:5] if not LABEL.match(line.strip())]
    if not heads or "INIT" in after[0].upper() or not any(map(_WORD.search, beside)):
        return None
    # What stands to the right of a table that reads whole is its own text, on a long line.
    alone = left <= 8 and read_table(Draft("block", morphs=[MorphLine()]), text[at:])[1]
    if not _START.search(split(after[0])[0]) or (alone and not _WORD.search(beside[0])):
        return None
    before = text[max(0, line_start - 20_000) : line_start].split("\n")[-40:]
    lead, body = ([split(line)[0] for line in lines] for lines in (before, after))
    ends = (n for n, line in enumerate(body) if n > 6 and (not line or _START.search(line)))
    return lead[_title_line(lead, after_table=False) :], body[: next(ends, len(body))]


def _title_line(lines: list[str], *, after_table: bool) -> int:
    """Where the name of the character that follows these lines is, or their end if it has none."""
    titles: list[int] = []
    for number in reversed(range(max(0, len(lines) - LONGEST_BLOCK), len(lines))):
        line = " ".join(lines[number].split())
        label = LABEL.match(line)
        if label and label.lastgroup == "name":
            return number
        if label and after_table and label.lastgroup not in ("morph", "other"):
            break
        if _is_title(line) and not (number and lines[number - 1].rstrip().endswith((",", "-"))):
            # A nearer heading wins over one in capitals, unless it is only its subtitle.
            nearer = next((n for n in titles if _is_heading(lines[n]) and n > number + 4), number)
            if line.isupper() or _KIND.search(line):
                return nearer
            titles.append(number)
    return next((n for n in titles if _is_heading(lines[n])), titles[0] if titles else len(lines))


def _is_heading(line: str) -> bool:
    words = line.split()
    return 0 < len(words) <= 4 and words[0].istitle() and not re.search(r"[\d.,:()]", line)


def _block_end(lines: list[str]) -> int:
    """A heading begins whatever the book talks about next."""
    if "".join(lines).isupper():
        return len(lines)
    written = [number for number, line in enumerate(lines) if line.strip()]
    for before, number, after in zip(written, written[1:], written[2:], strict=False):
        line = lines[number].strip()
        apart = number > before + 1 and _is_heading(line) and not LABEL.match(lines[after].strip())
        continued = lines[before].rstrip().endswith((",", "-", ":"))
        if (apart or re.fullmatch(r"[A-Z -]{8,}", line)) and not continued:
            return number
    return len(lines)


def _is_title(line: str) -> bool:
    if line.lower() in ("aptitudes", "stats", "skills") or re.search(r"[,:■]|[.!?”\"]$", line):
        return False
    if re.search(r"(?i)\bINIT\b|\d \d", line):
        return False
    return len(line) <= 70 and len(line.split()) <= 7 and bool(re.search(r"[^\W\d]{2}", line))


def _read_one(lead: list[str], body: list[str]) -> Draft:
    text = "\n".join(body)
    sample = sample_character.is_one(text)
    draft = Draft("sample_character" if sample else "block", npc=not sample, morphs=[MorphLine()])
    title = _title_line(lead, after_table=False)
    if title < len(lead) and not LABEL.match(lead[title].strip()):
        kind = _KIND.search(lead[title])
        draft.name = fitted(re.sub(r"(?i)aptitudes\s*$", "", _KIND.sub("", lead[title])))
        draft.name = draft.name.strip("#*= ")
        draft.morphs[0].kind = morph_kind(kind[1]) if kind else None
        lead = lead[:title] + lead[title + 1 :]
    read_sections(draft, re.sub(r"(?i)\baptitudes$", "", unwrap(lead)))
    if sample:
        sample_character.read(draft, body)
        return draft
    rest, complete = read_table(draft, text)
    if not complete or (not rest.strip() and "durability" not in draft.figures):
        raise Refusal("import_short_table", name=draft.name or "?")
    lines = rest.split("\n")
    end = _block_end(lines)
    sections = unwrap(lines[:end])
    if sections.endswith((",", "-", ":")) or sections.rfind("(") > sections.rfind(")"):
        draft.unread(sections[-60:])
    read_sections(draft, sections)
    draft.note("", unwrap(lines[end:]))
    return draft
