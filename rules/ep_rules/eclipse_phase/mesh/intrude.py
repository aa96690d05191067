"""Breaking into a system, quietly or by brute force (EP-MESH-1, 2, 5 and 8)."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from ep_rules.action import ActionContext, Resolution
from ep_rules.bounds import Key, Name
from ep_rules.dice import Dice
from ep_rules.odds import percent
from ep_rules.phrases import Phrase, Refusal, named, say
from ep_rules.report import Report, Term

from ..cards.attempt import Attempt, Task, oppose, sole_actor
from ..cards.part_builder import PartBuilder, build_resolution
from ..cards.rolls import TargetWithMoxie, rank_by_success, with_margin
from ..core.checks import Check, TargetNumber, success_chance, variable_outcome
from ..model.character import character_of
from ..model.ongoing import Account, IntruderStatus, Intrusion
from ..model.tables import Rating
from .intrusion import ACCOUNTS, CYBERBRAIN, unnoticed
from .monitor import monitor_of

# The intruder and the monitor roll again while both fail, but at most this many times.
MOST_PHASES = 20


class Intrude(Attempt, frozen=True, tag="ep.intrude"):
    """The actor breaks into an `account` on a named `system`, quietly or by `brute` force.

    `quality` is the gear's modifier, and `skill` replaces Infosec. The system's defender is the one
    target, or else has the Infosec `monitor`, where 0 means that there is none.
    """

    system: Name
    account: Account = "user"
    brute: bool = False
    cyberbrain: bool = False
    quality: Annotated[int, Meta(ge=-30, le=30)] = 0
    monitor: Rating = 0
    skill: Key | None = None

    def resolve(self, context: ActionContext, dice: Dice) -> Resolution:
        task, monitor = self._firewall(context), monitor_of(context, self.system, self.monitor)
        own = PartBuilder(context, dice, "actor0", context.actors[0])
        check = own.roll("roll", say("mesh.firewall"), task.roll_target)
        status = None if not check.success else "locked" if self.brute else unnoticed(check)
        builders, phrase = [own], say("mesh.kept_out")
        if status and monitor:
            builders.append(monitor_part := monitor.part_builder(context, dice))
            status = self._evade_monitor(own, self._contest(context), monitor_part, monitor.target)
            phrase = say("mesh.thrown_out" if self.brute else "mesh.stalemate")
        if status:
            rating = max(1, monitor.target.base.value) if monitor else 0
            entry = Intrusion(self.system.strip(), status, self.account, self.cyberbrain, rating)
            own.add_entry("intrusions", "intrusion", entry, leaving_out=("wins", "ended"))
            phrase = say("mesh.inside", status=say(f"mesh.status.{status}"))
            own.add_fact(say(f"mesh.meaning.{status}"))
        own.set_main_roll(check, phrase, "good" if status in ("hidden", "covert") else "bad")
        task.report_time(own, check)
        return build_resolution(self._title, builders)

    def forecast(self, context: ActionContext) -> Report:
        task, monitor = self._firewall(context), monitor_of(context, self.system, self.monitor)
        facts = [say("mesh.meaning.locked")] * self.brute
        facts.append(say("mesh.monitored" if monitor else "mesh.unmonitored"))
        if monitor and not self.brute and context.settings.odds == "full":
            mine = success_chance(self._contest(context).target.value)
            theirs = success_chance(monitor.target.value)
            unseen = mine * (1 - theirs) / (1 - (1 - mine) * (1 - theirs))
            facts.append(say("mesh.unseen_chance", percent=percent(unseen)))
        return Report(self._title, (task.preview(context, *facts),))

    @property
    def _title(self) -> Phrase:
        kind = say("mesh.brute" if self.brute else "mesh.intrusion")
        return named(kind, self.system)

    @property
    def _gear(self) -> tuple[Term, Term]:
        brain = Term(say("mesh.cyberbrain"), CYBERBRAIN * self.cyberbrain)
        return Term(say("mesh.quality"), self.quality), brain

    def _firewall(self, context: ActionContext) -> Task:
        """Prepare the test to get past the firewall (EP-MESH-1)."""
        if not (name := self.system.strip().casefold()):
            raise Refusal("name_the_system")
        actor = sole_actor(context)
        inside = character_of(actor).intrusions.values()
        if any(not each.ended and each.system.casefold() == name for each in inside):
            raise Refusal("already_inside", who=actor.who, system=self.system)
        account = 0 if self.cyberbrain else ACCOUNTS[self.account]
        return self.task(
            context,
            self.skill or "infosec",
            Term(say(f"mesh.account.{self.account}"), account),
            Term(say("mesh.brute"), 30 * self.brute),
            *self._gear,
            minutes=1 if self.brute else 10,
        )

    def _contest(self, context: ActionContext) -> TargetWithMoxie:
        """Return the target number against the monitor.

        The modifiers for the account and for time, and any Moxie, apply only to the firewall.
        """
        declared = replace(self.circumstances, timeframe_min=0, extra_min=0, rush=0)
        plain = Attempt(circumstances=declared)
        return plain.task(context, self.skill or "infosec", *self._gear).roll_target

    def _evade_monitor(
        self,
        own: PartBuilder,
        roll_target: TargetWithMoxie,
        monitor_part: PartBuilder,
        against: TargetNumber,
    ) -> IntruderStatus | None:
        """Roll against the monitor. Returns the intruder's status, or None if kept out."""
        if self.brute:
            _, theirs, won = oppose(
                "duel0", say("mesh.duel"), own, roll_target, monitor_part, against
            )
            monitor_part.set_main_roll(theirs)
            return "locked" if won == "a" else None
        for phase in range(MOST_PHASES):
            label = say("mesh.duel_phase", number=phase + 1) if phase else say("mesh.duel")
            mine = own.roll(f"duel{phase}", label, roll_target, outcome=_monitor_test_outcome)
            theirs = monitor_part.roll(
                f"duel{phase}", label, TargetWithMoxie(against), rank=rank_by_success
            )
            if (outcome := variable_outcome(mine, theirs)) != "neither":
                monitor_part.set_main_roll(theirs)
                if outcome == "b":
                    monitor_part.add_fact(say("mesh.may_shut_out"), "bad")
                    return "locked"
                return unnoticed(mine) if outcome == "a" else "spotted"
        return None


def _monitor_test_outcome(check: Check) -> Phrase:
    """Label a Moxie offer on this roll, to tell it from one on the firewall's roll."""
    return named(say("mesh.duel"), with_margin(check))
