"""A history as CSV: one row for each character on each card."""

import csv
import io
import re
from collections.abc import Iterator

from ep_bridge.i18n import Language, render
from ep_rules.phrases import say

from .recap import Chronicle
from .recap_entries import RecapRow

_COLUMNS = (
    *("time", "card", "action", "who", "roll", "verdict", "details", "marks"),
    *("headlines", "copy"),
)
_NOBODY = RecapRow("", None, "", (), undone=False)
# No formula can begin with a number, a space and a word, as "+2 advances" does.
_SIGNED_COUNT = re.compile(r"[+-]\d+(\Z|\s[^\W\d])")


def as_csv(chronicle: Chronicle) -> Iterator[str]:
    language = chronicle.language
    undone = render(say("history.mark.undone"), language)
    yield _row(language, *(render(say(f"history.column.{name}"), language) for name in _COLUMNS))
    for deed in chronicle:
        struck = f" [{undone}]" if deed.case.undone else ""
        headlines = " · ".join(line + struck for line in deed.headlines)
        for share in deed.shares or (_NOBODY,):
            marks = dict.fromkeys((*deed.marks, *[undone] * share.undone))
            yield _row(
                language,
                f"{deed.played:%Y-%m-%d %H:%M:%S}",
                # Hexadecimal such as 12e45 would be read as a number.
                f"#{deed.case.card}",
                _as_text(deed.title),
                _as_text(share.name),
                share.roll,
                _as_result(share.verdict),
                _as_result(" · ".join(share.facts)),
                ", ".join(marks),
                _as_result(headlines),
                chronicle.copy,
            )


def _row(language: Language, *cells: str | int | None) -> str:
    text = io.StringIO()
    # A French spreadsheet splits at semicolons, since its decimals have commas.
    delimiter = ";" if language == "fr" else ","
    csv.writer(text, delimiter=delimiter, quoting=csv.QUOTE_NONNUMERIC).writerow(cells)
    return text.getvalue()


def _as_text(cell: str) -> str:
    """A spreadsheet would run a cell that begins like a formula."""
    return f"'{cell}" if cell.lstrip().startswith(tuple("=+-@＝＋－＠")) else cell


def _as_result(cell: str) -> str:
    return cell if _SIGNED_COUNT.match(cell) else _as_text(cell)
