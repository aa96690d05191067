"""Who gets the card of an action that follows from another card."""

from ep_protocol.intents import Mode

_WIDEST_FIRST: tuple[Mode, ...] = ("public", "gm", "self", "blind", "secret")


def inherited_mode(asked: Mode, followed: Mode, *, gm: bool) -> Mode:
    """The sender may narrow the audience of the card that they follow, but never widen it.

    A player can follow a secret card that the GM has revealed, but cannot make a secret one.
    """
    if followed == "secret" and not gm:
        followed = "gm"
    return max(asked, followed, key=_WIDEST_FIRST.index)
