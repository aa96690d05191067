"""A history as CSV: one row for each character on each card."""

import csv
import io
import re
from collections.abc import Iterator

from ep_bridge.i18n import Language, render
from ep_rules.phrases import say

from .recap import Recap
from .recap_entries import RecapRow

_COLUMNS = (
    *("time", "card", "action", "who", "roll", "verdict", "details", "marks"),
    *("headlines", "copy"),
)
_NOBODY = RecapRow("", None, "", (), undone=False)
# No formula can begin with a number, a space and a word, as "+2 advances" does.
_SIGNED_COUNT = re.compile(r"[+-]\d+(\Z|\s[^\W\d])")


def as_csv(recap: Recap) -> Iterator[str]:
    language = recap.language
    undone = render(say("history.mark.undone"), language)
    yield _row(language, *(render(say(f"history.column.{name}"), language) for name in _COLUMNS))
    for entry in recap:
        struck = f" [{undone}]" if entry.card.undone else ""
        headlines = " · ".join(line + struck for line in entry.headlines)
        for row in entry.rows or (_NOBODY,):
            marks = dict.fromkeys((*entry.marks, *[undone] * row.undone))
            yield _row(
                language,
                f"{entry.played:%Y-%m-%d %H:%M:%S}",
                # Hexadecimal such as 12e45 would be read as a number.
                f"#{entry.card.id}",
                _as_text(entry.title),
                _as_text(row.name),
                row.roll,
                _as_result(row.verdict),
                _as_result(" · ".join(row.facts)),
                ", ".join(marks),
                _as_result(headlines),
                recap.copy,
            )


def _row(language: Language, *cells: str | int | None) -> str:
    text = io.StringIO()
    # A French spreadsheet splits at semicolons, since its decimals have commas.
    delimiter = ";" if language == "fr" else ","
    csv.writer(text, delimiter=delimiter, quoting=csv.QUOTE_NONNUMERIC).writerow(cells)
    return text.getvalue()


def _as_text(cell: str) -> str:
    """Puts an apostrophe before a cell that a spreadsheet would run as a formula."""
    return f"'{cell}" if cell.lstrip().startswith(tuple("=+-@＝＋－＠")) else cell


def _as_result(cell: str) -> str:
    """Like `_as_text`, but leaves a signed count such as "+2 advances" as it is."""
    return cell if _SIGNED_COUNT.match(cell) else _as_text(cell)
