"""The manual's pages, and the examples in them."""

import re
import textwrap

from support.examples.option import ROOT

PAGES = [
    "README.md",
    "CONTRIBUTING.md",
    *sorted(path.relative_to(ROOT).as_posix() for path in ROOT.glob("docs/**/*.md")),
]
_FENCE = re.compile(r"^ *```(\w*)\n(.*?)^ *```$", re.MULTILINE | re.DOTALL)


def text_of(page):
    return (ROOT / page).read_text("utf-8")


def prose(page):
    """The page without its blocks of code, in which a `#` or a `[` is no heading or link."""
    return _FENCE.sub("", text_of(page))


def blocks(page, language):
    fences = _FENCE.findall(text_of(page))
    return [textwrap.dedent(code) for kind, code in fences if kind == language]


def spans(text):
    """The pieces of text between backticks."""
    return [" ".join(span.split()) for span in re.findall(r"`([^`]+)`", text)]


def section(page, heading):
    return text_of(page).split(f"\n## {heading}\n")[1].split("\n## ")[0]
