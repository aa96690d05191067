"""Where the dice of a real evening come from."""

import secrets

_random_bytes = bytearray()


def live_dice(_name: str, faces: int) -> int:
    """From the system's random source, which is asked for many bytes at a time."""
    # The bytes past the last whole run of faces would favour the low ones.
    fair = 256 - 256 % faces
    while True:
        if not _random_bytes:
            _random_bytes.extend(secrets.token_bytes(256))
        if (byte := _random_bytes.pop()) < fair:
            return byte % faces + 1
