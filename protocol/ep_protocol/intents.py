"""What a user asks for: a new action, or something done to the card of an earlier one."""

from typing import Annotated, Literal

from msgspec import Meta

from ep_rules.bounds import MOST_ACTORS, Dotted, Key, Record, Uuid
from ep_rules.places import Place
from ep_rules.systems import AnyAction

Mode = Literal["public", "gm", "blind", "self", "secret"]
"""Foundry's four roll modes, and `secret`, a GM's roll of which players get no sign."""

Revision = Annotated[int, Meta(ge=1, le=1_000_000)]
Uuids = Annotated[tuple[Uuid, ...], Meta(max_length=MOST_ACTORS)]


class Act(Record, frozen=True, tag="act"):
    """A new action. The lists name tokens or actors; with `hold`, its effects wait for the GM.

    `point` is where it is aimed, and `follows` is the card that offered it, if one did.
    """

    action: AnyAction
    actors: Annotated[tuple[Uuid, ...], Meta(min_length=1, max_length=MOST_ACTORS)]
    targets: Uuids = ()
    helpers: Uuids = ()
    mode: Mode = "public"
    hold: bool = False
    point: Place | None = None
    follows: Key | None = None


class CardIntent(Record, frozen=True):
    card: Key
    revision: Revision


class Answer(CardIntent, frozen=True, tag="answer"):
    """Take one of a card's offers, for an actor that the sender owns."""

    slot: Dotted
    choice: Key


class Amend(CardIntent, frozen=True, tag="amend"):
    """GM only: run the action again with other options or `targets`, on the same dice."""

    action: AnyAction
    targets: Uuids | None = None


class Confirm(CardIntent, frozen=True, tag="confirm"):
    """GM only: apply the card's pending changes, which were held or whose write failed."""


class Undo(CardIntent, frozen=True, tag="undo"):
    """GM only: reverse one part of a card, or all of it."""

    part: Key | None = None


class Restore(CardIntent, frozen=True, tag="restore"):
    """GM only: take back the undoing of one part, whose changes return to their old place."""

    part: Key


AnyCardIntent = Answer | Amend | Confirm | Undo | Restore
Intent = Act | AnyCardIntent
