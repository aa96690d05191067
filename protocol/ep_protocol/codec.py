"""Decodes websocket frames into messages, and encodes messages as frames."""

from functools import cache
from typing import Any, cast

import msgspec

from ep_rules.bounds import LONGEST_NAME
from ep_rules.phrases import Refusal

from .messages import Count, FromBridge, Hello, Request


class Credentials(msgspec.Struct):
    """The fields of `Hello` that no version will change.

    A bridge can always read these, and so tell a module of any version which of them is too old.
    """

    code: str
    protocol: int


class _Envelope(msgspec.Struct):
    seq: Count


@cache
def _decoder(kind: Any) -> msgspec.json.Decoder[Any]:
    """The decoder of a type. It is slow to make, so that waits until it is first needed."""
    return msgspec.json.Decoder(kind)


def _decode(kind: Any, frame: str | bytes) -> Any:
    try:
        return _decoder(kind).decode(frame)
    except RecursionError:
        raise Refusal("malformed", detail="nested too deeply") from None
    except (msgspec.DecodeError, UnicodeError) as error:
        raise Refusal("malformed", detail=str(error)[:LONGEST_NAME]) from None


def encode(message: FromBridge) -> bytes:
    return msgspec.json.encode(message)


def decode_credentials(frame: str | bytes) -> Credentials:
    return cast(Credentials, _decode(Credentials, frame))


def decode_hello(frame: str | bytes) -> Hello:
    return cast(Hello, _decode(Hello, frame))


def decode_request(frame: str | bytes) -> Request:
    return cast(Request, _decode(Request, frame))


def seq_of(frame: str | bytes) -> int | None:
    """The `seq` of an otherwise malformed request, so that its sender is not left waiting."""
    try:
        return cast(_Envelope, _decode(_Envelope, frame)).seq
    except Refusal:
        return None
