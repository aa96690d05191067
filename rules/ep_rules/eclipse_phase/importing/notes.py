"""Brings a file's changes to its notes into an actor's, which may have been edited since."""

import re
from collections.abc import Callable, Sequence
from html import escape, unescape

# A paragraph of rich notes, which stands for one line. It ends at the next, even if it is unclosed.
_PARAGRAPH = r"(<p\b[^<>]*>(?:(?!</?p\b).)*</p>)"
_TAG = r"<[^<>]*>"


def merged_notes(last: str, own: str, new: str) -> str:
    """Return the actor's `own` notes, with the changes from the `last` file's to the `new` one's.

    A line that the file has dropped goes, unless it was edited. One that it has gained comes before
    the next of the file's lines that is still there, or else at the end.
    """
    if own.strip() == last.strip():
        return new.strip()
    return "\n".join(_merged(last, own.splitlines(), new, _words, str.strip)).strip()


def merged_rich_notes(last: str, own: str, new: str) -> str:
    """The same, when the actor's `own` are HTML. A line that has only been styled is not edited."""
    pieces = re.split(_PARAGRAPH, own, flags=re.DOTALL)
    return "".join(_merged(last, pieces, new, _words_of_html, _paragraph))


def _words(line: str) -> str:
    """A line as it is compared. The editor closes up runs of spaces."""
    return " ".join(line.split())


def _words_of_html(piece: str) -> str:
    """The text of a paragraph. What lies between paragraphs, such as a heading, matches no line."""
    is_paragraph = re.fullmatch(_PARAGRAPH, piece, flags=re.DOTALL)
    return _words(unescape(re.sub(_TAG, "", piece))) if is_paragraph else ""


def _paragraph(line: str) -> str:
    return f"<p>{escape(line.strip(), quote=False)}</p>"


def _merged(
    last: str, own: Sequence[str], new: str, read: Callable[[str], str], write: Callable[[str], str]
) -> list[str]:
    """`read` gives the words of one of the actor's pieces, and `write` makes a piece of a line."""
    before, after = ({*map(_words, text.splitlines())} - {""} for text in (last, new))
    dropped = before - after
    kept = [(piece, words) for piece in own if (words := read(piece)) not in dropped]
    present = {words for _, words in kept}
    gained: list[str] = []
    gained_before: dict[str, list[str]] = {}
    for line in filter(str.strip, new.splitlines()):
        words = _words(line)
        if words in present:
            gained_before[words], gained = gained_before.get(words, []) + gained, []
        elif words not in before:
            gained.append(write(line))
    pieces = [each for piece, words in kept for each in (*gained_before.pop(words, ()), piece)]
    return [*pieces, *gained]
