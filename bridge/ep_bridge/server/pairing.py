"""The bridge's identity: the id that a world names, and the code that admits a GM's browser."""

import hmac
import re
import secrets
from pathlib import Path
from typing import IO, Annotated, Literal, cast

import msgspec

from ep_bridge.journal.database import refusal_to_start
from ep_rules.bounds import Key, Record
from ep_rules.phrases import Refusal

PAIRING_FILE = "pairing.json"

# Crockford's base 32, which leaves out look-alike letters. A code's 20 characters hold 100 bits.
_ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_MISREAD = str.maketrans("OIL", "011")


class Pairing(Record, frozen=True):
    version: Literal[1]
    bridge: Key
    code: Annotated[str, msgspec.Meta(pattern=r"^[0-9A-Z]{4}(-[0-9A-Z]{4}){4}$")]

    def admits(self, code: str) -> bool:
        return hmac.compare_digest(_normalized(code), _normalized(self.code))


def _normalized(code: str) -> str:
    """The code in capitals, without spaces or dashes, and with O read as 0, and I and L as 1."""
    return re.sub(r"[^0-9A-Z]", "", code.upper()).translate(_MISREAD)


def read_pairing(folder: Path) -> Pairing | None:
    """The stored pairing, or None if the bridge has never run on this folder."""
    path = folder / PAIRING_FILE
    try:
        return msgspec.json.decode(path.read_text("utf-8-sig"), type=Pairing)
    except FileNotFoundError:
        return None
    except OSError as error:
        raise refusal_to_start(error, folder) from None
    except (msgspec.DecodeError, UnicodeError):
        raise Refusal("pairing_damaged", path=str(path)) from None


def load_pairing(folder: Path) -> Pairing:
    """The stored pairing, which is created if there is none."""
    return read_pairing(folder) or replace_code(folder)


def replace_code(folder: Path) -> Pairing:
    """Stores a new code, readable by this user alone. The id is kept, since worlds remember it."""
    # Imported here because most starts only read the code.
    from boltons.fileutils import atomic_save

    old = read_pairing(folder)
    code = "-".join("".join(secrets.choice(_ALPHABET) for _ in range(4)) for _ in range(5))
    pairing = Pairing(1, old.bridge if old else secrets.token_hex(8), code)
    try:
        with atomic_save(str(folder / PAIRING_FILE), file_perms=0o600, overwrite_part=True) as file:
            cast(IO[bytes], file).write(msgspec.json.encode(pairing))
    except OSError as error:
        raise refusal_to_start(error, folder) from None
    return pairing
