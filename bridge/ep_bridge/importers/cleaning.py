"""Undoes what PDF readers, word processors and web pages do to text."""

import html
import re
import unicodedata

import ftfy

from ep_rules.text import folded

_FTFY = ftfy.TextFixerConfig(
    # Mend only a text that is garbled throughout. Bit by bit, ftfy would also "mend" correct
    # French, such as "É" before a no-break space, as soon as anything else in it looks odd.
    decode_inconsistent_utf8=False,
    # Entities are left to `strip_html`: unescaped here, "&lt;b&gt;" would be stripped as a tag.
    unescape_html=False,
    uncurl_quotes=False,
)
# Line breaks that ftfy would drop, keep or double. Word writes "\v" for Shift+Enter.
_LINE_BREAK = re.compile(r"\r\r\n|[\v\f]")
_COMBINING = {"´": "\u0301", "`": "\u0300", "ˆ": "\u0302", "¨": "\u0308", "¸": "\u0327"}
# Text copied from a PDF that LaTeX made has each accent before its letter: "Comp´etences".
_DETACHED_ACCENT = re.compile("([´`ˆ¨¸]) ?([aeiouıcAEIOUC])")
_TYPESET_SPACE = re.compile("[\xa0\u2000-\u200a\u202f]")
_TYPESET_MINUS = re.compile("[\u2010\u2011\u2013\u2212]")
# A soft hyphen, or a space of no width.
_INVISIBLE = re.compile("[\xad\u200b]")


def repair(text: str) -> str:
    """The text as someone would type it, so that the readers' patterns need only one spelling.

    ftfy mends a wrong encoding ("Ã©" for "é"), ligatures and line ends. The rest is typography,
    which it leaves alone, such as the dash in "AP –2". Spaces are never merged, because they tell
    a page's columns apart.
    """
    # Unlike `fix_text`, this takes all the lines at once, which is far quicker when they are many.
    text = ftfy.fix_and_explain(_LINE_BREAK.sub("\n", text), _FTFY).text
    text = _DETACHED_ACCENT.sub(_accented_letter, text)
    text = _INVISIBLE.sub("", text.replace("\xad\n", "-\n")).replace("’", "'")
    return _TYPESET_MINUS.sub("-", _TYPESET_SPACE.sub(" ", text))


def _accented_letter(found: re.Match[str]) -> str:
    accent, letter = found.groups()
    return unicodedata.normalize("NFC", letter.replace("ı", "i") + _COMBINING[accent])


def unwrap(lines: list[str]) -> str:
    """Joins wrapped lines into one, and mends the words that were hyphenated at a line's end."""
    text = "\n".join(" ".join(line.split()) for line in lines if line.strip())
    return re.sub(r"(?<=[^\W\d]{2})-\n(?=[^\W\d])", "", text).replace("\n", " ")


def fold(text: str) -> str:
    """The words in lower case, without accents or punctuation, for comparing names."""
    return " ".join(re.findall(r"[^\W_]+", folded(text)))


def strip_html(markup: str) -> str:
    """The words of another tool's HTML."""
    text = re.sub(r"(?i)<(?:br|/p|/li|/div|/tr|/h\d)[^<>]{0,20}>", "\n", markup)
    return html.unescape(re.sub(r"</?[a-zA-Z][^<>]{0,500}>", "", text)).strip()
