"""Who gets the card of an action that follows from another card."""

from ep_protocol.intents import Mode

_WIDEST_FIRST: tuple[Mode, ...] = ("public", "gm", "self", "blind", "secret")


def inherited_mode(asked: Mode, followed: Mode) -> Mode:
    """The sender may narrow the audience of the card that they follow, but never widen it."""
    return max(asked, followed, key=_WIDEST_FIRST.index)
