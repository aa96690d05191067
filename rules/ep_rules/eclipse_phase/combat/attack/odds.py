"""The exact chances of one attack on one victim, by counting rolls. No Moxie is spent."""

from collections import Counter, defaultdict
from fractions import Fraction

from msgspec import Struct

from ep_rules.expression import Ways
from ep_rules.places import Place, distance

from ...core.checks import ROLLS, Check, judge, success_count, wins_by_roll
from ...core.health import Hit, take_hit
from ...core.stats import is_organic
from ...core.target_numbers import resist_target, shock_target
from ...model.character import Character
from ...model.tables import Profile
from ..areas import blast_falloff, scatter, ways_at
from ..hit_damage import Formula, HitDamage, HitQuality, scaled_ways
from ..situation import Situation
from ..wielded_weapon import NEAR_MISS, WieldedWeapon

_D10 = range(1, 11)
_D100 = len(ROLLS)


class Odds(Struct, frozen=True):
    """`wounds` counts a miss as 0. To `drop` someone is to leave them unable to fight on."""

    hit: Fraction
    wounds: dict[int, Fraction]
    drop: Fraction

    @property
    def wound(self) -> Fraction:
        return 1 - self.wounds.get(0, Fraction(0))


class OddsCounter:
    """Adds up the ways in which an attack can reach one victim. All the rest are misses.

    It counts in whole numbers: a way is two d100s, the damage dice, and a d100 against shock.
    """

    def __init__(
        self, wielded: WieldedWeapon, situation: Situation, formula: Formula, victim: Character
    ) -> None:
        self._wielded, self._situation, self._victim = wielded, situation, victim
        self._ways = formula.ways()
        self._damage_rolls = sum(self._ways.values())
        self._hits = 0
        # By whether a shock test is failed, then by the damage that gets through the armour.
        self._damage_counts = {False: defaultdict[int, int](int), True: defaultdict[int, int](int)}

    def shots(self, target: int, defense: int | None, profile: Profile) -> Odds:
        for quality, pairs in _qualities(target, defense, profile).items():
            self._count_hits(quality, pairs)
        if self._wielded.bursts_nearby:
            near = sum(miss.margin <= NEAR_MISS for miss in _misses(target, profile))
            armor = (
                HitDamage(self._wielded, self._situation, HitQuality()).armor(self._victim).value
            )
            # Its two d10s stand for the second d100.
            bursts = Counter(face + blast_falloff(metres) for face in _D10 for metres in _D10)
            self._count_damage(bursts, armor, near * self._damage_rolls * _D100)
        return self._odds()

    def blasts(
        self,
        target: int,
        defense: int | None,
        profile: Profile,
        *,
        origin: Place | None,
        point: Place,
        place: Place,
    ) -> Odds:
        """EP-AREA-4: a miss may still come down near the victim's `place`."""
        for quality, pairs in _qualities(target, defense, profile).items():
            self._count_hits(quality, pairs, distance(place, point))
        landings = Counter(
            distance(place, scatter(origin, point, face, miss))
            for miss in _misses(target, profile)
            for face in _D10
        )
        for metres, number in landings.items():
            self._count_hits(HitQuality(), number * _D100 // len(_D10), metres)
        return self._odds()

    def _count_hits(self, quality: HitQuality, pairs: int, metres: float | None = None) -> None:
        hit_damage, ways = HitDamage(self._wielded, self._situation, quality), self._ways
        armor, harms = hit_damage.armor(self._victim).value, hit_damage.harms
        if harms:
            ways = scaled_ways(ways, (), quality.bonus)
        if metres is not None:
            ways = ways_at(self._wielded, ways, metres)
        reaching = sum(ways.values())
        self._hits += pairs * reaching * _D100
        shocks: dict[bool | None, int] = {None: _D100}
        if self._wielded.shocks and is_organic(self._victim):
            resists = success_count(shock_target(self._victim).value)
            shocks = {True: resists, False: _D100 - resists}
        for resisted, rolls in shocks.items():
            factors = list(hit_damage.lessened_by(shock_resisted=bool(resisted)))
            arriving = (
                {0: reaching} if not harms else scaled_ways(ways, factors) if factors else ways
            )
            self._count_damage(arriving, armor, pairs * rolls, convulsed=resisted is False)

    def _count_damage(self, ways: Ways, armor: int, times: int, *, convulsed: bool = False) -> None:
        counts = self._damage_counts[convulsed]
        for dv, number in ways.items():
            counts[dv - armor if dv > armor else 0] += number * times

    def _odds(self) -> Odds:
        whole, drops = _D100**3 * self._damage_rolls, 0
        wounds = defaultdict[int, int](int)
        for convulsed, counts in self._damage_counts.items():
            for damage, number in counts.items():
                hit = take_hit(self._victim, dv=damage, armor=0)
                wounds[hit.wounds] += number
                drops += number * (_D100 if convulsed else _dropping(self._victim, hit))
        wounds[0] += whole - sum(wounds.values())
        return Odds(
            Fraction(self._hits, whole),
            {n: Fraction(number, whole) for n, number in sorted(wounds.items()) if number},
            Fraction(drops, whole * _D100),
        )


def _qualities(target: int, defense: int | None, profile: Profile) -> dict[HitQuality, int]:
    """Out of the pairs of d100s."""
    hits = defaultdict[HitQuality, int](int)
    for check, wins in wins_by_roll(target, defense, profile):
        hits[HitQuality.of(check)] += wins
    return hits


def _misses(target: int, profile: Profile) -> list[Check]:
    checks = (judge(roll, target=target, profile=profile) for roll in ROLLS)
    return [check for check in checks if not check.success]


def _dropping(victim: Character, hit: Hit) -> int:
    """EP-DMG-1, 4 and 5: on how many rolls of a d100 the victim goes down."""
    is_bot = victim.sleeve.kind == "bot"
    if hit.state != "active" or (is_bot and hit.unconsciousness_test):
        return _D100
    if hit.knockdown_test if is_bot else hit.unconsciousness_test:
        return _D100 - success_count(resist_target(victim, hit.wounds).value)
    return 0
