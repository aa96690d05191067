"""The actions inside a system that has been broken into, and its defences (EP-MESH-3 to 8)."""

from typing import get_args

from ep_rules.action import ActionContext, Resolution
from ep_rules.bounds import Key
from ep_rules.dice import Dice
from ep_rules.effects import Add, Reset, Shift
from ep_rules.phrases import Phrase, Refusal, named, say
from ep_rules.report import Part, Report, Term

from ..cards.attempt import Attempt, Task, oppose, sole_actor
from ..cards.part_builder import PartBuilder, build_resolution
from ..core.checks import Check, Side
from ..model.character import character_of
from ..model.ongoing import Intrusion
from ..model.tables import Rating
from .intrusion import (
    ACCOUNTS,
    CYBERBRAIN,
    LADDER,
    SUBVERSIONS,
    WINS_TO_CRASH,
    Active,
    Operation,
    Passive,
    status_modifier,
)
from .monitor import Monitor, monitor_of

_UNROLLED = ("allowed", "leave", "reduce", "trace", "counter", "reboot", "cut_wireless")
_COUNTERMEASURES = (*get_args(Passive), *get_args(Active))


class Hack(Attempt, frozen=True, tag="ep.hack"):
    """An `operation` within an `intrusion`, which is a key of the actor's `intrusions`.

    The actor is always the intruder, even when the GM has the system strike back. The system's
    defender is the one target, or else has the Infosec `monitor`, or else is the one met while
    breaking in. `skill` replaces Infosec.
    """

    intrusion: Key
    operation: Operation = "access"
    monitor: Rating | None = None
    skill: Key | None = None

    def needs_gm(self) -> bool:
        return self.operation in _COUNTERMEASURES or self.monitor is not None

    def resolve(self, context: ActionContext, dice: Dice) -> Resolution:
        before, operation = self._intrusion_entry(context), self.operation
        own, name = PartBuilder(context, dice, "actor0", context.actors[0]), self._name
        builders, status = [own], self._status_at_apply(own, before)
        if operation in _UNROLLED:
            if operation == "reduce":
                self._shift(own, "account", tuple(ACCOUNTS), -1)
            ended = operation in ("leave", "reboot", "cut_wireless")
            own.verdict = say(f"mesh.done.{operation}")
            own.tone = "bad" if operation in _COUNTERMEASURES else "plain"
            now = status
        else:
            task, monitor = self._task(context, before), self._opponent(context, before)
            if monitor:
                builders.append(monitor_part := monitor.part_builder(context, dice))
                check, theirs, won = oppose(
                    "roll", name, own, task.roll_target, monitor_part, monitor.target
                )
                monitor_part.set_main_roll(theirs)
            else:
                check = own.roll("roll", name, task.roll_target)
                won = "a" if check.success else "b"
            phrase, good = self._outcome(before, check, won)
            own.set_main_roll(check, phrase, "good" if good else "bad")
            task.report_time(own, check)
            self._count_wins(own, gained=phrase.key == "mesh.wins", good=good)
            now = self._move_status(own, status, check, good=good)
            ended = phrase.key == "mesh.thrown_out"
        if ended:
            own.set(("intrusions", self.intrusion, "ended"), True, in_entry=True)
        else:
            words = "mesh.still" if now == status else "mesh.now"
            own.add_fact(say(words, status=say(f"mesh.status.{now}")))
            if now != status:
                own.add_fact(say(f"mesh.meaning.{now}"))
        return build_resolution(self._title(before), builders)

    def forecast(self, context: ActionContext) -> Report:
        inside = self._intrusion_entry(context)
        if self.operation in _UNROLLED:
            part = Part("actor0", context.actors[0].who, say(f"mesh.done.{self.operation}"))
        else:
            monitor = self._opponent(context, inside)
            facts = [say("mesh.needs_excellent")] * (self.operation == "upgrade")
            facts += [say("mesh.opposed")] * bool(monitor)
            against = monitor.target if monitor else None
            part = self._task(context, inside).preview(context, *facts, against=against)
        return Report(self._title(inside), (part,))

    @property
    def _name(self) -> Phrase:
        return say(f"mesh.operation.{self.operation}")

    def _title(self, inside: Intrusion) -> Phrase:
        return named(inside.system, self._name)

    def _intrusion_entry(self, context: ActionContext) -> Intrusion:
        """Return the intrusion, or refuse an operation that its status does not allow."""
        operation = self.operation
        actor = sole_actor(context, able=operation == "allowed" or operation not in _UNROLLED)
        inside = character_of(actor).intrusions.get(self.intrusion)
        if inside is None or inside.ended:
            raise Refusal("not_inside", who=actor.who)
        status = inside.status
        if status == "locked" and operation in ("upgrade", "wipe", "hunt"):
            raise Refusal("locked", who=actor.who)
        if status == "hidden" and operation == "upgrade":
            raise Refusal("already_hidden", who=actor.who)
        if operation in get_args(Active) and status != "locked":
            raise Refusal("no_active_alert")
        if operation in get_args(Passive) and status in ("hidden", "covert"):
            raise Refusal("no_alert")
        if operation == "reduce" and inside.account == "user":
            raise Refusal("lowest_account")
        return inside

    def _opponent(self, context: ActionContext, inside: Intrusion) -> Monitor | None:
        """Return the monitor that opposes this operation, or None if it is unopposed."""
        operation = self.operation
        needed = operation in ("hunt", "lockout", *WINS_TO_CRASH)
        spotted = operation == "upgrade" and inside.status == "spotted"
        if not (needed or spotted or operation == "wipe"):
            return None
        rating = inside.monitor if self.monitor is None else self.monitor
        monitor = monitor_of(context, inside.system, rating)
        if needed and monitor is None:
            raise Refusal("no_monitor")
        return monitor

    def _task(self, context: ActionContext, inside: Intrusion) -> Task:
        """Prepare the Infosec test.

        The book's −10 for a new login and −20 for a lockout are not added: they are the penalties
        of the intruder's status.
        """
        subverting = self.operation in (*SUBVERSIONS, *WINS_TO_CRASH)
        return self.task(
            context,
            self.skill or "infosec",
            Term(self._name, SUBVERSIONS.get(self.operation, 0)),
            status_modifier(inside.status, subverting=subverting),
            Term(say("mesh.cyberbrain"), CYBERBRAIN * (inside.cyberbrain and subverting)),
        )

    def _count_wins(self, own: PartBuilder, *, gained: bool, good: bool) -> None:
        """Count a win towards a crash. A crash, or a failure of the intruder's, resets it."""
        path, operation = ("intrusions", self.intrusion, "wins"), self.operation
        if gained:
            own.effects.append(Add(own.key, own.actor.who, path, 1, in_entry=True))
        elif operation in WINS_TO_CRASH or not (good or operation in _COUNTERMEASURES):
            own.effects.append(Reset(own.key, own.actor.who, path, in_entry=True))

    def _status_at_apply(self, own: PartBuilder, inside: Intrusion) -> str:
        """Return the status now, which may have changed while the card waited."""
        return own.at_apply.intrusions.get(self.intrusion, inside).status

    def _move_status(self, own: PartBuilder, status: str, check: Check, *, good: bool) -> str:
        """Raise or lower the intruder's status after a roll, and return it (EP-MESH-4)."""
        if (check.critical and not check.success) or (self.operation == "hunt" and not good):
            own.set(("intrusions", self.intrusion, "status"), "locked", in_entry=True)
            return "locked"
        by = -1 if self.operation == "upgrade" and good else int(check.severe)
        return self._shift(own, "status", LADDER, by).of(status) if by else status

    def _shift(self, own: PartBuilder, field: str, ladder: tuple[str, ...], by: int) -> Shift:
        path = ("intrusions", self.intrusion, field)
        own.effects.append(shift := Shift(own.key, own.actor.who, path, ladder, by, in_entry=True))
        return shift

    def _outcome(self, inside: Intrusion, check: Check, won: Side | None) -> tuple[Phrase, bool]:
        """Return the verdict, and whether it is good for the intruder."""
        operation = self.operation
        if operation in _COUNTERMEASURES:
            if won != "b":
                return say("mesh.holds"), True
            return say("mesh.found" if operation == "hunt" else "mesh.thrown_out"), False
        if won != "a" or (operation == "upgrade" and not check.excellent):
            return say("mesh.fails"), False
        if operation not in WINS_TO_CRASH:
            return say("mesh.works"), True
        wins, needed = inside.wins + 1, WINS_TO_CRASH[operation]
        if wins < needed:
            return say("mesh.wins", wins=wins, needed=needed), True
        return say("mesh.crashed"), True
