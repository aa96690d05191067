"""Finds what must stay out of a report, in errors that may quote anything."""

import ipaddress
import re
from collections.abc import Iterator
from pathlib import Path
from tempfile import gettempdir
from urllib.parse import quote, urlsplit

from ep_bridge.server.websocket import is_loopback

HIDDEN = "[…]"

_ALWAYS = (
    # A pairing code has five groups, and a licence key six.
    r"\b[0-9A-Z]{4}(?:-[0-9A-Z]{4}){4,}\b",
    # Anyone's home folder. On Windows, its name may have spaces.
    r"\b[A-Z]:[\\/]+Users[\\/]+[^\\/\n\"']+",
    r"(?<![\w.-])/(?:home|Users)/[^/\s\"']+",
    # An address's query, which may hold a session.
    r"(?<=[\w/])\?[\w-]+=[^\s\"')]+",
)
_ORIGIN = re.compile(r"\b(?:https?|wss?)://[^\s/\"')]+", re.IGNORECASE)
# After a name and a slash, four numbers are a browser's version, such as Chrome/140.0.0.0.
_IP_ADDRESS = re.compile(
    r"(?<![\w.])(?<![a-z]/)\d+(?:\.\d+){3}|(?<![\w:])[0-9a-f]*(?::[0-9a-f]*){2,7}(?!\w)",
    re.IGNORECASE,
)


class Secrets:
    """The secrets of one trial: some known by their value, and the rest by their form."""

    def __init__(self, address: str) -> None:
        self._known: set[str] = set()
        host = urlsplit(address).hostname or ""
        if not is_loopback(host):
            self.add(address.rstrip("/"), host)
        self.add(*(str(path) for path in (Path.home(), Path(gettempdir())) if path.name))

    def add(self, *values: str) -> None:
        """Keeps these out too, as they are and as an address or JSON would spell them."""
        for value in filter(None, values):
            self._known |= {value, quote(value), value.replace("\\", "\\\\").replace('"', '\\"')}

    def found_in(self, text: str) -> set[str]:
        return {text[start:end] for start, end in self._spans(text)}

    def removed_from(self, text: str) -> str:
        kept, position = [], 0
        for start, end in sorted(self._spans(text)):
            if start >= position:
                kept += [text[position:start], HIDDEN]
            position = max(position, end)
        return "".join([*kept, text[position:]])

    def _spans(self, text: str) -> Iterator[tuple[int, int]]:
        for pattern in (*_ALWAYS, *map(_as_a_word, self._known)):
            yield from (found.span() for found in re.finditer(pattern, text, re.IGNORECASE))
        for found in _ORIGIN.finditer(text):
            if not _is_own_origin(found[0]):
                yield found.span()
        for found in _IP_ADDRESS.finditer(text):
            if _is_remote_ip(found[0]):
                yield found.span()


def _as_a_word(value: str) -> str:
    """A pattern for a value. One as short as "gm" does not match inside a longer word."""
    return re.escape(value) if len(value) >= 8 else rf"(?<!\w){re.escape(value)}(?!\w)"


def _is_own_origin(origin: str) -> bool:
    try:
        return "@" not in origin and is_loopback(urlsplit(origin).hostname)
    except ValueError:
        return False


def _is_remote_ip(text: str) -> bool:
    try:
        address = ipaddress.ip_address(text)
    except ValueError:
        return False
    return not (address.is_loopback or address.is_unspecified)
