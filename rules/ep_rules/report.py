"""What an action has to tell: the one shape that every card and every preview is drawn from."""

from typing import Annotated, Literal

from msgspec import Meta

from .bounds import MOST_ACTORS, Dotted, Key, Number, Record
from .dice import Die
from .expression import MOST_DICE
from .phrases import Phrase, Who

Tone = Literal["good", "bad", "plain"]


class Term(Record, frozen=True):
    """One number of a sum, with its reason. A dropped term is shown but not counted."""

    reason: Phrase
    value: Number
    dropped: bool = False


Terms = Annotated[tuple[Term, ...], Meta(max_length=600)]


def total(terms: tuple[Term, ...]) -> int:
    return sum(term.value for term in terms if not term.dropped)


class Step(Record, frozen=True):
    """A piece of working: a sum, whose first term is the base, then what came of it."""

    terms: Terms = ()
    sum: Term | None = None
    label: Phrase | None = None
    result: Phrase | None = None
    dice: Annotated[tuple[Die, ...], Meta(max_length=MOST_DICE)] = ()


Steps = Annotated[tuple[Step, ...], Meta(max_length=40)]


class Fact(Record, frozen=True):
    """A short label beside a verdict. Players do not see an NPC's `private` ones."""

    phrase: Phrase
    tone: Tone = "plain"
    private: bool = False


class Offer(Record, frozen=True):
    """A button on the card. Taking it runs the action again with `choice` as `slot`'s answer."""

    slot: Dotted
    choice: Key
    label: Phrase
    consequence: Phrase


class Part(Record, frozen=True):
    """One actor's share of an action. Players do not see an NPC's steps."""

    key: Key
    who: Who
    verdict: Phrase
    tone: Tone = "plain"
    roll: Annotated[int, Meta(ge=0, le=99)] | None = None
    facts: Annotated[tuple[Fact, ...], Meta(max_length=40)] = ()
    steps: Steps = ()
    offers: Annotated[tuple[Offer, ...], Meta(max_length=40)] = ()


class Report(Record, frozen=True):
    """`headlines` and `steps` concern the whole action, and everyone who gets the card sees them.

    A headline that names a hidden token is the exception: players do not get it.
    """

    title: Phrase
    parts: Annotated[tuple[Part, ...], Meta(max_length=2 * MOST_ACTORS)]
    headlines: Annotated[tuple[Phrase, ...], Meta(max_length=MOST_ACTORS)] = ()
    steps: Steps = ()
