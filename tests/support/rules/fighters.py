"""Armed characters on a map, and what an action did to them."""

import pytest
from msgspec.structs import replace

from ep_bridge.i18n import render
from ep_rules.eclipse_phase.combat.attack.action import Attack
from ep_rules.eclipse_phase.combat.situation import Situation
from ep_rules.eclipse_phase.model.conditions import Condition
from ep_rules.eclipse_phase.model.items import Gear, WeaponSettings
from ep_rules.effects import Add, Enter
from ep_rules.phrases import Refusal
from ep_rules.places import Place
from ep_rules.world_settings import WorldSettings
from support.browser.world import CATALOG
from support.rules.characters import character, context_of, loaded

SKILLS = ("kinetic-weapons", "beam-weapons", "spray-weapons", "seeker-weapons", "throwing-weapons")


def fighter(*models, gear=None, suffers=(), totals=None, **fields):
    """A character who shoots and throws at 60, with Fray 40. Weapons are keyed by catalogue id."""
    skills = dict.fromkeys(SKILLS, 60) | {"fray": 40} | (totals or {})
    entries = [each if isinstance(each, Condition) else Condition(each) for each in suffers]
    sheet = character(
        totals=skills, conditions={f"c{n}": e for n, e in enumerate(entries)}, **fields
    )
    weapons = {model: replace(CATALOG[model][1], name=CATALOG[model][0]) for model in models}
    state = {model: Gear(**gear) for model in models} if gear else {}
    return replace(sheet, items=sheet.items | weapons, gear=state)


def at(x, y=0, elevation=0):
    return Place("map", x, y, elevation, size=1)


def battle(attacker, *targets, around=(), point=None, defence="roll", **options):
    """An action's context on a map, with the attacker at the origin.

    Each target or bystander is a pair of a sheet and a place or None.
    """
    context = context_of(
        attacker,
        targets=[sheet for sheet, _ in targets],
        helpers=[sheet for sheet, _ in around],
        **options,
    )

    def placed(actors, pairs):
        return tuple(replace(a, place=place) for a, (_, place) in zip(actors, pairs, strict=True))

    return replace(
        context,
        settings=WorldSettings(context.settings.profile, context.settings.odds, defence),
        actors=(replace(context.actors[0], place=at(0)),),
        targets=placed(context.targets, targets),
        helpers=(),
        bystanders=placed(context.helpers, around),
        point=point,
    )


def declare(weapon, after=None, **choices):
    habit = {
        name: choices.pop(name) for name in WeaponSettings.__struct_fields__ if name in choices
    }
    return Attack(weapon, WeaponSettings(**habit), Situation(**choices), after=after)


def refusal(action, context):
    """The refusal that `action` raises, which must come before any die is rolled."""
    dice = loaded()
    with pytest.raises(Refusal) as refused:
        action.resolve(context, dice)
    assert dice.rolled == ()
    return refused.value


class Played:
    """An action, resolved.

    Unless `faces` says otherwise, attacks roll 24, defences 71, other d100s 1 and d10s 5.
    """

    def __init__(self, action, context, faces=None):
        slots = [f"{role}{n}" for role in ("actor", "target", "bystander") for n in range(4)]
        usual = {f"{slot}.attack": 24 for slot in slots} | {f"{s}.defense": 71 for s in slots}
        self.dice = loaded(usual | (faces or {}))
        self.resolution = action.resolve(context, self.dice)
        # A test may give a die that turns out not to be needed, but none that lacks its row's key.
        rolled = [die.name for die in self.dice.rolled]
        partial = [(n, full) for n in faces or () for full in rolled if full.endswith(f".{n}")]
        assert not partial, f"Name each die in full: {partial}"
        self.report = self.resolution.report
        self.parts = {part.key: part for part in self.report.parts}

    def added(self, part, counter):
        moves = (e for e in self.resolution.effects if isinstance(e, Add) and e.part == part)
        return sum(move.amount for move in moves if move.path[-1] == counter)

    def damage(self, part="target0"):
        return self.added(part, "damage")

    def entries(self, part="target0"):
        entered = (e for e in self.resolution.effects if isinstance(e, Enter) and e.part == part)
        return {effect.name: effect.entry for effect in entered}

    def target(self, part="actor0", step=0):
        return self.parts[part].steps[step].sum.value

    def facts(self, part):
        return [render(fact.phrase, "en") for fact in self.parts[part].facts]
