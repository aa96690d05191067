"""Decides who may see the card of an action that follows from another card."""

from ep_protocol.intents import Mode

_WIDEST_FIRST: tuple[Mode, ...] = ("public", "gm", "self", "blind", "secret")


def inherited_mode(asked: Mode, followed: Mode, *, gm: bool) -> Mode:
    """The roll mode of a follow-up: the narrower of the one `asked` for and the `followed` card's.

    So a grenade that was thrown in secret does not go off in public. A player who follows a secret
    card that the GM has revealed gets the mode "gm", because only a GM can make a secret card.
    """
    if followed == "secret" and not gm:
        followed = "gm"
    return max(asked, followed, key=_WIDEST_FIRST.index)
