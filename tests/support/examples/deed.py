"""Plays an example through a whole action, and reads its results back from the resolution."""

from ep_rules.action import ActionContext, Actor
from ep_rules.dice import Dice
from ep_rules.eclipse_phase.cards.rolls import roll_d100
from ep_rules.eclipse_phase.core.checks import TargetNumber
from ep_rules.eclipse_phase.skill_tests.calculator import summary
from ep_rules.effects import Enter
from ep_rules.phrases import Who
from ep_rules.report import Term
from ep_rules.world_settings import WorldSettings
from support.rules.effects import moved

from .supplied import supplied


class Played:
    """`faces` is by die name. A die that it lacks rolls its lowest, or if `high`, its highest."""

    def __init__(self, action, profile_name, actor, target=None, *, faces, high, answers=None):
        def source(name, sides):
            face = faces.get(name)
            spare = min(sides, 99) if high else 0 if sides == 100 else 1
            return supplied({name: spare if face is None else face}).roll(name, sides).face

        actors = (Actor(Who("actor", "The actor"), actor),)
        targets = (Actor(Who("target", "The target"), target),) if target else ()
        self.scene = ActionContext(
            WorldSettings(profile_name), actors, targets, answers=answers or {}
        )
        self.dice = Dice(source)
        self.resolution = action.resolve(self.scene, self.dice)
        self.steps = [step for part in self.resolution.report.parts for step in part.steps]

    def test(self, name):
        """The d100 so named, under the examples' keys, or nothing if it was not rolled."""
        for step in self.steps:
            if [die.name for die in step.dice] == [name]:
                target = TargetNumber(Term(step.sum.reason, step.sum.value))
                told = summary(target, roll_d100(self.scene, self.dice, name, target).check)
                modifier = step.sum.value - step.terms[0].value
                return {"mos": None, "mof": None, **told, "modifier": modifier}
        return {}

    def terms(self, part, reason):
        """Of the first sum so named in that part."""
        (steps,) = (each.steps for each in self.resolution.report.parts if each.key == part)
        return next((s.terms for s in steps if s.sum and s.sum.reason.key == reason), ())

    def sums(self, reason):
        return [step.sum.value for step in self.steps if step.sum and step.sum.reason.key == reason]

    def added(self, part, counter):
        effects = [effect for effect in self.resolution.effects if effect.part == part]
        sheets = {actor.who: actor.sheet for actor in (*self.scene.actors, *self.scene.targets)}
        return moved(sheets[effects[0].who], effects).get(counter, 0) if effects else 0

    def entries(self, part):
        return [e.name for e in self.resolution.effects if isinstance(e, Enter) and e.part == part]

    def entry(self, name):
        entered = (e for e in self.resolution.effects if isinstance(e, Enter))
        return next((effect.entry for effect in entered if effect.name == name), {})


def certain(play):
    """What `play(high)` gives whatever the dice that the case leaves out."""
    return _agreed(play(False), play(True))


def _agreed(low, high):
    return {
        key: _agreed(value, high[key]) if isinstance(value, dict) else value
        for key, value in low.items()
        if key in high and (isinstance(value, dict) or value == high[key])
    }
