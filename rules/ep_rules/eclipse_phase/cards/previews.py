"""Builds the rows and facts of a dialog's preview."""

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
    """Return the chance of success, or only the target number if the world hides odds."""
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
    """Return a row with a test's chance, the working of its target number, and these facts."""
    step = target.step()
    return Part(
        key, actor.who, chance(context, target), facts=tuple(map(Fact, facts)), steps=(step,)
    )


def span(phrase_key: str, low: int, high: int) -> Phrase:
    """Put a range into words, such as "2 to 11 damage", or one count if its ends are equal."""
    most = say(phrase_key, count=max(0, high))
    return most if max(0, low) >= high else say("forecast.span", least=max(0, low), most=most)


def preview_hit(key: str, actor: Actor, armor: Figure | None, low: int, high: int) -> Part:
    """Return a row with what a DV from `low` to `high` could do to this actor."""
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
    """Return a warning, worded as a possibility unless it is `certain`."""
    return Fact(phrase if certain else say("forecast.perhaps", risk=phrase), "bad")
