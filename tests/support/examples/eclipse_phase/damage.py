"""The kinds `damage` and `dice`, and reading from any card what a hit did."""

from typing import Annotated

from msgspec import Meta

from ep_rules.bounds import Amount, Record
from ep_rules.eclipse_phase.combat.deal_damage import DealDamage
from ep_rules.eclipse_phase.model.character import Body
from ep_rules.eclipse_phase.model.items import MorphKind
from ep_rules.eclipse_phase.model.tables import Basis
from ep_rules.eclipse_phase.skill_tests.roll_test import RollTest
from ep_rules.report import total

from ..card import Card
from ..compare import ExampleFailed
from ..scripted_dice import D100, Faces, Script, numbered, whatever_is_missing
from .sheets import character

# The token's icons that stand for each state, for flesh and for machines.
_STATES = {"dead": {"dead", "destroyed"}, "incapacitated": {"incapacitated", "disabled"}}


class Weapon(Record, frozen=True):
    dv: str | int = 0
    ap: int = 0
    db: int = 0


class Target(Record, frozen=True):
    armor: Amount = 0
    dur: Amount = 0
    damage: Amount = 0
    wounds: Amount = 0
    traumas: Amount = 0
    SOM: Amount = 0
    morph_type: MorphKind = "biomorph"

    def sheet(self, **fields):
        return character(
            kind=self.morph_type,
            dur=self.dur,
            armor=self.armor,
            body=Body(self.damage, self.wounds),
            aptitudes={"SOM": self.SOM},
            traumas=self.traumas,
            **fields,
        )


class HitRolls(Record, frozen=True):
    damage: Faces = ()
    knockdown: D100 = None
    unconsciousness: D100 = None

    def resisting(self, row):
        """The victim's tests by die name. A bot tests against a crash in place of a knockdown."""
        return {
            f"{row}.knockdown": self.knockdown,
            f"{row}.crash": self.knockdown,
            f"{row}.unconsciousness": self.unconsciousness,
        }


class _AllDamageGiven(Script):
    """Fails a case that leaves out a die of the damage that it deals."""

    def __call__(self, name, sides):
        if name.startswith("damage.") and self.given(name) is None:
            raise ExampleFailed(f"The die {name} is rolled, but the case does not give it.")
        return super().__call__(name, sides)


class DamageExample(Record, frozen=True):
    """Damage dealt to one target, with no attack roll."""

    weapon: Weapon
    target: Target = Target()
    blast_distance_m: Annotated[float, Meta(ge=0)] = 0

    Rolls = HitRolls

    def play(self, rolls, settings):
        amount = f"{self.weapon.dv}{self.weapon.db:+}"
        action = DealDamage(amount, ap=self.weapon.ap, blast_distance_m=self.blast_distance_m)

        def deal(dice):
            return read_hit(Card(action, settings, dice, [self.target.sheet()]), "actor0")

        faces = numbered("damage", rolls.damage) | rolls.resisting("actor0")
        return whatever_is_missing(deal, faces, _AllDamageGiven)


class DiceExample(Record, frozen=True):
    """The total of an expression, typed as the damage to deal."""

    expression: str

    class Rolls(Record, frozen=True):
        damage: Faces = ()

    def play(self, rolls, settings):
        dice = _AllDamageGiven(numbered("damage", rolls.damage))
        card = Card(DealDamage(self.expression, "direct"), settings, dice, [character()])
        (taken,) = card.sums("actor0", "damage.taken")
        return {"total": taken.terms[0].value}


def read_hit(card, row):
    """What the card did to that actor. A miss is a DV of 0 that meets no armour."""
    before, after, shown = card.before(row).body, card.after(row), card.derived(row)
    knockdown = card.roll_of(f"{row}.knockdown") or card.roll_of(f"{row}.crash")
    states = (state for state, icons in _STATES.items() if icons.intersection(shown.statuses))
    of_wounds = tuple(t for t in shown.penalties if t.reason.key.startswith("reason.wounds"))
    return {
        "dv": sum(_dv(step) for step in card.sums(row, "damage.taken")),
        "armor": sum(step.sum.value for step in card.sums(row, "damage.armor")),
        "damage": after.body.damage - before.damage,
        "wounds": after.body.wounds - before.wounds,
        "total_damage": after.body.damage,
        "total_wounds": after.body.wounds,
        "state": next(states, "active"),
        "bleeding": "bleeding" in shown.statuses,
        "wound_modifier": total(of_wounds),
        "knockdown_test": knockdown is not None,
        "unconsciousness_test": card.roll_of(f"{row}.unconsciousness") is not None,
        "resist_tn": knockdown[1].sum.value if knockdown else _resist_tn(after, card.settings),
        "knocked_down": "knocked_down" in after.condition_kinds,
        "knocked_out": "unconscious" in after.condition_kinds,
    }


def _dv(taken):
    """The DV in the working of the damage taken: the terms that come before the armour."""
    keys = [term.reason.key for term in taken.terms]
    return total(
        taken.terms[: keys.index("damage.armor")] if "damage.armor" in keys else taken.terms
    )


def _resist_tn(sheet, settings):
    """The TN against a knockdown where the hit called for none, from a test rolled by hand."""
    basis = Basis("pilot") if sheet.sleeve.kind == "bot" else Basis(aptitudes=("SOM",) * 3)
    _, step = Card(RollTest(basis), settings, Script({}), [sheet]).roll_of("actor0.roll")
    return step.sum.value
