"""Decodes the JSON that the bridge has stored in its journal."""

import sqlite3
from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar, cast

import msgspec

T = TypeVar("T")


class Damaged(sqlite3.DatabaseError):
    """Damage that SQLite itself does not see."""


_decoder: Callable[[Any], msgspec.json.Decoder[Any]] = cache(msgspec.json.Decoder)


def read_back(kind: type[T], blob: bytes | msgspec.Raw) -> T:
    """It was checked when it was written, so a failure means damage."""
    try:
        return cast(T, _decoder(kind).decode(blob))
    except (msgspec.DecodeError, UnicodeError, TypeError) as error:
        raise Damaged(str(error)) from None
