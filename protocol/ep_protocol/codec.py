"""Frames to messages and back."""

from typing import TypeVar

import msgspec

from ep_rules.bounds import LONGEST_NAME
from ep_rules.phrases import Refusal

from .messages import Count, FromBridge, Hello, Request

T = TypeVar("T")


class Credentials(msgspec.Struct):
    """The fields of `Hello` that no version will change, so that any two can tell who is older."""

    code: str
    protocol: int


class _Envelope(msgspec.Struct):
    seq: Count


_encoder = msgspec.json.Encoder()
_requests: msgspec.json.Decoder[Request] = msgspec.json.Decoder(Request)


def _decode(decoder: "msgspec.json.Decoder[T]", frame: str | bytes) -> T:
    try:
        return decoder.decode(frame)
    except RecursionError:
        raise Refusal("malformed", detail="nested too deeply") from None
    except (msgspec.DecodeError, UnicodeError) as error:
        raise Refusal("malformed", detail=str(error)[:LONGEST_NAME]) from None


def encode(message: FromBridge) -> bytes:
    return _encoder.encode(message)


def decode_credentials(frame: str | bytes) -> Credentials:
    return _decode(msgspec.json.Decoder(Credentials), frame)


def decode_hello(frame: str | bytes) -> Hello:
    return _decode(msgspec.json.Decoder(Hello), frame)


def decode_request(frame: str | bytes) -> Request:
    return _decode(_requests, frame)


def number_of(frame: str | bytes) -> int | None:
    """The `seq` of an otherwise malformed request, so that its sender is not left waiting."""
    try:
        return _decode(msgspec.json.Decoder(_Envelope), frame).seq
    except Refusal:
        return None
