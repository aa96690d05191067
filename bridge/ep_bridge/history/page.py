"""The recap as one web page, with no script and nothing to fetch."""

from collections.abc import Iterator
from html import escape
from importlib.resources import files

from ep_bridge.i18n import Language, calendar_day, render
from ep_rules.phrases import say

from .dice_stats import Luck
from .recap import Chronicle
from .recap_entries import RecapEntry, RecapRow

_HEAD = """<!doctype html>
<html lang="{language}">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{title}</title>
<style>{style}</style>
<main>
<h1>{title}</h1>
"""


def as_page(chronicle: Chronicle) -> Iterator[str]:
    language = chronicle.language
    title = escape(chronicle.title)
    style = (files(__package__) / "page.css").read_text("utf-8")
    yield _HEAD.format(language=language, title=title, style=style)
    day = None
    for deed in chronicle:
        if day != (day := deed.played.date()):
            yield f"<h2>{calendar_day(day, language)}</h2>\n"
        yield _deed(deed)
    if plots := "".join(_plot(luck, language) for luck in chronicle.dice):
        yield f"<h2>{escape(render(say('history.luck.title'), language))}</h2>\n"
        yield f"<p>{escape(render(say('history.luck.legend', mark='┄'), language))}</p>\n"
        yield f'<div class="plots">{plots}</div>\n'
    yield "</main>\n"


def _deed(deed: RecapEntry) -> str:
    marks = "".join(f" <mark>{escape(mark)}</mark>" for mark in deed.marks)
    undone = deed.case.undone
    title = _struck(escape(deed.title), undone)
    headlines = "".join(f"<p>{_struck(escape(line), undone)}</p>" for line in deed.headlines)
    return (
        f"<article><time>{deed.played:%H:%M}</time><h3>{title}{marks}</h3>"
        f"{headlines}<ul>{''.join(map(_share, deed.shares))}</ul></article>\n"
    )


def _share(share: RecapRow) -> str:
    roll = "" if share.roll is None else f" <samp>{share.roll}</samp>"
    facts = "".join(f" · {escape(fact)}" for fact in share.facts)
    told = f"<b>{escape(share.name)}</b>{roll} {escape(share.verdict)}<small>{facts}</small>"
    return f"<li>{_struck(told, share.undone)}</li>"


def _struck(markup: str, undone: bool) -> str:
    return f"<del>{markup}</del>" if undone else markup


def _plot(luck: Luck, language: Language) -> str:
    bars = luck.bars()
    scale = 100 / max(bars.values())
    columns = "".join(
        f'<li><i style="height:{scale * times:.0f}%"><b>{times or ""}</b></i>'
        f"<span>{label.partition('–')[0]}</span></li>"
        for label, times in bars.items()
    )
    return (
        f"<figure><h3>{escape(luck.name)}, d{luck.faces}</h3>"
        f'<ol style="--fair:{scale * luck.rolls / len(bars):.0f}%">{columns}</ol>'
        f"<figcaption>{escape(luck.summary(language))}</figcaption></figure>\n"
    )
