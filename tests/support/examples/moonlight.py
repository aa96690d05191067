"""Projet Moonlight's worked examples. Each op calls the functions that the actions call."""

from typing import Annotated, Any, Literal

from msgspec import Meta, field
from msgspec.structs import asdict

from ep_rules.bounds import Record
from ep_rules.moonlight import checks, conditions, conflicts, reputation, special_actions
from ep_rules.moonlight.challenges import ChallengeSheet, Stage
from ep_rules.moonlight.pool import Activation, build_pool
from ep_rules.moonlight.tables import tables
from ep_rules.moonlight_settings import MoonlightSettings
from ep_rules.phrases import Refusal, Who, verbatim
from ep_rules.report import Term

from .compare import differences, read
from .supplied import ExampleFailed

Count = Annotated[int, Meta(ge=0)]


def needed(difficulty):
    """A rung and its number are interchangeable."""
    if isinstance(difficulty, list):
        return [needed(each) for each in difficulty]
    if not isinstance(difficulty, str):
        return difficulty
    if (found := checks.rung(difficulty)) is None:
        raise ExampleFailed(f"Unknown difficulty {difficulty!r}.")
    return found


def told(verdict):
    return {key: getattr(verdict, key) for key in ("successes", "passed", "quality", "narrow")}


def term(value):
    return Term(verbatim(""), value)


class Op(Record, frozen=True, kw_only=True):
    settings: MoonlightSettings = MoonlightSettings()

    def unchanged(self):
        """What a case may expect beside a refusal."""
        return {}


class OneTest(Op, frozen=True):
    difficulty: Count | str = 0
    dice: tuple[Annotated[int, Meta(ge=1)], ...] | None = None
    successes: Count | None = None
    successes_each: tuple[Count, ...] | None = None

    def run(self):
        if [self.dice, self.successes, self.successes_each].count(None) < 2:
            raise ExampleFailed("Give only one of dice, successes and successes_each.")
        each = self.successes_each or [self.successes or 0]
        if self.dice is not None:
            if max(self.dice, default=0) > self.settings.die_sides:
                raise ExampleFailed(f"A d{self.settings.die_sides} cannot roll {max(self.dice)}.")
            each = [checks.count_successes(self.dice, self.settings)]
        return told(checks.judge(each, needed(self.difficulty)))


class Trait(Record, frozen=True):
    level: Count = 0
    used_this_scene: bool = False
    gm_approves: bool = False

    def activated(self):
        return Activation("", self.level, self.used_this_scene, self.gm_approves)


class Pool(Op, frozen=True):
    skill: Count = 0
    helpful: tuple[Trait, ...] = ()
    hindering: tuple[Trait, ...] = ()
    penalties: tuple[Count, ...] = ()
    helpers: Count = 0
    bonus_dice: Count = 0
    modifier: int = 0
    karma: Count = 0

    def unchanged(self):
        return {"karma_after": self.karma}

    def run(self):
        pool = build_pool(
            self.settings,
            term(self.skill),
            helpful=[trait.activated() for trait in self.helpful],
            hindering=[trait.activated() for trait in self.hindering],
            helpers=self.helpers,
            extras=[term(self.bonus_dice), term(self.modifier)],
            penalties=[term(-penalty) for penalty in self.penalties],
            karma=self.karma,
        )
        return {"pool": pool.size, "karma_after": self.karma - pool.karma_paid + pool.karma_earned}


class Opposed(Op, frozen=True):
    a: Count = 0
    b: Count = 0

    def run(self):
        return dict(zip(("winner", "quality"), checks.oppose(self.a, self.b), strict=True))


class OnTrack(Op, frozen=True, kw_only=True):
    track: str
    condition: str
    n: Count = 0

    @property
    def row(self):
        if row := tables(self.settings).conditions.get(f"{self.track}-{self.condition}"):
            return row
        raise ExampleFailed(f"The track {self.track!r} has no condition {self.condition!r}.")


class Condition(OnTrack, frozen=True, kw_only=True):
    aggravated: bool = False

    def run(self):
        held = conditions.StoredCondition(1 + self.aggravated, max(1, self.n))
        now = conditions.active_condition(self.row, held)
        figures = {"name": now.name, "penalty": now.penalty, "recovery": now.recovery}
        return figures | {"skills": sorted(now.skills)}


class ConditionEvents(OnTrack, frozen=True, kw_only=True):
    events: tuple[Literal["inflict", "recovery_failed", "recovery_passed"], ...] = ()

    def run(self):
        row, held, result = self.row, conditions.StoredCondition(), {"states": []}
        for event in self.events:
            try:
                if event == "inflict":
                    held = conditions.inflict(held, max(1, self.n))
                else:
                    conditions.recovery_difficulty(row, held)
                    held = conditions.recover(held, passed=event == "recovery_passed")
            except Refusal as refusal:
                result["refused"] = refusal.code
            result["states"].append(
                conditions.active_condition(row, held).name if held.stage else None
            )
        return result


class ChallengeStep(Record, frozen=True):
    kind: Stage
    difficulty: Count | str = 0
    passed: bool = False


class Challenge(Op, frozen=True):
    required: Annotated[int, Meta(ge=1)] = ChallengeSheet().required
    steps: tuple[ChallengeStep, ...] = ()

    def run(self):
        sheet, result = ChallengeSheet(required=self.required), {"bonus_dice_per_primary": []}
        try:
            for step in self.steps:
                if step.kind == "primary":
                    result["bonus_dice_per_primary"].append(sheet.dice_for(step.kind))
                sheet = sheet.after(step.kind, needed(step.difficulty), step.passed)
        except Refusal as refusal:
            result["refused"] = refusal.code
        return result | {key: getattr(sheet, key) for key in ("advances", "accidents", "status")}


class Reserve(Op, frozen=True):
    primary_score: Count = 0
    successes: Count = 0

    def run(self):
        return {"reserve": conflicts.reserve(self.primary_score, self.successes)}


class Exchange(Opposed, frozen=True):
    reserve_a: Count = 0
    reserve_b: Count = 0
    extra_damage: int = 0

    def run(self):
        before = {"a": self.reserve_a, "b": self.reserve_b}
        clash = conflicts.resolve_exchange(before, self.a, self.b, self.extra_damage)
        return {f"reserve_{side}": left for side, left in clash.reserves.items()} | {
            "out": clash.out
        }


class Price(Op, frozen=True):
    prices: tuple[Count, ...] = ()

    def run(self):
        return {"rungs": [reputation.price_rung(price) for price in self.prices]}


class Reputation(Op, frozen=True):
    economy: str = "new"
    price: int = 0
    rarity: str = "common"
    blueprints: bool = False
    points_bought: int = 0
    credits: Count = 0
    attempt: Annotated[int, Meta(ge=1)] = 1
    intermediate: int = 0
    successes: Count = 0

    def unchanged(self):
        return {"credits_spent": 0, "loss": 0, "intermediate_after": self.intermediate}

    def run(self):
        asked = {k: v for k, v in asdict(self).items() if k in asdict(reputation.Purchase())}
        purchase = read(asked, reputation.Purchase, "input")
        difficulty = sum(each.value for each in purchase.terms(self.credits))
        verdict = checks.judge([self.successes], difficulty)
        bill = reputation.acquisition_cost(
            verdict, attempt=self.attempt, intermediate=self.intermediate
        )
        return told(verdict) | {
            "difficulty": difficulty,
            "credits_spent": purchase.credits_spent,
            "loss": bill.loss,
            "wait": bill.wait,
            "intermediate_after": bill.intermediate,
            "alert_gm": bill.overdrawn,
        }


class Concealment(Op, frozen=True):
    action: str | None = None
    successes: Count = 0

    def run(self):
        row = special_actions.listed("intrusion", self.action, self.settings)
        verdict = checks.judge(
            [self.successes], special_actions.special_difficulty("intrusion", row)
        )
        return {"difficulty": verdict.difficulty, "noticed": special_actions.is_noticed(verdict)}


class Psi(Op, frozen=True):
    effect: str | None = None
    willing: bool = False
    biological_brain: bool = False
    is_async: bool = field(default=True, name="async")

    def run(self):
        who = Who("someone", "")
        special_actions.require_psi(
            who, is_async=self.is_async, biological_brain=self.biological_brain
        )
        row = special_actions.listed("psi", self.effect, self.settings)
        return {"difficulty": special_actions.special_difficulty("psi", row, willing=self.willing)}


OPS = {
    "test": OneTest,
    "pool": Pool,
    "opposed": Opposed,
    "condition": Condition,
    "condition_events": ConditionEvents,
    "challenge": Challenge,
    "reserve": Reserve,
    "exchange": Exchange,
    "price": Price,
    "reputation": Reputation,
    "concealment": Concealment,
    "psi": Psi,
}


class Case(Record, frozen=True, kw_only=True):
    id: str | int = ""
    op: str
    note: str = ""
    rules: tuple[str, ...] = ()
    assumed: bool = False
    input: dict[str, Any] = {}
    expected: dict[str, Any]


def check_case(written):
    case = read(written, Case, "the case")
    if case.op not in OPS:
        raise ExampleFailed(f"Unknown op {case.op!r}; the ops are {', '.join(OPS)}.")
    if not case.expected:
        raise ExampleFailed("The case expects nothing.")
    op, expected = read(case.input, OPS[case.op], "input"), dict(case.expected)
    try:
        result = op.run()
    except Refusal as refusal:
        result = op.unchanged() | {"refused": refusal.code}
    if "refused" in expected:
        # Its value is a label for the reason, and not the wording.
        expected["refused"], result["refused"] = bool(expected["refused"]), "refused" in result
    for key in expected.keys() & {"difficulty", "recovery", "rungs"}:
        expected[key] = needed(expected[key])
    if isinstance(expected.get("skills"), list):
        expected["skills"] = sorted(expected["skills"], key=str)
    if found := list(differences(expected, result)):
        raise ExampleFailed(f"{'; '.join(found)}.")
