"""A live grenade going off, perhaps smothered or thrown back first (EP-AREA-5 and 7)."""

from typing import Literal

from ...action import Action, Actor, Resolution, Scene
from ...bounds import Key
from ...dice import Dice
from ...phrases import Refusal, say
from ...places import Place, distance, metres_text
from ...report import Part, Report
from ..armor import armor_rating
from ..arms import Arms, wield
from ..blows import Blow, Quality, weapon_formula
from ..checks import TargetNumber
from ..circumstances import Circumstances
from ..figures import Figure
from ..gear import Habit
from ..ranges import reach_of
from ..sheet import character_of
from ..situation import Situation
from ..tables import PROFILES, Basis
from ..targets import action_target
from .explosion import Explosion, Landing, land
from .harm import Harm, conclude

_REFLEXES = {
    "smother": Basis(aptitudes=("REF", "COO", "WIL")),
    "throw_back": Basis(aptitudes=("REF", "COO", "COO")),
}


class Detonate(Action, frozen=True, tag="ep.detonate"):
    """The actor owns the grenade, and the one target makes the `reaction`.

    The action's point is where it lies, or where it is thrown back to from where it `lies`.
    """

    weapon: Key
    lies: Place | None = None
    reaction: Literal["none", "smother", "throw_back"] = "none"

    def resolve(self, scene: Scene, dice: Dice) -> Resolution:
        owner = character_of(scene.actors[0])
        arms, landing = wield(owner, self.weapon), Landing(self.lies)
        if not arms.explodes:
            raise Refusal("no_such_weapon")
        formula, heroes, smotherer = weapon_formula(owner, arms), [], None
        if self.reaction != "none":
            if len(scene.targets) != 1:
                raise Refusal("target_the_hero")
            hero = Harm(scene, dice, "hero", scene.targets[0])
            throw = self._throw(scene, hero.actor, arms) if self.reaction == "throw_back" else None
            profile = PROFILES[scene.table.profile]
            stake = action_target(
                hero.character, _REFLEXES[self.reaction], Circumstances(), profile
            )
            if not hero.resist(self.reaction, stake).success:
                hero.verdict, hero.tone = say("blast.too_slow"), "bad"
            elif throw:
                hero.verdict = say("resist.throw_back.passed")
                landing = land(dice, hero.actor.place, scene.point, hero.resist("throw", throw))
            else:
                hero.verdict, smotherer = say("resist.smother.passed"), hero.actor
            heroes.append(hero)

        def muffled(actor: Actor, dv: Figure) -> Figure:
            if smotherer is None:
                return dv
            if actor is smotherer:
                return dv.plus(say("blast.smothering"), dice.roll("smother", 10).face)
            armor = armor_rating(character_of(smotherer), arms.weapon.armor_type).value
            return dv.plus(say("blast.smothered"), -(armor + 10)).at_least(0)

        blast = Explosion(scene, dice, Blow(arms, Situation(), Quality()), landing)
        blast.go_off(formula, muffled=muffled)
        setter = Part("actor0", scene.actors[0].who, say("blast.set_off"))
        report = Report(
            say("blast.goes_off", weapon=arms.name),
            (setter, *(hero.part() for hero in heroes), *(v.row() for v in blast.victims)),
            (*([landing.headline()] if landing.strayed else []), blast.toll()),
            (*landing.steps, *blast.steps),
            tuple(blast.marks),
            overt=True,
            brief=True,
        )
        done = conclude(report, [*heroes, *blast.victims])
        return Resolution(report, done.effects, done.answered, scene.table.damage == "confirm")

    def forecast(self, scene: Scene) -> Report:
        raise Refusal("no_forecast")

    def _throw(self, scene: Scene, thrower: Actor, arms: Arms) -> TargetNumber:
        character = character_of(thrower)
        reach = reach_of(character, arms, Habit())
        metres = distance(thrower.place, scene.point)
        if (band := "short" if metres is None else reach.band(metres)) is None:
            far, limit = metres_text(metres or 0), metres_text(reach.limits[-1])
            raise Refusal("out_of_range", weapon=arms.name, metres=far, limit=limit)
        profile = PROFILES[scene.table.profile]
        declared = Circumstances(range_band=band)
        return action_target(character, Basis("throwing-weapons"), declared, profile)
