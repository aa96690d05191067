"""The bridge's identity: the id that a world names, and the code that admits a GM's browser."""

import hmac
import os
import re
import secrets
from pathlib import Path
from typing import Annotated, Literal

import msgspec

from ep_rules.bounds import Key, Record
from ep_rules.phrases import Refusal

# Crockford's base 32 has no I, L, O or U to misread. Twenty of them hold 100 bits.
_ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_MISREAD = str.maketrans("OIL", "011")


class Pairing(Record, frozen=True):
    version: Literal[1]
    bridge: Key
    code: Annotated[str, msgspec.Meta(pattern=r"^[0-9A-Z]{4}(-[0-9A-Z]{4}){4}$")]

    def admits(self, code: str) -> bool:
        return hmac.compare_digest(_plain(code), _plain(self.code))


def _plain(code: str) -> str:
    """Case, spaces, dashes and look-alike letters make no difference."""
    return re.sub(r"[^0-9A-Z]", "", code.upper()).translate(_MISREAD)


def load_pairing(folder: Path) -> Pairing:
    """Read the pairing file, creating it on the first run where only its owner can read it."""
    path = folder / "pairing.json"
    if not path.exists():
        code = "-".join("".join(secrets.choice(_ALPHABET) for _ in range(4)) for _ in range(5))
        draft = path.with_suffix(".tmp")
        with open(draft, "wb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
            file.write(msgspec.json.encode(Pairing(1, secrets.token_hex(8), code)))
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    try:
        return msgspec.json.decode(path.read_text("utf-8-sig"), type=Pairing)
    except (msgspec.DecodeError, UnicodeError):
        raise Refusal("pairing_damaged", path=str(path)) from None
