"""How a sheet lists what lasts, the sleights that can be used, and the systems broken into."""

from collections.abc import Iterator
from typing import get_args

from ep_rules.bounds import Key, Name, Record
from ep_rules.expression import divide_up
from ep_rules.phrases import Phrase, named, say, signed, verbatim

from ..core.stress import DISORDER, MIND
from ..core.sustained import at_work
from ..model.character import Character, Network
from ..model.durations import MINUTE, TURN, calendar_time
from ..model.gear_items import Asset
from ..model.ongoing import IntruderStatus, Lasting
from ..psi.sleights import SLEIGHTS


class LastingRow(Record, frozen=True):
    key: Key
    label: Phrase
    time: Phrase | None


class SleightRow(Record, frozen=True):
    """`aimed` says whether it is used on the user's targets."""

    key: Key
    aimed: bool
    summary: Phrase


class IntrusionRow(Record, frozen=True):
    key: Key
    system: Name
    status: IntruderStatus


def label(entry: Lasting) -> Phrase:
    match entry.kind:
        case "favor" if entry.what in get_args(Network) and 1 <= entry.level <= 5:
            level = say(f"favor.level.{entry.level}")
            return say("lasting.favor", network=say(f"rep.{entry.what}"), level=level)
        case "derangement" | "disorder":
            severity = say(f"horror.severity.{max(1, min(DISORDER, entry.level))}")
            if not any(entry.what in names for names in MIND.derangements):
                return severity
            return named(severity, say(f"horror.madness.{entry.what}"))
        case "sleight" | "psi_effect" if entry.what in SLEIGHTS:
            name = say(f"psi.name.{entry.what}")
            if entry.kind == "psi_effect":
                return say("lasting.psi_effect", name=name)
            return named(name, entry.name) if entry.name else name
        case "integration":
            scope = say("sleeve.unused.all" if entry.what == "all" else "sleeve.unused.physical")
            return say("lasting.integration", scope=scope, penalty=-entry.level)
        case "backup":
            return say("lasting.backup", stress=entry.level, traumas=entry.traumas)
        case "psychosurgery":
            return named(say("skill.psychosurgery"), entry.name or "—")
        case "primed" | "fork":
            return say(f"lasting.{entry.kind}")
    return verbatim(entry.name or entry.what)


def _time(entry: Lasting) -> Phrase | None:
    if entry.kind in ("backup", "fork"):
        return say("lasting.ago", time=calendar_time(entry.age))
    if entry.left is None:
        return say("psi.duration.sustained") if entry.is_sustained else None
    if entry.counts_turns and entry.left < MINUTE:
        return say("lasting.turns", count=divide_up(entry.left, TURN))
    return say("lasting.left", time=calendar_time(entry.left))


def with_time(entry: Lasting) -> Phrase:
    time = _time(entry)
    return say("lasting.with_time", what=label(entry), time=time) if time else label(entry)


def lasting_rows(character: Character) -> Iterator[LastingRow]:
    for key, entry in at_work(character).items():
        if entry.kind != "past_morph":
            yield LastingRow(key, label(entry), _time(entry))


def sleight_rows(character: Character) -> Iterator[SleightRow]:
    for key, item in character.items.items():
        if isinstance(item, Asset) and (sleight := SLEIGHTS.get(item.model)):
            summary = say(
                "psi.summary",
                range=say(f"psi.range.{sleight.range}"),
                duration=say(f"psi.duration.{sleight.duration}"),
                strain=signed(sleight.strain),
            )
            yield SleightRow(key, sleight.skill is not None, summary)


def intrusion_rows(character: Character) -> Iterator[IntrusionRow]:
    for key, entry in character.intrusions.items():
        if not entry.ended:
            yield IntrusionRow(key, entry.system, entry.status)
