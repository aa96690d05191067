"""The exact chances of one attack on one victim, by counting rolls. No Moxie is spent."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from fractions import Fraction

from ..phrases import say
from ..places import Place, distance
from .areas import dv_at, scatter
from .arms import Arms
from .blows import Blow, Formula, Quality
from .character import Character
from .checks import ROLLS, Check, judge, success_chance, wins_by_roll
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


class Tally:
    """Adds up the ways in which an attack can reach one victim. All the rest are misses."""

    def __init__(
        self, arms: Arms, situation: Situation, formula: Formula, victim: Character
    ) -> None:
        self._arms, self._situation, self._victim = arms, situation, victim
        self._ways = formula.ways()
        self._hit = Fraction(0)
        # By the DV that arrives, the armour that meets it, and whether a shock test is failed.
        self._ends: defaultdict[tuple[int, int, bool], Fraction] = defaultdict(Fraction)

    def shots(self, target: int, defense: int | None, profile: Profile) -> Odds:
        for quality, chance in _qualities(target, defense, profile).items():
            self._strike(quality, chance)
        if bursts_nearby(self._arms):
            near = sum(miss.margin <= NEAR_MISS for miss in _misses(target, profile))
            armor = Blow(self._arms, self._situation, Quality()).armor(self._victim).value
            for dv in (max(0, face + blast_falloff(metres)) for face in _D10 for metres in _D10):
                self._ends[dv, armor, False] += Fraction(near, len(ROLLS) * len(_D10) ** 2)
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
        for quality, chance in _qualities(target, defense, profile).items():
            self._strike(quality, chance, distance(place, point))
        landings = Counter(
            distance(place, scatter(origin, point, face, miss))
            for miss in _misses(target, profile)
            for face in _D10
        )
        for metres, number in landings.items():
            self._strike(Quality(), Fraction(number, len(ROLLS) * len(_D10)), metres)
        return self._odds()

    def _strike(self, quality: Quality, chance: Fraction, metres: float | None = None) -> None:
        blow = Blow(self._arms, self._situation, quality)
        armor, each = blow.armor(self._victim).value, chance / self._ways.total()
        shocks: dict[bool | None, Fraction] = {None: Fraction(1)}
        if self._arms.shocks and is_organic(self._victim):
            resists = success_chance(shock_target(self._victim).value)
            shocks = {True: resists, False: 1 - resists}
        for total, ways in self._ways.items():
            rolled = figure(say("damage.value"), total)
            rolled = blow.with_margin(rolled) if blow.harms else rolled
            dv = rolled if metres is None else dv_at(self._arms, rolled, metres)
            if dv is None:
                continue
            self._hit += each * ways
            for resisted, share in shocks.items():
                value = blow.reaching(dv, shock_resisted=bool(resisted)).value if blow.harms else 0
                self._ends[value, armor, resisted is False] += each * ways * share

    def _odds(self) -> Odds:
        wounds: defaultdict[int, Fraction] = defaultdict(Fraction)
        drop = Fraction(0)
        for (dv, armor, convulsed), chance in self._ends.items():
            hit = take_hit(self._victim, dv=dv, armor=armor)
            wounds[hit.wounds] += chance
            drop += chance if convulsed else chance * _dropping(self._victim, hit)
        wounds[0] += 1 - sum(wounds.values())
        return Odds(self._hit, {n: chance for n, chance in sorted(wounds.items()) if chance}, drop)


def _qualities(target: int, defense: int | None, profile: Profile) -> dict[Quality, Fraction]:
    hits: defaultdict[Quality, Fraction] = defaultdict(Fraction)
    for check, chance in wins_by_roll(target, defense, profile):
        hits[Quality.of(check)] += chance
    return hits


def _misses(target: int, profile: Profile) -> list[Check]:
    checks = (judge(roll, target=target, profile=profile) for roll in ROLLS)
    return [check for check in checks if not check.success]


def _dropping(victim: Character, hit: Hit) -> Fraction:
    """EP-DMG-1, 4 and 5."""
    is_bot = victim.sleeve.kind == "bot"
    if hit.state != "active" or (is_bot and hit.unconsciousness_test):
        return Fraction(1)
    if hit.knockdown_test if is_bot else hit.unconsciousness_test:
        return 1 - success_chance(resist_target(victim, hit.wounds).value)
    return Fraction(0)
