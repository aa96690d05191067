"""The recap as one web page, with no script and nothing to fetch."""

from collections.abc import Iterator
from html import escape
from importlib.resources import files

from ep_bridge.i18n import Language, calendar_day, render
from ep_rules.phrases import say

from .dice_stats import DiceStats
from .recap import Recap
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


def as_page(recap: Recap) -> Iterator[str]:
    language = recap.language
    title = escape(recap.title)
    style = (files(__package__) / "page.css").read_text("utf-8")
    yield _HEAD.format(language=language, title=title, style=style)
    day = None
    for entry in recap:
        if day != (day := entry.played.date()):
            yield f"<h2>{calendar_day(day, language)}</h2>\n"
        yield _entry(entry)
    if plots := "".join(_plot(stats, language) for stats in recap.dice):
        yield f"<h2>{escape(render(say('history.luck.title'), language))}</h2>\n"
        yield f"<p>{escape(render(say('history.luck.legend', mark='┄'), language))}</p>\n"
        yield f'<div class="plots">{plots}</div>\n'
    yield "</main>\n"


def _entry(entry: RecapEntry) -> str:
    marks = "".join(f" <mark>{escape(mark)}</mark>" for mark in entry.marks)
    undone = entry.card.undone
    title = _struck(escape(entry.title), undone)
    headlines = "".join(f"<p>{_struck(escape(line), undone)}</p>" for line in entry.headlines)
    return (
        f"<article><time>{entry.played:%H:%M}</time><h3>{title}{marks}</h3>"
        f"{headlines}<ul>{''.join(map(_row, entry.rows))}</ul></article>\n"
    )


def _row(row: RecapRow) -> str:
    roll = "" if row.roll is None else f" <samp>{row.roll}</samp>"
    facts = "".join(f" · {escape(fact)}" for fact in row.facts)
    text = f"<b>{escape(row.name)}</b>{roll} {escape(row.verdict)}<small>{facts}</small>"
    return f"<li>{_struck(text, row.undone)}</li>"


def _struck(markup: str, undone: bool) -> str:
    return f"<del>{markup}</del>" if undone else markup


def _plot(stats: DiceStats, language: Language) -> str:
    bars = stats.bars()
    scale = 100 / max(bars.values())
    columns = "".join(
        f'<li><i style="height:{scale * times:.0f}%"><b>{times or ""}</b></i>'
        f"<span>{label.partition('–')[0]}</span></li>"
        for label, times in bars.items()
    )
    return (
        f"<figure><h3>{escape(stats.name)}, d{stats.faces}</h3>"
        f'<ol style="--fair:{scale * stats.rolls / len(bars):.0f}%">{columns}</ol>'
        f"<figcaption>{escape(stats.summary(language))}</figcaption></figure>\n"
    )
