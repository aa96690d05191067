"""What an attack is likely to come to, as far as the table's odds setting lets it be said."""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction

from msgspec.structs import replace

from ep_rules.action import Actor
from ep_rules.odds import percent
from ep_rules.phrases import Phrase, Refusal, say, verbatim
from ep_rules.places import metres_text
from ep_rules.report import Chart, Fact, Part, Report, Series

from ...core.checks import success_chance
from ...core.stats import figure
from ...model.character import character_of
from ...model.weapons import WeaponSettings
from ..areas import dv_at
from ..defense import cannot_defend
from ..explosion import Landing, within_range
from ..firing_modes import SPREAD
from .card import shot_facts, title
from .odds import Odds, Tally
from .plan import AttackPlan, Shot
from .resolution import defense_options

MOST_WOUNDS_CHARTED = 4
MOST_FOES_FORESEEN = 6


def odds_against(aim: AttackPlan, shot: Shot, foe: Actor) -> Odds:
    """The defender is taken to choose their best defence."""
    victim = character_of(foe)
    best = next(iter(defense_options(aim, victim).values())).value
    undefended = cannot_defend(victim) or aim.situation.surprised
    tally = Tally(aim.wielded, aim.situation, shot.formula, victim)
    if aim.wielded.explodes and (point := aim.context.point) and foe.place:
        defense = best if aim.situation.dodge_blast and not undefended else None
        return tally.blasts(
            shot.target.value,
            defense,
            aim.profile,
            origin=aim.actor.place,
            point=point,
            place=foe.place,
        )
    return tally.shots(shot.target.value, None if undefended else best, aim.profile)


def _stakes(odds: Odds) -> tuple[Fact, ...]:
    return (
        Fact(say("forecast.wound", percent=percent(odds.wound))),
        Fact(say("forecast.drop", percent=percent(odds.drop))),
    )


def forecast(aim: AttackPlan) -> Report:
    shown = aim.context.settings.odds
    pairs = [(shot, key, foe) for shot in aim.shots for key, foe in shot.foes]
    parts = [_attacker(aim), *_caught(aim)]
    charts = [] if shown == "none" else list(_compare_modes(aim))
    for n, (shot, key, foe) in enumerate(pairs):
        if shown != "full" or n >= MOST_FOES_FORESEEN:
            if not aim.context.targets:
                parts.append(Part(key, foe.who, say("forecast.in_the_way")))
            continue
        odds = odds_against(aim, shot, foe)
        hit = say("forecast.hit", percent=percent(odds.hit))
        parts.append(Part(key, foe.who, hit, facts=_stakes(odds)))
        if len(pairs) == 1:
            charts.append(_chart_wounds(odds))
    return Report(title(aim), tuple(parts), charts=tuple(charts), brief=True)


def _attacker(aim: AttackPlan) -> Part:
    rounds = []
    if aim.wielded.left is not None:
        rounds.append(Fact(say("forecast.rounds", count=aim.fire.rounds, left=aim.wielded.left)))
    if not aim.shots:
        return Part("actor0", aim.actor.who, say("forecast.nobody"), facts=tuple(rounds))
    shot = aim.shots[0]
    told, *facts = shot_facts(aim, shot)
    verdict = told.phrase
    if aim.context.settings.odds != "none":
        verdict = say("forecast.chance", percent=percent(success_chance(shot.target.value)))
        facts.insert(0, told)
    steps = (shot.target.step(),)
    return Part("actor0", aim.actor.who, verdict, facts=(*facts, *rounds), steps=steps)


def _caught(aim: AttackPlan) -> Iterator[Part]:
    """Those whom a blast could reach if it lands where it is aimed."""
    if aim.wielded.explodes and aim.context.point:
        most = figure(say("damage.value"), max(aim.shots[0].formula.ways()))
        foreseen = aim.context.settings.odds == "full" and aim.situation.trigger == "impact"
        for n, (metres, key, actor) in enumerate(
            within_range(aim.context, Landing(aim.context.point))
        ):
            if dv_at(aim.wielded, most, metres):
                part = Part(key, actor.who, say("forecast.from_blast", metres=metres_text(metres)))
                if foreseen and n < MOST_FOES_FORESEEN:
                    part = replace(part, facts=_stakes(odds_against(aim, aim.shots[0], actor)))
                yield replace(part, tone="bad")


def _habits(aim: AttackPlan) -> Iterator[tuple[Phrase, WeaponSettings]]:
    for mode in aim.wielded.modes:
        name, habit = say(f"fire.{mode}"), replace(aim.habit, mode=mode)
        if mode in SPREAD and aim.profile.fire_may_aim and len(aim.foes) <= 1:
            for benefit in ("damage", "hit"):
                label = say("attack.title", weapon=name, how=say(f"fire.benefit.{benefit}"))
                yield label, replace(habit, benefit=benefit)
        elif mode != "suppress":
            yield name, habit


def _compare_modes(aim: AttackPlan) -> Iterator[Chart]:
    full = aim.context.settings.odds == "full" and bool(aim.foes)
    rows = []
    for label, habit in _habits(aim) if aim.mode != "suppress" else ():
        # A mode that would be refused has no odds.
        with suppress(Refusal):
            other = AttackPlan(replace(aim.declared, habit=habit), aim.context)
            shot = other.shots[0]
            chances: tuple[Fraction, ...] = (success_chance(shot.target.value),)
            if full:
                odds = odds_against(other, shot, shot.foes[0][1])
                chances = (odds.hit, odds.wound, odds.drop)
            chosen = habit == replace(aim.habit, mode=aim.mode)
            rows.append(Series(label, tuple(map(percent, chances)), chosen))
    if len(rows) > 1:
        columns = ("hit", "wound", "drop") if full else ("success",)
        heads = tuple(say(f"forecast.column.{name}") for name in columns)
        yield Chart(say("forecast.modes"), heads, tuple(rows))


def _chart_wounds(odds: Odds) -> Chart:
    most = MOST_WOUNDS_CHARTED
    chances = [odds.wounds.get(number, Fraction(0)) for number in range(most)]
    heads = (*(verbatim(str(n)) for n in range(most)), verbatim(f"{most}+"))
    row = Series(
        say("forecast.likelihood"), tuple(map(percent, (*chances, 1 - sum(chances, Fraction(0)))))
    )
    return Chart(say("sheet.wounds"), heads, (row,))
