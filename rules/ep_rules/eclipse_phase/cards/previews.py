"""The pieces that a dialog's preview is made of."""

from collections.abc import Iterable, Iterator

from ep_rules.action import ActionContext, Actor
from ep_rules.odds import percent
from ep_rules.phrases import Phrase, say
from ep_rules.report import Fact, Part

from ..core.checks import TargetNumber, success_chance
from ..core.health import take_hit
from ..core.stats import Figure
from ..core.statuses import body_status
from ..model.character import character_of


def chance(context: ActionContext, target: TargetNumber) -> Phrase:
    if context.settings.odds == "none":
        return say("forecast.target", target=target.value)
    return say("forecast.chance", percent=percent(success_chance(target.value)))


def preview_test(
    context: ActionContext,
    key: str,
    actor: Actor,
    target: TargetNumber,
    facts: Iterable[Phrase] = (),
) -> Part:
    step = target.step()
    return Part(
        key, actor.who, chance(context, target), facts=tuple(map(Fact, facts)), steps=(step,)
    )


def span(phrase_key: str, low: int, high: int) -> Phrase:
    most = say(phrase_key, count=max(0, high))
    return most if max(0, low) >= high else say("forecast.span", least=max(0, low), most=most)


def preview_hit(key: str, actor: Actor, armor: Figure | None, low: int, high: int) -> Part:
    character = character_of(actor)
    stopped = armor.value if armor else 0
    best, worst = (take_hit(character, dv=dv, armor=stopped) for dv in (low, high))

    def facts() -> Iterator[Fact]:
        if armor is not None:
            yield Fact(say("forecast.armor", armor=stopped))
        yield Fact(span("damage.wounds", best.wounds, worst.wounds))
        if worst.knockdown_test:
            test = "crash" if character.sleeve.kind == "bot" else "knockdown"
            yield risk(say(f"resist.{test}.name"), certain=best.knockdown_test)
        if worst.unconsciousness_test and character.sleeve.kind != "bot":
            yield risk(say("resist.unconsciousness.name"), certain=best.unconsciousness_test)
        if status := body_status(character, worst.state):
            yield risk(say(f"status.{status}"), certain=best.state == worst.state)

    phrase = span("damage.points", best.damage, worst.damage)
    return Part(key, actor.who, phrase, "bad" if worst.damage else "good", facts=tuple(facts()))


def risk(phrase: Phrase, *, certain: bool) -> Fact:
    return Fact(phrase if certain else say("forecast.perhaps", risk=phrase), "bad")
