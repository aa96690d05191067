"""What an action has to tell: the one shape that every card and every preview is drawn from."""

from collections.abc import Iterable
from typing import Annotated, Literal

from msgspec import Meta

from .bounds import MOST_ACTORS, Dotted, Key, Number, Record
from .dice import Die
from .expression import MOST_DICE
from .phrases import FollowUps, Phrase, Who
from .places import Metres, Place

MOST_FACTS = 40

Tone = Literal["good", "bad", "plain"]


class Term(Record, frozen=True):
    """One number of a sum, with its reason. A dropped term is shown but not counted."""

    reason: Phrase
    value: Number
    dropped: bool = False


Terms = Annotated[tuple[Term, ...], Meta(max_length=600)]


def total(terms: tuple[Term, ...]) -> int:
    counted = 0
    for term in terms:
        if not term.dropped:
            counted += term.value
    return counted


def nonzero(terms: Iterable[Term]) -> tuple[Term, ...]:
    """Those that are worth showing."""
    return tuple([term for term in terms if term.value])


class Step(Record, frozen=True):
    """A piece of working: a sum, whose first term is the base, then what came of it.

    Where dice are read one by one, `counts_from` is the lowest face that counts.
    """

    terms: Terms = ()
    sum: Term | None = None
    label: Phrase | None = None
    result: Phrase | None = None
    dice: Annotated[tuple[Die, ...], Meta(max_length=2 * MOST_DICE)] = ()
    counts_from: Number | None = None


Steps = Annotated[tuple[Step, ...], Meta(max_length=5 * MOST_ACTORS)]


class Fact(Record, frozen=True):
    """A short label beside a verdict. Players never see an NPC's `private` ones."""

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
    """One actor's share of an action. Players do not see an NPC's steps.

    An `awaited` part is a question: it has no effects until one of its offers is taken. A pool
    of dice has a `tally` where a d100 has its `roll`.
    """

    key: Key
    who: Who
    verdict: Phrase
    tone: Tone = "plain"
    roll: Annotated[int, Meta(ge=0, le=99)] | None = None
    facts: Annotated[tuple[Fact, ...], Meta(max_length=MOST_FACTS)] = ()
    steps: Steps = ()
    offers: Annotated[tuple[Offer, ...], Meta(max_length=5 * MOST_ACTORS)] = ()
    awaited: bool = False
    follow_ups: FollowUps = ()
    tally: Number | None = None


class Mark(Record, frozen=True):
    """A shape for the map, as decoration only: a circle, or with an `angle`, a cone."""

    centre: Place
    radius: Metres
    tone: Tone = "bad"
    direction: Annotated[float, Meta(ge=-360, le=360)] = 0
    angle: Annotated[float, Meta(ge=0, le=360)] | None = None


Percent = Annotated[int, Meta(ge=0, le=100)]


class Series(Record, frozen=True):
    label: Phrase
    percents: Annotated[tuple[Percent, ...], Meta(max_length=8)]
    chosen: bool = False


class Chart(Record, frozen=True):
    """Chances side by side: each row has one for each column."""

    title: Phrase
    columns: Annotated[tuple[Phrase, ...], Meta(max_length=8)]
    rows: Annotated[tuple[Series, ...], Meta(max_length=12)]


class Report(Record, frozen=True):
    """`headlines` and `steps` concern the whole action. `visibility.py` says what players read.

    An `overt` action is told to them even if whoever did it is hidden. A `brief` card folds its
    working; a `terse` one gives each part a single line. `notes` name the rules used that are our
    own assumptions.
    """

    title: Phrase
    parts: Annotated[tuple[Part, ...], Meta(max_length=2 * MOST_ACTORS)]
    headlines: Annotated[tuple[Phrase, ...], Meta(max_length=MOST_ACTORS)] = ()
    steps: Steps = ()
    marks: Annotated[tuple[Mark, ...], Meta(max_length=8)] = ()
    charts: Annotated[tuple[Chart, ...], Meta(max_length=4)] = ()
    overt: bool = False
    brief: bool = False
    terse: bool = False
    notes: Annotated[tuple[Phrase, ...], Meta(max_length=20)] = ()
