"""The exact chances of one attack on one victim, by counting rolls. No Moxie is spent."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from fractions import Fraction

from ..phrases import say
from .arms import Arms
from .blows import Blow, Formula, Quality
from .character import Character
from .checks import ROLLS, judge, success_chance, wins_by_roll
from .figures import figure, is_organic
from .health import Hit, blast_falloff, take_hit
from .situation import Situation
from .tables import Profile
from .targets import resist_target, shock_target

NEAR_MISS = 10
_D10 = range(1, 11)


@dataclass(frozen=True, slots=True)
class Odds:
    """`wounds` counts a miss as 0. To `drop` someone is to leave them unable to fight on."""

    hit: Fraction
    wounds: dict[int, Fraction]
    drop: Fraction

    @property
    def wound(self) -> Fraction:
        return 1 - self.wounds.get(0, Fraction(0))


def bursts_nearby(arms: Arms) -> bool:
    """EP-FIRE-9."""
    return arms.fires("proximity-ammo") and arms.weapon.smartlink


def attack_odds(
    arms: Arms,
    situation: Situation,
    formula: Formula,
    victim: Character,
    *,
    target: int,
    defense: int | None,
    profile: Profile,
) -> Odds:
    hits: defaultdict[Quality, Fraction] = defaultdict(Fraction)
    for check, chance in wins_by_roll(target, defense, profile):
        hits[Quality.of(check)] += chance
    wounds: defaultdict[int, Fraction] = defaultdict(Fraction)
    drop = Fraction(0)

    def count(dv: int | None, armor: int, chance: Fraction, *, convulsed: bool = False) -> None:
        nonlocal drop
        hit = None if dv is None else take_hit(victim, dv=dv, armor=armor)
        wounds[hit.wounds if hit else 0] += chance
        drop += chance if convulsed else chance * _dropping(victim, hit)

    shocks: dict[bool | None, Fraction] = {None: Fraction(1)}
    if arms.shocks and is_organic(victim):
        resists = success_chance(shock_target(victim).value)
        shocks = {True: resists, False: 1 - resists}
    ways = formula.ways()
    for quality, chance in hits.items():
        blow = Blow(arms, situation, quality)
        armor = blow.armor(victim).value
        for resisted, share in shocks.items():
            values: Counter[int | None] = Counter()
            for total, number in ways.items():
                rolled = blow.with_margin(figure(say("damage.value"), total))
                dv = blow.reaching(rolled, shock_resisted=bool(resisted)).value
                values[dv if blow.harms else None] += number
            for value, number in values.items():
                likelihood = chance * share * Fraction(number, ways.total())
                count(value, armor, likelihood, convulsed=resisted is False)

    if bursts_nearby(arms):
        checks = (judge(roll, target=target, profile=profile) for roll in ROLLS)
        near = Fraction(sum(not c.success and c.margin <= NEAR_MISS for c in checks), len(ROLLS))
        armor = Blow(arms, situation, Quality()).armor(victim).value
        for dv in (max(0, face + blast_falloff(metres)) for face in _D10 for metres in _D10):
            count(dv, armor, near / len(_D10) ** 2)
    wounds[0] += 1 - sum(wounds.values())
    possible = {number: chance for number, chance in sorted(wounds.items()) if chance}
    return Odds(sum(hits.values(), Fraction(0)), possible, drop)


def _dropping(victim: Character, hit: Hit | None) -> Fraction:
    """EP-DMG-1, 4 and 5."""
    if hit is None:
        return Fraction(0)
    is_bot = victim.sleeve.kind == "bot"
    if hit.state != "active" or (is_bot and hit.unconsciousness_test):
        return Fraction(1)
    if hit.knockdown_test if is_bot else hit.unconsciousness_test:
        return 1 - success_chance(resist_target(victim, hit.wounds).value)
    return Fraction(0)
