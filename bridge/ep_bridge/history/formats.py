"""A history as text, CSV or JSON. Each is written as it is read, so its length costs no memory."""

import csv
import io
import json
from collections.abc import Callable, Iterator

from ep_rules.phrases import say

from ..words import calendar_day, render
from .chronicle import Chronicle
from .deeds import Share
from .luck import Luck
from .page import as_page

JSON_VERSION = 1
_COLUMNS = ("time", "card", "action", "who", "roll", "verdict", "details", "marks")
_WIDEST_BAR = 30


def as_text(chronicle: Chronicle) -> Iterator[str]:
    language = chronicle.language
    undone = render(say("history.mark.undone"), language)

    def line(share: Share) -> str:
        roll = "" if share.roll is None else f" ({share.roll})"
        told = " · ".join((share.verdict, *share.facts))
        return f"{share.name}{roll} — {told}"

    day = None
    for deed in chronicle:
        if day != (day := deed.played.date()):
            yield f"\n{chronicle.world}, {calendar_day(day, language)}\n"
        yield f"\n{deed.played:%H:%M}  {deed.title}{''.join(f' [{m}]' for m in deed.marks)}\n"
        yield from (f"       {headline}\n" for headline in deed.headlines)
        for share in deed.shares:
            alone = f" [{undone}]" if share.undone and not deed.case.undone else ""
            yield f"       {line(share)}{alone}\n"


def as_plots(chronicle: Chronicle) -> Iterator[str]:
    for _ in chronicle:
        pass
    yield render(say("history.luck.legend", mark="|"), chronicle.language) + "\n"
    for luck in chronicle.dice:
        yield f"\n{luck.name}, d{luck.faces}\n{luck.summary(chronicle.language)}\n"
        yield from _plot(luck)


def _plot(luck: Luck) -> Iterator[str]:
    bars = luck.bars()
    scale = _WIDEST_BAR / max(bars.values())
    fair = round(scale * luck.rolls / len(bars))
    for label, times in bars.items():
        bar = ("#" * round(scale * times)).ljust(_WIDEST_BAR)
        yield f"{label:>7} {bar[:fair]}|{bar[fair:]} {times}\n"


def as_csv(chronicle: Chronicle) -> Iterator[str]:
    """One row for each character on each card."""
    language = chronicle.language
    undone = render(say("history.mark.undone"), language)

    def row(*cells: str | int | None) -> str:
        text = io.StringIO()
        # A French spreadsheet splits at semicolons, since its decimals have commas.
        writer = csv.writer(
            text, delimiter=";" if language == "fr" else ",", quoting=csv.QUOTE_NONNUMERIC
        )
        writer.writerow(_inert(cell) if isinstance(cell, str) else cell for cell in cells)
        return text.getvalue()

    yield row(*(render(say(f"history.column.{column}"), language) for column in _COLUMNS))
    for deed in chronicle:
        for share in deed.shares:
            marks = dict.fromkeys((*deed.marks, *[undone] * share.undone))
            yield row(
                f"{deed.played:%Y-%m-%d %H:%M:%S}",
                # Hexadecimal such as 12e45 would be read as a number.
                f"#{deed.case.card}",
                deed.title,
                share.name,
                share.roll,
                share.verdict,
                " · ".join(share.facts),
                ", ".join(marks),
            )


def _inert(text: str) -> str:
    """A spreadsheet would run a cell that begins like a formula."""
    return f"'{text}" if text.lstrip().startswith(tuple("=+-@＝＋－＠")) else text


def as_json(chronicle: Chronicle) -> Iterator[str]:
    yield f'{{"version": {JSON_VERSION}, "world": {json.dumps(chronicle.world)}, "cards": ['
    for number, deed in enumerate(chronicle):
        case = deed.case
        card = {
            "id": case.card,
            "time": deed.played.isoformat(timespec="seconds"),
            "action": case.action.__struct_config__.tag,
            "mode": case.mode,
            "amended": case.amended,
            "undone": case.undone,
            "title": deed.title,
            "headlines": deed.headlines,
            "parts": [
                {key: getattr(share, key) for key in ("name", "roll", "verdict", "facts", "undone")}
                for share in deed.shares
            ],
        }
        if not chronicle.public:
            card["dice"] = [{"name": d.name, "faces": d.faces, "face": d.face} for d in case.dice]
        yield f"{',' if number else ''}\n{json.dumps(card)}"
    dice = [
        {
            "name": luck.name,
            "faces": luck.faces,
            "rolls": luck.rolls,
            "mean": luck.mean,
            "fair_mean": luck.fair_mean,
            "bars": luck.bars(),
        }
        for luck in chronicle.dice
    ]
    yield f'\n], "dice": {json.dumps(dice)}}}\n'


FORMATS: dict[str, Callable[[Chronicle], Iterator[str]]] = {
    "text": as_text,
    "dice": as_plots,
    "html": as_page,
    "csv": as_csv,
    "json": as_json,
}
