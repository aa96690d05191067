"""Calling on a reputation for goods or a service (ML-REP-1 to 10)."""

from ep_rules.action import ActionContext
from ep_rules.bounds import MOST_POINTS, Key, Name
from ep_rules.effects import Add
from ep_rules.phrases import Refusal, say, verbatim
from ep_rules.report import Fact, Step, Term, total

from ..checks import Verdict
from ..names import skill_name, titled
from ..reputation import MOST_CREDITS, Purchase, acquisition_cost, reputation_loss
from .attempt import Attempt, AttemptPlan, Consequences
from .roles import character, sole_actor
from .team import build_team


class Acquire(Attempt, frozen=True, tag="ml.acquire"):
    """The actor uses a `reputation` to obtain a `thing` (ML-REP-1 to 10).

    `wait` is the GM's text for how long it takes to arrive after a pass of quality 1 or more.
    """

    reputation: Key
    purchase: Purchase = Purchase()
    thing: Name = ""
    wait: Name = ""

    def needs_gm(self) -> bool:
        return super().needs_gm() or self.purchase.override is not None or bool(self.wait)

    def plan(self, context: ActionContext) -> AttemptPlan:
        buyer = sole_actor(context)
        sheet = character(buyer)
        if (network := sheet.reputations.get(self.reputation)) is None:
            raise Refusal("ml.not_on_sheet", who=buyer.who)
        terms = self.purchase.terms(sheet.credits)
        name = verbatim(self.thing) if self.thing else skill_name(network.name)
        again = Fact(say("ml.rep.attempt", attempt=sheet.attempts + 1), "bad")
        passed, failed = (
            reputation_loss(total(terms), passed=outcome, attempt=sheet.attempts + 1)
            for outcome in (True, False)
        )
        return AttemptPlan(
            titled("ml.rep.acquisition", name),
            build_team(context, self.draw, network),
            total(terms),
            ("ML-REP-9", "ML-REP-10"),
            (Step(terms, Term(say("ml.difficulty"), total(terms))),),
            (again,) if sheet.attempts else (),
            (Fact(say("ml.rep.risk", passed=passed, failed=failed)),),
        )

    def consequences(self, context: ActionContext, verdict: Verdict) -> Consequences:
        buyer = sole_actor(context)
        sheet, who = character(buyer), buyer.who
        network = sheet.reputations[self.reputation]
        level = character(buyer.at_apply).reputations.get(self.reputation, network).intermediate
        due = acquisition_cost(verdict, attempt=sheet.attempts + 1, intermediate=level)
        consequences = Consequences(effects=[Add("actor0", who, ("attempts",), 1, certain=True)])
        if spent := self.purchase.credits_spent:
            cost = say("ml.rep.credits")
            consequences.effects.append(
                Add("actor0", who, ("credits",), -spent, MOST_CREDITS, cost)
            )
        if due.loss:
            path = ("reputations", self.reputation, "intermediate")
            loss = Add("actor0", who, path, -due.loss, floor=-MOST_POINTS, in_entry=True)
            consequences.effects.append(loss)
        if due.wait:
            own = due.wait == "gm" and self.wait
            wait = verbatim(self.wait) if own else say(f"ml.rep.waits.{due.wait}")
            consequences.facts.append(Fact(say("ml.rep.obtained", wait=wait), "good"))
        lost = say("ml.rep.loss", loss=due.loss, left=due.intermediate)
        consequences.facts.append(Fact(lost, "bad" if due.loss else "plain", private=True))
        if due.overdrawn:
            consequences.facts.append(Fact(say("ml.rep.overdrawn"), "bad", private=True))
        return consequences
