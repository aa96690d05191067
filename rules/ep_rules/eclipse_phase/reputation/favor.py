"""Calling in a favour (EP-REP-2 to 5)."""

from typing import Annotated, Literal

from msgspec import Meta

from ep_rules.action import ActionContext, Resolution
from ep_rules.bounds import Key
from ep_rules.dice import Dice
from ep_rules.phrases import Phrase, Refusal, say
from ep_rules.report import Report, Term

from ..cards.attempt import Attempt, Task, sole_actor
from ..cards.part_builder import PartBuilder, build_resolution
from ..cards.rolls import verdict
from ..model.character import HIGHEST_REP, Network, character_of
from ..model.durations import calendar_time
from ..model.ongoing import Ongoing
from .levels import FAVORS, networking, rep_level, spent_levels

Fallback = Literal["refuse", "higher", "burn"]


class SeekFavor(Attempt, frozen=True, tag="ep.favor"):
    """The actor asks a `network` for a favour of this `level` (EP-REP-2 to 5).

    If that level is already used, `if_used` says whether to refuse, use a higher level or burn rep.
    A favour `paid` in credits uses no level, and `extra` is the cost levels overpaid. `burn` is rep
    given up for a bonus, and `discretion` a penalty taken for secrecy. With no `skill`, the
    network's own field of Networking is used.
    """

    network: Network
    level: Annotated[int, Meta(ge=1, le=5)] = 1
    skill: Key | None = None
    if_used: Fallback = "refuse"
    paid: bool = False
    extra: Annotated[int, Meta(ge=0, le=4)] = 0
    burn: Annotated[int, Meta(ge=0, le=30)] = 0
    discretion: Annotated[int, Meta(ge=0, le=60)] = 0

    def resolve(self, context: ActionContext, dice: Dice) -> Resolution:
        task, (level, price) = self._task(context), self._price(context)
        own = PartBuilder(context, dice, "actor0", context.actors[0])
        check = own.roll("roll", self._title, task.roll_target)
        own.set_main_roll(check, say("favor.granted" if check.success else "favor.denied"))
        task.report_time(own, check)
        if check.critical:
            own.add_fact(verdict(check))
        if check.success and level:
            spent = Ongoing("favor", self.network, level=level, duration=FAVORS[level].refresh)
            own.add_ongoing("favor", spent)
        if check.success:
            own.add_fact(self._cost(level, price), private=True)
        if burned := self.burn + price * check.success:
            own.add(("rep", self.network), -burned, HIGHEST_REP)
            left = own.character.rep.get(self.network, 0) - burned
            own.add_fact(say("favor.burned", points=burned, left=left), "bad", private=True)
        if self.discretion:
            own.add_fact(say("favor.discreet", penalty=-self.discretion), private=True)
        return build_resolution(self._title, [own])

    def forecast(self, context: ActionContext) -> Report:
        part = self._task(context).preview(context, self._cost(*self._price(context)))
        return Report(self._title, (part,))

    @property
    def _title(self) -> Phrase:
        level = say(f"favor.level.{self.level}")
        return say("lasting.favor", network=say(f"rep.{self.network}"), level=level)

    def _cost(self, level: int | None, price: int) -> Phrase:
        if level:
            return say("favor.spends", level=level, time=calendar_time(FAVORS[level].refresh))
        return say("favor.in_credits") if self.paid else say("favor.in_rep", points=price)

    def _price(self, context: ActionContext) -> tuple[int | None, int]:
        """Return what a success costs: the level that it uses, if any, and the rep it burns."""
        actor = context.actors[0]
        character = character_of(actor)
        spent = {} if self.paid else spent_levels(character, self.network)
        free = next((n for n in FAVORS if n >= self.level and n not in spent), None)
        burns = free != self.level and self.if_used == "burn"
        price = FAVORS[self.level].burn if burns else 0
        if free != self.level and not burns and not (free and self.if_used == "higher"):
            raise Refusal(
                "favor_used" if free else "favors_used",
                time=calendar_time(spent[self.level]),
                points=FAVORS[self.level].burn,
            )
        if (score := character.rep.get(self.network, 0)) < self.burn + price:
            raise Refusal("too_little_rep", who=actor.who, score=score, points=self.burn + price)
        return None if burns or self.paid else free, price

    def _task(self, context: ActionContext) -> Task:
        character = character_of(sole_actor(context))
        standing = rep_level(character.rep.get(self.network, 0))
        gap = say("favor.standing", rep=standing, favor=self.level)
        return self.task(
            context,
            self.skill or networking(character, self.network),
            Term(gap, 10 * (standing - self.level)),
            Term(say("favor.overpaid"), 10 * self.extra),
            Term(say("favor.burning"), self.burn),
            Term(say("favor.discretion"), -self.discretion),
            minutes=FAVORS[self.level].minutes,
        )
