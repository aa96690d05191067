"""Tells an attack: the outcome in a line, the attacker's row, then one row for each victim."""

from collections.abc import Iterator

from msgspec.structs import replace

from ep_rules.action import follow_up
from ep_rules.phrases import FollowUp, Phrase, say
from ep_rules.places import heading, metres_text
from ep_rules.report import Fact, Mark, Offer, Part, Report, Step
from ep_rules.visibility import is_seen, move_to_hidden_row

from ...cards.rolls import moxie_offers, moxie_spent, verdict
from ...core.checks import Check
from ...core.statuses import helplessness
from ..areas import cone_angle, cone_length
from ..detonate import Detonate
from ..explosion import PIN_M
from ..firing_modes import TWICE_AN_ACTION
from ..hit_damage import Quality
from .declaration import FirstShot
from .plan import ONE_ROLL, AttackPlan, Shot
from .resolution import AttackResolution, Volley

SPRAY_WIDTH_M = 3
# What the attacker's row says of the targets: how far they are, in what state, and how many.
_OF_THE_TARGETS = (
    *("attack.at_range", "range.", "modifier.prone", "modifier.reach", "status.zeroed"),
    *("modifier.switch", "modifier.sweep", "reason.melee_targets"),
)


def title(aim: AttackPlan) -> Phrase:
    if aim.melee or aim.mode == "SS":
        maneuver = aim.situation.maneuver
        how = None if maneuver == "strike" else say(f"situation.maneuver.{maneuver}")
    else:
        how = say(f"fire.{aim.mode}")
    return say("attack.title", weapon=aim.wielded.name, how=how) if how else aim.wielded.name


def shot_facts(aim: AttackPlan, shot: Shot) -> Iterator[Fact]:
    yield Fact(say("forecast.target", target=shot.target.value), private=True)
    if shot.band:
        band = say(f"range.{shot.band}")
        if shot.metres is not None:
            band = say("attack.at_range", band=band, metres=metres_text(shot.metres))
        yield Fact(band)


def card(exchange: AttackResolution) -> Report:
    aim = exchange.aim
    report = Report(
        # The weapon would tell players something about whoever is hidden.
        title(aim) if is_seen(aim.actor.who) else say("attack.unseen"),
        (_attacker(exchange), *(victim.row() for victim in exchange.victims)),
        (_headline(exchange),),
        marks=tuple(_marks(exchange)),
        overt=True,
        brief=True,
    )
    # Suppression rolls against each target apart, and a blast is seen where it lands.
    if aim.mode == "suppress" or aim.wielded.explodes:
        return report
    return move_to_hidden_row(report, aim.context.targets, *_OF_THE_TARGETS)


def _headline(exchange: AttackResolution) -> Phrase:
    aim = exchange.aim
    attacker = aim.actor.who if is_seen(aim.actor.who) else say("attack.someone")
    if landing := exchange.landing:
        if exchange.explosion:
            then = exchange.explosion.toll()
        elif aim.situation.trigger == "timer":
            then = say("blast.timer", count=aim.situation.timer_s)
        else:
            then = say("blast.signal")
        return say("blast.headline", landing=landing.headline(), then=then)
    seen = [victim for victim in exchange.victims if victim.counts]
    if len(seen) > 1 or aim.mode == "suppress":
        hits = sum(victim.is_hit for victim in seen)
        key = "attack.headline.suppresses" if aim.mode == "suppress" else "attack.headline.many"
        return say(key, attacker=attacker, hits=hits, targets=len(seen))
    if not seen:
        result = verdict(exchange.volleys[0].roll.check)
        return say("attack.headline.alone", attacker=attacker, result=result)
    (victim,) = seen
    target = victim.actor.who
    if victim.awaited:
        return say("attack.headline.awaits", attacker=attacker, target=target)
    if not victim.is_hit:
        return say("attack.headline.misses", attacker=attacker, target=target)
    result = victim.verdict
    if result.key.startswith(("damage.", "attack.")) and victim.suffered:
        worst = say(f"status.{victim.suffered[-1]}")
        result = say("attack.and", first=result, second=worst) if victim.landed else worst
    return say("attack.headline.hits", attacker=attacker, target=target, result=result)


def _attacker(exchange: AttackResolution) -> Part:
    aim = exchange.aim
    open_volleys = [v for v in exchange.volleys if not _is_secret(exchange, v)]
    steps: list[Step] = []
    for volley in exchange.volleys:
        at = say("attack.roll")
        if volley.shot.die != ONE_ROLL:
            at = say("attack.roll_at", target=volley.shot.foes[0][1].who)
        if volley in open_volleys:
            steps += [volley.roll.told(at), *volley.steps]
        else:
            volley.victims[0].steps.insert(0, volley.roll.told(at))
    part = Part(
        "actor0",
        aim.actor.who,
        say("attack.rolls", count=len(open_volleys)),
        facts=tuple(_facts(exchange, open_volleys)),
        steps=tuple(steps),
        offers=tuple(offer for volley in open_volleys for offer in _offers(exchange, volley)),
        follow_ups=tuple(_follow_ups(exchange)),
    )
    if len(open_volleys) != 1:
        return part
    check = open_volleys[0].roll.check
    tone = "good" if check.success else "bad"
    return replace(part, verdict=verdict(check), tone=tone, roll=check.roll)


def _is_secret(exchange: AttackResolution, volley: Volley) -> bool:
    """A roll of its own against a hidden token would give that token away."""
    return volley.shot.die != ONE_ROLL and not is_seen(volley.shot.foes[0][1].who)


def _facts(exchange: AttackResolution, volleys: list[Volley]) -> Iterator[Fact]:
    aim = exchange.aim
    if not is_seen(aim.actor.who):
        yield Fact(title(aim))
    if len(volleys) == 1:
        (volley,) = volleys
        yield from shot_facts(aim, volley.shot)
        for value in volley.values:
            yield Fact(say("attack.dv", dv=value))
        if volley.roll.moxie:
            yield Fact(volley.roll.moxie_note())
    elif points := moxie_spent(volley.roll for volley in volleys):
        yield Fact(say("attack.moxie_spent", count=points))
    if aim.wielded.left is not None:
        left = aim.wielded.left - aim.fire.rounds
        told = say("attack.spent", count=aim.fire.rounds, left=left)
        yield Fact(say("blast.left", left=left) if aim.wielded.explodes else told, private=True)
    if status := helplessness(aim.character):
        yield Fact(say(f"status.{status}"), "bad")


def _offers(exchange: AttackResolution, volley: Volley) -> Iterator[Offer]:
    aim = exchange.aim
    seen = [victim for victim in volley.victims if is_seen(victim.actor.who)]
    opposed = bool(seen) and not aim.wielded.explodes

    def worth(check: Check) -> tuple[int, ...]:
        hits = sum(victim.loses_to(check) for victim in seen) if opposed else check.success
        if hits:
            return (hits, check.critical, Quality.of(check).tier)
        return (0, check.success or not check.critical)

    def tell(check: Check) -> Phrase:
        if volley.shot.die == ONE_ROLL:
            return outcome(check)
        return say("attack.offer.against", target=seen[0].actor.who, result=outcome(check))

    def outcome(check: Check) -> Phrase:
        if not worth(check)[0]:
            return say("attack.offer.misses")
        if check.critical:
            return say("attack.offer.critical")
        if bonus := Quality.of(check).bonus:
            return say("attack.offer.excellent", bonus=bonus)
        return say("blast.on_target" if aim.wielded.explodes else "attack.offer.hits")

    spent = moxie_spent(each.roll for each in exchange.volleys)
    return moxie_offers(aim.actor, volley.roll, aim.profile, spent=spent, worth=worth, tell=tell)


def _follow_ups(exchange: AttackResolution) -> Iterator[FollowUp]:
    aim, victims = exchange.aim, exchange.victims
    again = replace(aim.declared, ignore_modifiers=False)
    if exchange.landing and not exchange.explosion:
        lies = exchange.landing.centre
        for reaction in ("none", "smother", "throw_back"):
            live = follow_up(
                say(f"blast.react.{reaction}"), Detonate(aim.wielded.key, lies, reaction)
            )
            yield replace(live, point=lies, aims=reaction == "throw_back", lasting=True)
    hit, awaited = any(v.is_hit for v in victims), any(v.awaited for v in victims)
    if aim.mode == "suppress":
        yield replace(follow_up(say("attack.again.suppress"), again), blind=True)
    elif aim.mode in TWICE_AN_ACTION and not aim.declared.after and not (aim.holds_beam and hit):
        first = FirstShot(
            tuple(actor.who.uuid for actor in aim.context.targets), missed=not (hit or awaited)
        )
        # Aiming is good for one shot (EP-MOD-2).
        second = replace(again, after=first, situation=replace(again.situation, aim="none"))
        offer = follow_up(say(f"attack.again.{aim.mode}"), second)
        elsewhere = follow_up(offer.label, replace(second, situation=second.situation.anew()))
        # A held beam leaves a second shot only after a miss, which the offer would give away.
        aims, blind = aim.context.point is not None, not aim.holds_beam
        yield replace(offer, aims=aims, elsewhere=elsewhere.action, blind=blind)


def _marks(exchange: AttackResolution) -> Iterator[Mark]:
    aim, landing = exchange.aim, exchange.landing
    origin, point = aim.actor.place, aim.context.point
    if exchange.explosion:
        yield from exchange.explosion.marks
    elif landing and landing.centre:
        yield from (*landing.marks, Mark(landing.centre, PIN_M))
    elif origin and point and is_seen(aim.actor.who) and (length := cone_length(origin, point)):
        width = aim.situation.width_m if aim.mode == "suppress" else SPRAY_WIDTH_M
        angle = cone_angle(origin, point, width)
        yield Mark(origin, length, direction=heading(origin, point), angle=angle)
