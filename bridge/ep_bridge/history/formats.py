"""A history in each format. It is written as it is read, so its length costs no memory."""

import json
from collections.abc import Callable, Iterator

from ep_bridge.i18n import calendar_day, render
from ep_rules.phrases import say

from .dice_stats import Luck
from .page import as_page
from .recap import Chronicle
from .recap_entries import RecapRow
from .spreadsheet import as_csv

JSON_VERSION = 1
_WIDEST_BAR = 30


def as_text(chronicle: Chronicle) -> Iterator[str]:
    language = chronicle.language
    undone = render(say("history.mark.undone"), language)

    def line(share: RecapRow) -> str:
        roll = "" if share.roll is None else f" ({share.roll})"
        told = " · ".join((share.verdict, *share.facts))
        return f"{share.name}{roll} — {told}"

    yield f"{chronicle.title}\n"
    day = None
    for deed in chronicle:
        if day != (day := deed.played.date()):
            yield f"\n{calendar_day(day, language)}\n"
        yield f"\n{deed.played:%H:%M}  {deed.title}{''.join(f' [{m}]' for m in deed.marks)}\n"
        struck = f" [{undone}]" if deed.case.undone else ""
        yield from (f"       {headline}{struck}\n" for headline in deed.headlines)
        for share in deed.shares:
            alone = f" [{undone}]" if share.undone and not deed.case.undone else ""
            yield f"       {line(share)}{alone}\n"


def as_plots(chronicle: Chronicle) -> Iterator[str]:
    for _ in chronicle:
        pass
    yield f"{chronicle.title}\n\n"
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


def as_json(chronicle: Chronicle) -> Iterator[str]:
    about = {
        "version": JSON_VERSION,
        "title": chronicle.title,
        "public": chronicle.public,
        "world": chronicle.world,
    }
    yield f'{json.dumps(about).removesuffix("}")}, "cards": ['
    for number, deed in enumerate(chronicle):
        case = deed.case
        # Players may be shown what happened to them, and not what did it.
        is_titled = deed.report.title.key == case.report.title.key
        card = {
            "id": case.card,
            "time": deed.played.isoformat(timespec="seconds"),
            "action": case.action.__struct_config__.tag if is_titled else None,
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
