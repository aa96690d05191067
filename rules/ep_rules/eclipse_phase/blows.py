"""From a hit to a damage value and the armour that meets it (EP-ATK-5 to 7)."""

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction

from ..dice import Dice, Die
from ..expression import Expression, parse
from ..phrases import Phrase, say, verbatim
from ..report import Term
from .armor import armor_rating, effective_armor
from .arms import Arms
from .character import Character
from .checks import WIDE_MARGIN, Check
from .figures import Figure, damage_bonus, divide_up, figure
from .situation import Situation

_GENTLE = ("shove", "trip", "subdue_hard")


@dataclass(frozen=True, slots=True)
class Addend:
    """Dice or a constant within a DV. Its dice keep their `name` whatever else is amended."""

    name: str
    reason: Phrase
    amount: Expression


@dataclass(frozen=True, slots=True)
class Factor:
    reason: Phrase
    times: Fraction
    up: bool = False

    def applied(self, dv: Figure) -> Figure:
        product = dv.value * self.times.numerator
        over = self.times.denominator
        scaled = divide_up(product, over) if self.up else product // over
        return dv.plus(self.reason, scaled - dv.value)


@dataclass(frozen=True, slots=True)
class Formula:
    """Steps (a) to (c) of EP-ATK-7."""

    base: tuple[Addend, ...] = ()
    factors: tuple[Factor, ...] = ()
    added: tuple[Addend, ...] = ()

    def roll(self, dice: Dice, prefix: str) -> tuple[Figure, tuple[Die, ...]]:
        thrown: list[Die] = []

        def terms(addends: tuple[Addend, ...]) -> tuple[Term, ...]:
            rolls = [each.amount.roll(dice, f"{prefix}.{each.name}") for each in addends]
            thrown.extend(die for roll in rolls for die in roll.dice)
            return tuple(Term(a.reason, r.total) for a, r in zip(addends, rolls, strict=True))

        scaled = self._scaled(Figure(terms(self.base)))
        return Figure((*scaled.terms, *terms(self.added))), tuple(thrown)

    def ways(self) -> Counter[int]:
        """In how many ways the dice can give each total."""
        scaled: Counter[int] = Counter()
        for total, ways in _sum(self.base).ways().items():
            scaled[self._scaled(figure(say("damage.value"), total)).value] += ways
        return _sum(self.added).ways(scaled)

    def _scaled(self, dv: Figure) -> Figure:
        dv = dv.at_least(0)
        for factor in self.factors:
            dv = factor.applied(dv)
        return dv


def _sum(addends: tuple[Addend, ...]) -> Expression:
    handfuls = tuple(handful for each in addends for handful in each.amount.handfuls)
    return Expression(handfuls, sum(each.amount.constant for each in addends))


def addend(name: str, reason: Phrase, amount: Expression) -> Addend:
    told = say("attack.addend", reason=reason, dice=str(amount)) if amount.handfuls else reason
    return Addend(name, told, amount)


def weapon_formula(character: Character, arms: Arms) -> Formula:
    """Step (a), and the multipliers of the ammunition. A weapon with no DV gets no bonus."""
    if (dv := arms.dv) is None:
        return Formula()
    base, factors = [Addend("damage", verbatim(str(dv)), dv)], []
    if arms.weapon.add_db and not arms.explodes and (bonus := damage_bonus(character).value):
        base.append(addend("bonus", say("figure.damage_bonus"), Expression((), bonus)))
    for each in arms.rounds:
        name = say(f"ammo.{each.id}")
        if each.dv:
            base.append(addend("smart" if each.smart else "ammo", name, parse(each.dv)))
        if each.dv_factor != 1:
            factors.append(Factor(name, Fraction(each.dv_factor)))
    if size := arms.size:  # EP-AREA-6
        if size.dv_add:
            base.append(addend("size", say(f"item.size.{size.id}"), parse(size.dv_add)))
        factors.append(Factor(say(f"item.size.{size.id}"), Fraction(size.dv_factor)))
    return Formula(tuple(base), tuple(factors))


@dataclass(frozen=True, slots=True)
class Quality:
    """All that the attacker's roll still decides once it has hit."""

    critical: bool = False
    tier: int = 0

    @classmethod
    def of(cls, check: Check) -> "Quality":
        return cls(check.critical, min(2, check.margin // WIDE_MARGIN)) if check.success else cls()

    @property
    def excellent(self) -> bool:
        return self.tier > 0


@dataclass(frozen=True, slots=True)
class Blow:
    """One hit on its way in. The card and the odds both work from this, so they cannot differ."""

    arms: Arms
    situation: Situation
    quality: Quality

    @property
    def harms(self) -> bool:
        """EP-SPEC-3 to 5."""
        maneuver = self.situation.maneuver
        if not self.arms.weapon.dv.strip() or maneuver in ("touch", "subdue"):
            return False
        spared = any(each.dv_factor == 0 for each in self.arms.rounds)
        return not spared and (self.quality.critical or maneuver not in _GENTLE)

    def achieves(self, aim: str) -> bool:
        """EP-SPEC-1."""
        return self.situation.called == aim and self.quality.excellent

    def with_margin(self, rolled: Figure) -> Figure:
        """EP-ATK-5."""
        tier = self.quality.tier
        return rolled.plus(say("attack.margin", margin=WIDE_MARGIN * tier), 5 * tier).at_least(0)

    def reaching(self, dv: Figure, *, shock_resisted: bool = False) -> Figure:
        """What is left of the DV for one victim (EP-SPEC-1, 6 and 10)."""
        dv = dv.at_least(0)
        if self.achieves("disarm"):
            dv = Factor(say("situation.called.disarm"), Fraction(1, 2), up=True).applied(dv)
        if shock_resisted:
            dv = Factor(say("resist.shock.passed"), Fraction(1, 2), up=True).applied(dv)
        is_gun = self.arms.weapon.kind != "melee" and not self.arms.explodes
        if self.situation.structure and is_gun:
            dv = Factor(say("modifier.structure"), Fraction(1, 3)).applied(dv)
        return dv

    def armor(self, victim: Character) -> Figure:
        """EP-ARM-2, EP-ATK-6, EP-SPEC-1 and 10."""
        rating = (
            armor_rating(victim, self.arms.weapon.armor_type)
            .plus(say("modifier.barrier"), 2 * self.situation.barrier)
            .plus(say("modifier.vehicle"), self.situation.vehicle)
        )
        if self.quality.critical:
            return rating.plus(say("attack.critical_hit"), -rating.value)
        if self.achieves("armor"):
            return rating.plus(say("situation.called.armor"), -rating.value)
        return effective_armor(rating, ap=self.arms.ap, factor=self.arms.armor_factor)
