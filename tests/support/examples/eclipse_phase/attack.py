"""The kinds `attack` and `shock`."""

from typing import Literal

from msgspec.structs import replace

from ep_rules.bounds import Amount, Record
from ep_rules.eclipse_phase.combat.attack.action import Attack
from ep_rules.eclipse_phase.combat.situation import Situation
from ep_rules.eclipse_phase.model.character import Body, Skill
from ep_rules.eclipse_phase.model.conditions import SHOCK_RECOVERY
from ep_rules.eclipse_phase.model.items import FIRE_MODES, FireMode, Weapon, WeaponSettings
from ep_rules.eclipse_phase.model.tables import RangeBand

from ..card import Card
from ..scripted_dice import D100, Script, whatever_is_missing
from . import damage
from .d100 import net_modifier, read_test
from .sheets import SKILL, UNBREAKABLE, Side, character, declared, moxie_after, moxie_before

ATTACK, DEFENSE = "actor0.attack", "target0.defense"
MAGAZINE = 100


class Defender(Side, frozen=True):
    fray: int | None = None
    ranged: bool = False

    def __post_init__(self):
        if self.base and self.fray is not None:
            raise ValueError("A defender has either base or fray")
        if replace(self.circumstances, modifiers=()) != Side().circumstances:
            raise ValueError("A defender declares nothing but modifiers")


class AttackWeapon(damage.Weapon, frozen=True):
    cone: bool = False


class _DamageInOrder(Script):
    """Gives the case's `damage` to the weapon's dice, then the firing mode's, then the cone's."""

    def __init__(self, faces, high):
        super().__init__(dict(faces), high)
        self._damage = iter(faces["damage"])

    def given(self, name):
        if name not in self.faces and name.rpartition(".")[2].isdigit():
            self.faces[name] = next(self._damage, None)
        return super().given(name)


class AttackExample(Record, frozen=True):
    """One attack on one target, from the rolls to the wounds.

    A case with no `defender` is an attack on someone who is surprised.
    """

    attacker: Side = Side()
    defender: Defender | None = None
    range_band: RangeBand | None = None
    weapon: AttackWeapon = AttackWeapon("")
    mode: FireMode | None = None
    benefit: Literal["damage", "hit", "to_hit", "accuracy", "attack"] | None = None
    target: damage.Target = damage.Target()

    class Rolls(damage.HitRolls, frozen=True):
        attack: D100 = None
        defense: D100 = None

    def play(self, rolls, settings):
        faces = {ATTACK: rolls.attack, DEFENSE: rolls.defense, "damage": rolls.damage}
        faces |= rolls.resisting("target0")
        result = whatever_is_missing(
            lambda dice: _read_attack(self._click(settings, dice)), faces, _DamageInOrder
        )
        return result | {"defense": result["defense"] or self._defense_if_able(settings)}

    def _defense_if_able(self, settings):
        """A surprised or helpless target rolls no defence. This is the TN they would have had."""
        defender, target = replace(self._defender, moxie=None), replace(self.target, damage=0)
        able = replace(self, defender=defender, target=target)
        return read_test(able._click(settings, Script({})), DEFENSE)

    @property
    def _defender(self):
        return self.defender or Defender()

    @property
    def _band(self):
        return self.range_band or self.attacker.range_band

    @property
    def _is_ranged(self):
        return bool(self._defender.ranged or self._band or self.mode or self.weapon.cone)

    def _click(self, settings, dice):
        action, sheets = self._action(), ([self._attacker_sheet()], [self._victim_sheet()])
        moxie = self._defender.moxie
        answers = {ATTACK: moxie_after(self.attacker.moxie), DEFENSE: moxie_after(moxie)}
        if moxie_before(moxie):
            # A defender can ignore modifiers only if the world's settings ask them how they defend,
            # and only if it would help. Otherwise they defend as usual.
            asking, guard = replace(settings, defence="ask"), {"target0.guard": "moxie_fray"}
            card = Card(action, asking, dice, *sheets, answers=answers | guard)
            if card.roll_of(DEFENSE):
                return card
        return Card(action, settings, dice, *sheets, answers=answers)

    def _action(self):
        situation = Situation(
            band=self._band,
            surprised=self.defender is None,
            defense_modifiers=declared(self._defender.modifiers),
        )
        return Attack(
            "weapon",
            WeaponSettings(self.mode, "damage" if self.benefit in (None, "damage") else "hit"),
            situation,
            replace(self.attacker, range_band=None).circumstances,
            moxie_before(self.attacker.moxie),
        )

    def _attacker_sheet(self):
        weapon = Weapon(
            kind="firearm" if self._is_ranged else "melee",
            skill=SKILL,
            dv=str(self.weapon.dv),
            ap=self.weapon.ap,
            modes=dict.fromkeys(FIRE_MODES, True),
            capacity=MAGAZINE if self._is_ranged else 0,
            area="cone" if self.weapon.cone else "none",
            add_db=True,
        )
        overrides = {"damage_bonus": self.weapon.db}
        return self.attacker.sheet(items={"weapon": weapon}, overrides=overrides)

    def _victim_sheet(self):
        defender, target = self._defender, self.target
        fray = defender.base if defender.fray is None else defender.fray
        # At range the rules halve Fray, so a figure that must be used as it is goes in doubled.
        if self._is_ranged and not (defender.ranged and defender.fray is not None):
            fray *= 2
        target = replace(
            target,
            dur=target.dur or UNBREAKABLE,
            wounds=max(target.wounds, defender.wounds),
            traumas=max(target.traumas, defender.traumas),
        )
        return target.sheet(skills={"fray": Skill(override=fray)})


def _read_attack(card):
    result = {
        "attack": read_test(card, ATTACK),
        "defense": read_test(card, DEFENSE),
        "rounds": card.after("actor0").gear_of("weapon").spent,
    }
    if is_undecided(result["attack"], result["defense"]):
        return result
    (headline,) = card.report.headlines
    result |= {"hit": headline.key == "attack.headline.hits"} | damage.read_hit(card, "target0")
    # If a damage die is not given, its lowest and highest faces may agree where a face between them
    # does not: neither a scratch nor death leaves a victim bleeding.
    if any(die.faces != 100 and card.dice.given(die.name) is None for die in card.shown_dice()):
        return {key: result[key] for key in ("attack", "defense", "rounds", "hit", "armor")}
    return result


def is_undecided(attack, defense):
    """Whether the hit depends on a d100 that the case does not give.

    Trying 00 and 99 is not enough here: a roll between them may win where both lose.
    """
    return "roll" not in attack or bool(attack["success"] and defense and "roll" not in defense)


class ShockExample(Record, frozen=True):
    """A shock weapon that does no damage strikes someone unawares."""

    dur: Amount
    damage: Amount = 0
    wounds: Amount = 0
    energy_armor: Amount = 0
    modifiers: tuple[int, ...] = ()

    class Rolls(Record, frozen=True):
        roll: D100 = None

    def play(self, rolls, settings):
        # The card rolls this test unasked, so no modifier can be declared. The GM works out what
        # they come to, and types a bonus as more armour and a penalty as more damage.
        hurt = Side(wounds=self.wounds)
        typed = net_modifier(replace(hurt, modifiers=self.modifiers), settings)
        typed -= net_modifier(hurt, settings)
        body = Body(self.damage - min(0, typed), self.wounds)
        victim = character(dur=self.dur, armor=self.energy_armor + max(0, typed), body=body)
        baton = Weapon(kind="melee", skill=SKILL, dv="", shock=True)
        attacker = Side(50).sheet(items={"baton": baton})
        action = Attack("baton", situation=Situation(surprised=True))
        dice = Script({ATTACK: 1, "target0.shock": rolls.roll})
        card = Card(action, settings, dice, [attacker], [victim])
        result = read_test(card, "target0.shock")
        result["modifier"] += typed
        if rolls.roll is not None:
            shocks = (
                c for c in card.after("target0").active_conditions.values() if c.kind == "shocked"
            )
            result["turns_incapacitated"] = sum(shock.left - SHOCK_RECOVERY for shock in shocks)
        return result
