"""An attack played out: each roll, each defence and each hit (EP-ATK-1 to 8)."""

from msgspec import Struct

from ep_rules.dice import Dice
from ep_rules.phrases import say
from ep_rules.places import centre_of
from ep_rules.report import Step
from ep_rules.visibility import is_seen

from ...cards.harm import inflict_hit
from ...cards.rolls import Roll, roll_d100
from ...core.checks import Check, TargetNumber
from ...core.d10 import D10
from ...core.stats import Figure, figure
from ...model.character import Character
from ..areas import blast_falloff
from ..defense import defenses
from ..explosion import Explosion, Landing, land
from ..hit_damage import HitDamage, Quality
from ..victim import Victim
from ..wielded_weapon import NEAR_MISS
from .plan import AttackPlan, Shot


class Volley(Struct):
    """One attack roll and what came of it. `steps` and `values` are the attacker's damage rolls."""

    shot: Shot
    roll: Roll
    victims: list[Victim] = []
    steps: list[Step] = []
    values: list[int] = []


def defense_options(aim: AttackPlan, victim: Character) -> dict[str, TargetNumber]:
    modifiers = aim.situation.defense_modifiers
    return defenses(victim, against=aim.wielded, melee=aim.melee, modifiers=modifiers)


class AttackResolution:
    def __init__(self, aim: AttackPlan, dice: Dice) -> None:
        self.aim, self._dice = aim, dice
        self.landing: Landing | None = None
        self.explosion: Explosion | None = None
        self.volleys = [self._fire(shot) for shot in aim.shots]

    @property
    def victims(self) -> list[Victim]:
        return [victim for volley in self.volleys for victim in volley.victims]

    def _fire(self, shot: Shot) -> Volley:
        aim = self.aim
        roll = roll_d100(aim.context, self._dice, shot.die, shot.target, before=shot.stake.before)
        volley, blow = (
            Volley(shot, roll),
            HitDamage(aim.wielded, aim.situation, Quality.of(roll.check)),
        )
        if aim.wielded.explodes:
            self._throw(volley, blow)
        elif not (shot.foes or aim.context.point) and roll.check.success and blow.harms:
            # The dice of the first slot, which a target that is named later will take.
            self._damage(volley, blow, "target0", volley.steps)
        for key, actor in shot.foes:
            victim = Victim(aim.context, self._dice, key, actor)
            volley.victims.append(victim)
            if not self._evades(victim, roll.check):
                steps = volley.steps if is_seen(actor.who) else victim.steps
                victim.strike(blow, self._damage(volley, blow, key, steps) if blow.harms else None)
            elif not roll.check.success and roll.check.margin <= NEAR_MISS:
                self._burst_nearby(victim, blow)
        return volley

    def _evades(self, victim: Victim, attack: Check) -> bool:
        options = defense_options(self.aim, victim.judged)
        victim.defend(attack, options, surprised=self.aim.situation.surprised)
        return victim.awaited or not victim.loses_to(attack)

    def _damage(self, volley: Volley, blow: HitDamage, slot: str, steps: list[Step]) -> Figure:
        rolled, thrown = volley.shot.formula.roll(self._dice, slot)
        dv = blow.with_margin(rolled)
        steps.append(dv.step(say("damage.value"), thrown))
        if steps is volley.steps:
            volley.values.append(dv.value)
        return figure(say("damage.value"), dv.value)

    def _burst_nearby(self, victim: Victim, blow: HitDamage) -> None:
        """EP-FIRE-9."""
        if not blow.wielded.bursts_nearby:
            return
        metres = self._dice.roll(f"{victim.key}.burst_metres", 10).face
        rolled = D10.roll(self._dice, f"{victim.key}.burst")
        victim.tell(say("attack.bursts", metres=metres))
        dv = figure(say("ammo.proximity-ammo"), rolled.total)
        dv = dv.plus(say("reason.blast", metres=metres), blast_falloff(metres)).at_least(0)
        victim.landed = inflict_hit(victim, dv, blow.armor(victim.character))

    def _throw(self, volley: Volley, blow: HitDamage) -> None:
        aim, check = self.aim, volley.roll.check
        aimed_at = aim.context.point or next((actor.place for actor in aim.context.targets), None)
        self.landing = land(self._dice, aim.actor.place, aimed_at and centre_of(aimed_at), check)
        volley.steps += self.landing.steps
        if aim.situation.trigger != "impact":  # EP-AREA-5
            return

        def escapes(victim: Victim) -> bool:
            # A blast that has strayed is no attack any more, so there is nothing to oppose.
            return aim.situation.dodge_blast and check.success and self._evades(victim, check)

        self.explosion = Explosion(aim.context, self._dice, blow, self.landing)
        spent = volley.roll.moxie is not None
        self.explosion.go_off(volley.shot.formula, escapes=escapes, spent=spent)
        volley.steps += self.explosion.steps
        volley.victims += self.explosion.victims
