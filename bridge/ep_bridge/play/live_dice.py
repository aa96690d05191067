"""The dice of real play, as opposed to those that a test scripts."""

import secrets


def live_dice(_name: str, faces: int) -> int:
    """Rolls one die with the operating system's random source, so that no roll can be predicted."""
    return secrets.randbelow(faces) + 1
