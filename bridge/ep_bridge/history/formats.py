"""Writes a recap in each format, piece by piece, so that a long one takes little memory."""

import json
from collections.abc import Callable, Iterator

from ep_bridge.i18n import calendar_day, render
from ep_rules.phrases import say

from .dice_stats import DiceStats
from .page import as_page
from .recap import Recap
from .recap_entries import RecapRow
from .spreadsheet import as_csv

JSON_VERSION = 1
_WIDEST_BAR = 30


def as_text(recap: Recap) -> Iterator[str]:
    language = recap.language
    undone = render(say("history.mark.undone"), language)

    def line(row: RecapRow) -> str:
        roll = "" if row.roll is None else f" ({row.roll})"
        text = " · ".join((row.verdict, *row.facts))
        return f"{row.name}{roll} — {text}"

    yield f"{recap.title}\n"
    day = None
    for entry in recap:
        if day != (day := entry.played.date()):
            yield f"\n{calendar_day(day, language)}\n"
        yield f"\n{entry.played:%H:%M}  {entry.title}{''.join(f' [{m}]' for m in entry.marks)}\n"
        struck = f" [{undone}]" if entry.card.undone else ""
        yield from (f"       {headline}{struck}\n" for headline in entry.headlines)
        for row in entry.rows:
            alone = f" [{undone}]" if row.undone and not entry.card.undone else ""
            yield f"       {line(row)}{alone}\n"


def as_plots(recap: Recap) -> Iterator[str]:
    """Each player's dice, as histograms in plain text."""
    # Reading the recap is what counts its dice.
    for _ in recap:
        pass
    yield f"{recap.title}\n\n"
    yield render(say("history.luck.legend", mark="|"), recap.language) + "\n"
    for stats in recap.dice:
        yield f"\n{stats.name}, d{stats.faces}\n{stats.summary(recap.language)}\n"
        yield from _plot(stats)


def _plot(stats: DiceStats) -> Iterator[str]:
    bars = stats.bars()
    scale = _WIDEST_BAR / max(bars.values())
    fair = round(scale * stats.rolls / len(bars))
    for label, times in bars.items():
        bar = ("#" * round(scale * times)).ljust(_WIDEST_BAR)
        yield f"{label:>7} {bar[:fair]}|{bar[fair:]} {times}\n"


def as_json(recap: Recap) -> Iterator[str]:
    about = {
        "version": JSON_VERSION,
        "title": recap.title,
        "public": recap.public,
        "world": recap.world,
    }
    yield f'{json.dumps(about).removesuffix("}")}, "cards": ['
    for number, entry in enumerate(recap):
        card = entry.card
        # If the players' copy hides the card's title, the action's type must not give it away.
        is_titled = entry.report.title.key == card.report.title.key
        fields = {
            "id": card.id,
            "time": entry.played.isoformat(timespec="seconds"),
            "action": card.action.__struct_config__.tag if is_titled else None,
            "mode": card.mode,
            "amended": card.amended,
            "undone": card.undone,
            "title": entry.title,
            "headlines": entry.headlines,
            "parts": [
                {key: getattr(row, key) for key in ("name", "roll", "verdict", "facts", "undone")}
                for row in entry.rows
            ],
        }
        if not recap.public:
            fields["dice"] = [{"name": d.name, "faces": d.faces, "face": d.face} for d in card.dice]
        yield f"{',' if number else ''}\n{json.dumps(fields)}"
    dice = [
        {
            "name": stats.name,
            "faces": stats.faces,
            "rolls": stats.rolls,
            "mean": stats.mean,
            "fair_mean": stats.fair_mean,
            "bars": stats.bars(),
        }
        for stats in recap.dice
    ]
    yield f'\n], "dice": {json.dumps(dice)}}}\n'


FORMATS: dict[str, Callable[[Recap], Iterator[str]]] = {
    "text": as_text,
    "dice": as_plots,
    "html": as_page,
    "csv": as_csv,
    "json": as_json,
}
