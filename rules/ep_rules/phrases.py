"""What a result says, as keys and values. Each reader turns it into words of their own language."""

from typing import Annotated, Any

from msgspec import Meta

from .bounds import Dotted, Name, Number, Record, Uuid
from .places import Place


class Who(Record, frozen=True, tag="who"):
    """An actor as a card names it. `hidden` and `npc` decide what players are shown."""

    uuid: Uuid
    name: Name
    token: Uuid | None = None
    hidden: bool = False
    npc: bool = False
    # An NPC that is hidden only for having no token where the players are.
    unplaced: bool = False


class Phrase(Record, frozen=True, tag="phrase"):
    """A key of the language files and its slots. A slot named `count` picks the plural."""

    key: Dotted
    slots: Annotated[dict[Dotted, "Slot"], Meta(max_length=12)] = {}


Slot = Number | Name | Who | Phrase


def say(key: str, /, **slots: Slot) -> Phrase:
    return Phrase(key, slots)


def verbatim(text: str) -> Phrase:
    """A user's own words, which no language file translates."""
    return say("verbatim", text=text)


def named(kind: Slot, name: Slot) -> Phrase:
    """One thing of a kind, such as "Intrusion: the airlock"."""
    return say("lasting.named", kind=kind, name=name)


def signed(number: int) -> str:
    """With a true minus sign."""
    return f"{number:+}".replace("-", "−")


class FollowUp(Record, frozen=True):
    """A button that starts a new action, given here in its wire form, for the same actor.

    It is aimed at `point`, or with `aims`, at one that the user picks. A `lasting` one stays on
    offer while the actor does other things. `elsewhere` replaces `action` against new targets.
    """

    label: Phrase
    action: Annotated[dict[Dotted, Any], Meta(max_length=40)]
    point: Place | None = None
    aims: bool = False
    lasting: bool = False
    elsewhere: Annotated[dict[Dotted, Any], Meta(max_length=40)] | None = None
    # Whether it may be offered to someone who rolled blind: nothing in it tells how the roll went.
    blind: bool = False


FollowUps = Annotated[tuple[FollowUp, ...], Meta(max_length=8)]


class Refusal(Exception):
    """A request that cannot be met. Its phrase names the cause and the way out."""

    def __init__(self, code: str, /, *remedies: FollowUp, **slots: Slot) -> None:
        super().__init__(code, slots)
        self.code = code
        self.remedies = remedies
        self.phrase = Phrase(f"refusal.{code}", slots)
