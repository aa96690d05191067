"""A grenade or missile exploding: one damage roll, reduced by each victim's distance and armour."""

from collections.abc import Callable

from msgspec import Struct

from ep_rules.action import ActionContext, Actor
from ep_rules.dice import Dice
from ep_rules.phrases import Phrase, say
from ep_rules.places import Place, distance, metres_text
from ep_rules.report import Mark, Step, Term

from ..core.checks import Check
from ..core.stats import Figure, figure, has_body
from ..model.character import character_of
from .areas import blast_extent, dv_at, scatter, scatter_metres
from .hit_damage import Formula, HitDamage
from .victim import Victim

# The radius of the small circle that marks a point on the map.
MARKER_RADIUS_M = 0.5


class Landing(Struct, frozen=True):
    """Where a grenade or missile lands, and the working and map marks of its scatter.

    `strayed` is the metres from where it was aimed. With no map, `centre` is None. `under` is
    whoever has thrown themselves on it.
    """

    centre: Place | None
    strayed: int = 0
    steps: tuple[Step, ...] = ()
    marks: tuple[Mark, ...] = ()
    under: Actor | None = None

    def headline(self) -> Phrase:
        if self.strayed:
            return say("blast.scatters", metres=self.strayed)
        return say("blast.on_target")


def land(dice: Dice, origin: Place | None, point: Place | None, throw: Check) -> Landing:
    """Return where a throw lands: on `point` if it succeeded, or else scattered (EP-AREA-4)."""
    if throw.success:
        return Landing(point)
    die = dice.roll("scatter", 10)
    metres = scatter_metres(die.face, throw)
    steps = (Step(sum=Term(say("blast.scatter"), metres), dice=(die,)),)
    if point is None:
        return Landing(None, metres, steps)
    aimed = Mark(point, MARKER_RADIUS_M, "plain")
    return Landing(scatter(origin, point, die.face, throw), metres, steps, (aimed,))


def within_range(context: ActionContext, landing: Landing) -> list[tuple[float, str, Actor]]:
    """Return the distance, key and actor of everyone that a blast could hit, nearest first.

    A target who is not on the map is taken to stand where the weapon was aimed.
    """
    found = []
    everyone = [
        ("self", context.actors[0]),
        *context.slotted_targets(),
        *context.slotted_bystanders(),
    ]
    for key, actor in everyone:
        metres = 0 if actor is landing.under else distance(actor.place, landing.centre)
        if metres is None and key.startswith("target"):
            metres = landing.strayed
        if metres is not None and has_body(character_of(actor)):
            found.append((metres, key, actor))
    return sorted(found, key=lambda each: each[0])


class Explosion(Struct):
    """One explosion. `go_off` fills in its working, its map marks and its victims."""

    context: ActionContext
    dice: Dice
    hit_damage: HitDamage
    landing: Landing
    steps: list[Step] = []
    marks: list[Mark] = []
    victims: list[Victim] = []

    def go_off(
        self,
        formula: Formula,
        *,
        escapes: Callable[[Victim], bool] = lambda _: False,
        adjust_dv: Callable[[Actor, Figure], Figure] = lambda _, dv: dv,
        spent: int = 0,
    ) -> None:
        """Roll the damage once, and apply it to everyone that it reaches.

        `escapes` lets a victim dodge, and `adjust_dv` changes the DV for one victim. `spent` is the
        Moxie that the thrower, who may be a victim too, has already used on this card.
        """
        rolled, rolled_dice = formula.roll(self.dice, "blast")
        rolled = self.hit_damage.with_margin(rolled) if self.hit_damage.harms else rolled
        if rolled_dice or rolled.value:
            self.steps.append(rolled.step(say("damage.value"), rolled_dice))
        wielded, whole = self.hit_damage.wielded, figure(say("damage.value"), rolled.value)
        for metres, key, actor in within_range(self.context, self.landing):
            if (dv := dv_at(wielded, adjust_dv(actor, whole), metres)) is None:
                continue
            victim = Victim(self.context, self.dice, key, actor)
            victim.spent_elsewhere = spent if key == "self" else 0
            victim.add_fact(say("attack.metres", metres=metres_text(metres)))
            self.victims.append(victim)
            if not escapes(victim):
                if self.hit_damage.harms:
                    victim.add_fact(say("attack.dv", dv=max(0, dv.value)))
                    armor = self.hit_damage.armor(victim.character).value
                    victim.add_fact(say("forecast.armor", armor=armor), private=True)
                victim.receive_hit(self.hit_damage, dv if self.hit_damage.harms else None)
        if centre := self.landing.centre:
            extent = max(MARKER_RADIUS_M, blast_extent(wielded, rolled.value))
            self.marks += [*self.landing.marks, Mark(centre, extent), Mark(centre, MARKER_RADIUS_M)]

    def headline(self) -> Phrase:
        seen = sum(victim.is_in_headline for victim in self.victims)
        return say("blast.catches", count=seen) if seen else say("blast.catches_nobody")
