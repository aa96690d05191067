"""Bytes to text, and text as it was before a PDF reader or a word processor had it."""

import codecs
import html
import re
import unicodedata
from contextlib import suppress

from ep_rules.phrases import Refusal

MOST_ENTRIES = 500

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_ACCENTS = {"´": "\u0301", "`": "\u0300", "ˆ": "\u0302", "¨": "\u0308", "¸": "\u0327"}
_LOOSE_ACCENT = re.compile("([´`ˆ¨¸]) ?([aeiouıcAEIOUC])")
# Ligatures, odd spaces and full-width letters.
_TYPESET = re.compile(r"[\ufb00-\ufb06\xa0\u2000-\u200a\u202f\u3000\uff01-\uff5e]+")
_SIGNS = str.maketrans("–−‐‑’\f\v\u2028\x85", "----'\n\n\n\n", "\u200b\ufeff\0")


def decode(data: bytes) -> str:
    if data.startswith((b"%PDF", b"PK\3\4", b"\x89PNG", b"\xff\xd8\xff", b"\xd0\xcf", b"{\\rtf")):
        raise Refusal("import_not_text")
    encoding = next((name for mark, name in _MARKS if data.startswith(mark)), None)
    if not encoding and data[:400].count(0) > len(data[:400]) // 4:
        encoding = "utf-16-le" if data[1:400:2].count(0) > data[:400:2].count(0) else "utf-16-be"
    if encoding:
        return data.decode(encoding, "replace").lstrip("\ufeff")
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError:
        # An old Mac puts é and the dashes where Windows has Ž and Ñ.
        mac = sum(map(data.count, b"\x8e\x8f\xd0\xd1")) > sum(map(data.count, b"\xe9\xe8\x96\x97"))
        return data.decode("mac-roman" if mac else "cp1252", "replace")
    with suppress(UnicodeError):  # UTF-8 that was read as Windows text and saved again.
        text = text.encode("cp1252").decode("utf-8")
    return text.lstrip("\ufeff")


def repair(text: str) -> str:
    """Ligatures, loose accents, dashes and line ends. Columns stay where they were."""
    text = _LOOSE_ACCENT.sub(lambda m: m[2].replace("ı", "i") + _ACCENTS[m[1]], text)
    text = re.sub(r"\r+\n?", "\n", text).replace("\xad\n", "-\n").replace("\xad", "")
    text = _TYPESET.sub(lambda sign: unicodedata.normalize("NFKC", sign[0]), text)
    return unicodedata.normalize("NFC", re.sub(r"\x1b\[[\d;]{0,20}m", "", text).translate(_SIGNS))


def unwrap(lines: list[str]) -> str:
    """Lines as one, with the words that were hyphenated at their ends made whole."""
    text = "\n".join(" ".join(line.split()) for line in lines if line.strip())
    return re.sub(r"(?<=[^\W\d]{2})-\n(?=[^\W\d])", "", text).replace("\n", " ")


def fold(text: str) -> str:
    """Lower case words with no accents or punctuation, for comparing names."""
    bare = unicodedata.normalize("NFKD", text.casefold())
    bare = "".join(letter for letter in bare if not unicodedata.combining(letter))
    return " ".join(re.findall(r"[^\W_]+", bare))


def without_markup(markup: str) -> str:
    """The words of another tool's HTML."""
    text = re.sub(r"(?i)<(?:br|/p|/li|/div|/tr|/h\d)[^<>]{0,20}>", "\n", markup)
    return html.unescape(re.sub(r"</?[a-zA-Z][^<>]{0,500}>", "", text)).strip()


def split_list(text: str) -> list[str]:
    """Split at commas and semicolons, except in brackets and in numbers such as 1,000."""
    pieces, depth, start = [], 0, 0
    for sign in re.finditer(r"[(\[]|[)\]]|[;■•\n]|,(?!\d{3}\b)|\.(?= )", text):
        if sign[0] in "([":
            # A bracket that is never closed must not swallow the rest of the list.
            depth += text.find(")" if sign[0] == "(" else "]", sign.end(), sign.end() + 400) > 0
        elif sign[0] in ")]":
            depth = max(0, depth - 1)
        elif depth == 0:
            pieces.append(text[start : sign.start()])
            start = sign.end()
    if len(pieces) > MOST_ENTRIES:
        raise Refusal("import_too_full", name=text[:20] + "…", limit=MOST_ENTRIES)
    return [piece for each in (*pieces, text[start:]) if (piece := each.strip(" ."))]
