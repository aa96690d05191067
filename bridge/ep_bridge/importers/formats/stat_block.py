"""Text pasted from the books: finds each character in it, and reads those in the NPC layout."""

import re
from itertools import pairwise

from ep_protocol.imports import MOST_CHARACTERS
from ep_rules.phrases import Refusal

from ..cleaning import unwrap
from ..draft import Draft, MorphLine, truncate_name
from ..names import morph_kind
from ..text.sections import LABEL, read_sections
from ..text.stat_table import read_table
from . import sample_character

# Between two headings there may be values, or a letter or two that the PDF printed twice.
_GAP = r"[\W\d]{1,300}(?:[a-z]{1,2}\s{1,300}){0,2}"
START = re.compile(rf"(?i)\bCOG\b(?={_GAP}COO\b{_GAP}INT\b|[\s\w]{{0,600}}?\bbase\s+\d)")
_KIND = re.compile(r"(?i)\(((?:bio|synth|info|pod|robot|bot)\w*)\)")
_SECOND_EDITION = re.compile(
    r"(?i)\bCOG\b[\W\d]{1,40}INT\b[\W\d]{1,40}REF\b|\b(?:threat|vigor|insight) pool\b"
)
_NUMBERED = re.compile(r"\d{1,2}(?:\.\d{1,2})+ +(?=[^\W\d])")
_VARIANT = re.compile(r"(?i)\d+ in \d+ have\b|.{0,60}\bvariante?$")
# A PDF reader may put the table's label, "Aptitudes", after the first line of a two-line title.
_WATERMARKED = re.compile(r"(?i)(\w[\w ]{0,40}?) *aptitudes")
_MARKDOWN = re.compile(r"(?m)\*\*|^ ?\|? ?(?::-+:?|-{3,}:?)(?: ?\| ?:?-+:?)+ ?\|? ?$")
_CUT_SHORT = re.compile(r"[^\W\d]{2}-$|\([^()]{0,60}$")
_PART_NAMES = ("aptitudes", "stats", "skills", "traits", "rep", "equipment")
HIGHEST_WRAPPED = 130
LONGEST_BLOCK = 400


def read(text: str) -> list[Draft]:
    # A sample character says COG once for each skill that is linked to it.
    if text.upper().count("COG") > 30 * MOST_CHARACTERS:
        raise Refusal("import_too_many", limit=MOST_CHARACTERS)
    text = _MARKDOWN.sub("", text)
    starts = list(START.finditer(text))
    if not re.search(r"(?i)\bCOO\b", text) and _SECOND_EDITION.search(text):
        raise Refusal("import_second_edition")
    if not starts:
        raise Refusal("import_unknown")
    if len(starts) > MOST_CHARACTERS:
        raise Refusal("import_too_many", limit=MOST_CHARACTERS)
    # The pieces alternate: what precedes a table, then the table and all up to the next one.
    cuts = [0, *(start.start() for start in starts), len(text)]
    lead, *bodies = (text[start:end].split("\n") for start, end in pairwise(cuts))
    drafts = []
    for body in bodies:
        split = len(body) if body is bodies[-1] else _title_line(body, after_table=True)
        drafts.append(_read_one(lead, body[:split], last=body is bodies[-1]))
        lead = body[split:]
    return drafts


def _title_line(lines: list[str], *, after_table: bool) -> int:
    """The index of the line that names the next character, or `len(lines)` if none does."""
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
            subtitles = number + (0 if _NUMBERED.match(line) else 4)
            nearer = next((n for n in titles if _is_heading(lines[n]) and n > subtitles), number)
            if line.isupper() or _KIND.search(line) or _NUMBERED.match(line):
                return nearer
            titles.append(number)
    return next((n for n in titles if _is_heading(lines[n])), titles[0] if titles else len(lines))


def _is_heading(line: str) -> bool:
    words = line.split()
    return 0 < len(words) <= 4 and words[0].istitle() and not re.search(r"[\d.,:()]", line)


def _is_figures(line: str) -> bool:
    """Whether the line starts a list that has game figures, such as "Skills:"."""
    label = LABEL.match(line.strip())
    return bool(label and label.lastgroup in ("skills", "weapons", "armor", "implant"))


def _without_page_marks(lines: list[str]) -> tuple[list[str], list[str]]:
    """Splits the lines into the block's own, and the page numbers with their running heads."""
    kept: list[str] = []
    marks: list[str] = []
    lines = [line.strip() for line in lines]
    for before, line, after in zip(["", *lines], lines, [*lines[1:], ""], strict=False):
        last = next((each for each in reversed(kept[-3:]) if each), "")
        # A skill's total may be alone on its line too, but only after its name.
        paged = re.fullmatch(r"\d{1,3}", line) and (
            int(line) > HIGHEST_WRAPPED or re.search(r"[\d,.]$|[^\W\d]-$", last)
        )
        beside_number = any(re.fullmatch(r"\d{3}|[\d.]{5,}", each) for each in (before, after))
        head = re.fullmatch(r"[A-Z ]{8,}", line) and beside_number and not last.isupper()
        (marks if paged or head or re.fullmatch(r"\d*(\.\d+)+", line) else kept).append(line)
    return kept, marks


def _block_end(lines: list[str]) -> int:
    """The index of the first line that is not about this character.

    That is the heading of the book's next section, or the start of a variant of the character.
    """
    all_capitals = "".join(lines).isupper()
    written = [number for number, line in enumerate(lines) if line]
    for before, number, after in zip(written, written[1:], [*written[2:], None], strict=False):
        line, following = lines[number], lines[after] if after else ""
        if _NUMBERED.match(line) or _VARIANT.match(line):
            return number
        if all_capitals or not following or lines[before].endswith((",", "-", ":")):
            continue
        prose = len(following.split()) > 6 and following[0].isupper() and following.count(",") < 2
        apart = number > before + 1 or (prose and not re.search(r"\d", following))
        heading = _is_heading(line) and apart and not LABEL.match(following)
        if heading or re.fullmatch(r"[A-Z -]{8,}", line):
            return number
    return len(lines)


def _is_title(line: str) -> bool:
    if line.lower() in _PART_NAMES or re.search(r"[,:■]|[.!?”\"]$", line):
        return False
    if re.search(r"(?i)\bINIT\b|\d \d", line) or _VARIANT.match(line):
        return False
    return len(line) <= 70 and len(line.split()) <= 7 and bool(re.search(r"[^\W\d]{2}", line))


def _read_one(lead: list[str], body: list[str], *, last: bool) -> Draft:
    """Reads one character. `lead` is the lines before its table, and `body` the rest."""
    text = "\n".join(body)
    sample = sample_character.matches(text)
    draft = Draft("sample_character" if sample else "block", npc=not sample, morphs=[MorphLine()])
    title = _title_line(lead, after_table=False)
    if title < len(lead) and not LABEL.match(lead[title].strip()):
        kind = _KIND.search(lead[title])
        draft.name = truncate_name(re.sub(r"(?i)aptitudes\s*$", "", _KIND.sub("", lead[title])))
        draft.name = _NUMBERED.sub("", draft.name.strip("#*= "), count=1)
        draft.morphs[0].kind = morph_kind(kind[1]) if kind else None
        first = title
        if sample and title and (above := _WATERMARKED.fullmatch(lead[title - 1].strip())):
            draft.name, first = truncate_name(f"{above[1]} {draft.name}"), title - 1
        lead = lead[:first] + lead[title + 1 :]
    read_sections(draft, re.sub(r"(?i)\baptitudes$", "", unwrap(lead)))
    if sample:
        sample_character.read(draft, body)
        return draft
    rest, complete = read_table(draft, text)
    if not complete or (not rest.strip() and "durability" not in draft.figures):
        raise Refusal("import_short_table", name=draft.name or "?")
    if not draft.aptitudes:
        raise Refusal("import_no_aptitudes")
    lines, strays = _without_page_marks(rest.split("\n"))
    end = _block_end(lines)
    sections = unwrap(lines[:end])
    if last and end == len(lines) and _CUT_SHORT.search(sections[-70:]):
        raise Refusal("import_truncated")
    if sections.endswith((",", "-", ":")) or sections.rfind("(") > sections.rfind(")"):
        draft.report_unread(sections[-60:])
    read_sections(draft, sections)
    after = unwrap(lines[end:])
    if any(_is_figures(line) for line in lines[end : end + 12]):
        draft.report_unread(after)
    else:
        draft.note("", after)
    draft.note("", unwrap(strays))
    return draft
