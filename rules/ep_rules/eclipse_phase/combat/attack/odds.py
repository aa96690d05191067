"""Counts every possible roll to give the exact odds of one attack on one victim, without Moxie."""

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
    """The chances to hit, to cause each number of wounds, and to take the victim out (`drop`).

    A miss counts as 0 wounds.
    """

    hit: Fraction
    wounds: dict[int, Fraction]
    drop: Fraction

    @property
    def wound(self) -> Fraction:
        return 1 - self.wounds.get(0, Fraction(0))


class OddsCounter:
    """Counts the combinations of dice in which an attack reaches one victim.

    One combination is the attack's d100, the defence's d100, the damage dice and a d100 against
    shock. Counting in whole numbers keeps the odds exact. Call `shots` or `blasts` once.
    """

    def __init__(
        self, wielded: WieldedWeapon, situation: Situation, formula: Formula, victim: Character
    ) -> None:
        self._wielded, self._situation, self._victim = wielded, situation, victim
        self._ways = formula.ways()
        self._damage_rolls = sum(self._ways.values())
        self._hits = 0
        # The number of combinations, by whether the victim convulses and then by damage after
        # armour.
        self._damage_counts = {False: defaultdict[int, int](int), True: defaultdict[int, int](int)}

    def shots(self, target: int, defense: int | None, profile: Profile) -> Odds:
        """Return the odds of a direct attack. `defense` is None if the victim does not roll."""
        for quality, pairs in _qualities(target, defense, profile).items():
            self._count_hits(quality, pairs)
        if self._wielded.bursts_nearby:
            near = sum(miss.margin <= NEAR_MISS for miss in _misses(target, profile))
            armor = (
                HitDamage(self._wielded, self._situation, HitQuality()).armor(self._victim).value
            )
            # A burst's two d10s (damage, distance) have 100 outcomes, and replace the defence's
            # d100.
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
        """Return the odds of a blast, including misses that scatter near `place` (EP-AREA-4)."""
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
        """Count the damage of hits of one quality, which so many `pairs` of d100s give."""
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
    """Count the pairs of attack and defence rolls that give a hit of each quality."""
    hits = defaultdict[HitQuality, int](int)
    for check, wins in wins_by_roll(target, defense, profile):
        hits[HitQuality.of(check)] += wins
    return hits


def _misses(target: int, profile: Profile) -> list[Check]:
    checks = (judge(roll, target=target, profile=profile) for roll in ROLLS)
    return [check for check in checks if not check.success]


def _dropping(victim: Character, hit: Hit) -> int:
    """Return on how many of a d100's rolls this hit takes the victim out (EP-DMG-1, 4 and 5)."""
    is_bot = victim.sleeve.kind == "bot"
    if hit.state != "active" or (is_bot and hit.unconsciousness_test):
        return _D100
    if hit.knockdown_test if is_bot else hit.unconsciousness_test:
        return _D100 - success_count(resist_target(victim, hit.wounds).value)
    return 0
