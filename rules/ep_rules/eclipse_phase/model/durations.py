"""Lengths of time in seconds, the base class of timed entries, and durations in words."""

from typing import Annotated

from msgspec import Meta

from ep_rules.bounds import Record
from ep_rules.phrases import Phrase, say

TURN = 3  # EP-TURN-1
MINUTE = 60
HOUR = 60 * MINUTE
WORKING_DAY = 8 * HOUR  # EP-TEST-15
DAY = 24 * HOUR
WEEK = 7 * DAY
MONTH = 30 * DAY
TURNS_A_MINUTE = MINUTE // TURN
LONGEST = 10**9

Seconds = Annotated[int, Meta(ge=0, le=LONGEST)]


class Timed(Record, frozen=True, kw_only=True):
    """An entry that lasts until its time runs out, or until it is `ended`."""

    ended: bool = False

    @property
    def left(self) -> int | None:
        """The time remaining, or None if the entry has no time limit."""
        raise NotImplementedError

    @property
    def lapsed(self) -> bool:
        """Whether the entry is over, because it was ended or its time has run out."""
        return self.ended or (self.left is not None and self.left <= 0)


def work_time(seconds: int) -> Phrase:
    """Put a task's duration into words. A day of work is 8 hours (EP-TEST-15)."""
    days, rest = divmod(seconds, WORKING_DAY)
    return _duration_phrase([say("time.days", count=days)] if days else [], rest)


def calendar_time(seconds: int) -> Phrase:
    """Put a duration into words, with days of 24 hours."""
    days, rest = divmod(seconds, DAY)
    return _duration_phrase([say("clock.days", count=days)] if days else [], rest)


def _duration_phrase(days: list[Phrase], seconds: int) -> Phrase:
    units = {"hours": seconds // HOUR, "minutes": seconds // MINUTE % 60, "seconds": seconds % 60}
    pieces = days + [say(f"time.{unit}", count=count) for unit, count in units.items() if count]
    duration, *rest = pieces or [say("time.minutes", count=0)]
    for more in rest:
        duration = say("time.and", first=duration, second=more)
    return duration
