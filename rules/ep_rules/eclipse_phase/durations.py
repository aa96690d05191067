"""Lengths of time, in seconds, and how a card tells them."""

from typing import Annotated

from msgspec import Meta

from ..phrases import Phrase, say

TURN = 3  # EP-TURN-1
MINUTE = 60
HOUR = 60 * MINUTE
WORKING_DAY = 8 * HOUR  # EP-TEST-15
DAY = 24 * HOUR
WEEK = 7 * DAY
MONTH = 30 * DAY
LONGEST = 10**9

Seconds = Annotated[int, Meta(ge=0, le=LONGEST)]


def work_time(seconds: int) -> Phrase:
    days, rest = divmod(seconds, WORKING_DAY)
    return _told([say("time.days", count=days)] if days else [], rest)


def calendar_time(seconds: int) -> Phrase:
    days, rest = divmod(seconds, DAY)
    return _told([say("clock.days", count=days)] if days else [], rest)


def _told(days: list[Phrase], seconds: int) -> Phrase:
    units = {"hours": seconds // HOUR, "minutes": seconds // MINUTE % 60, "seconds": seconds % 60}
    told = days + [say(f"time.{unit}", count=count) for unit, count in units.items() if count]
    duration, *rest = told or [say("time.minutes", count=0)]
    for more in rest:
        duration = say("time.and", first=duration, second=more)
    return duration
