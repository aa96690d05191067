"""The kind `range`: the band of an attack at a distance, and the distances where bands end."""

from bisect import bisect_right
from functools import cache

from msgspec.structs import replace

from ep_rules.bounds import Record
from ep_rules.eclipse_phase.combat.attack.action import Attack
from ep_rules.eclipse_phase.combat.situation import Situation
from ep_rules.eclipse_phase.model.items import Weapon, WeaponSettings
from ep_rules.phrases import Refusal
from ep_rules.places import FARTHEST

from ..card import Card
from ..scripted_dice import Script
from .sheets import SKILL, Side

BANDS = ("short", "medium", "long", "extreme")
# None is beyond the weapon's range.
_OUTWARDS = ("point_blank", *BANDS, None)
MICROMETRES = 1_000_000


class RangeExample(Record, frozen=True):
    range_m: tuple[float, float, float, float]
    distance_m: float = 0
    gravity: float = 1
    beam: bool = False
    vacuum: bool = False

    class Rolls(Record, frozen=True):
        pass

    def play(self, _rolls, settings):
        band, modifier = self._shoot(settings, self.distance_m)
        return {
            **{f"{name}_limit": limit for name, limit in self._limits(settings).items()},
            # EP-RNG-1 has four bands; point-blank is a bonus within the first.
            "band": "short" if band == "point_blank" else band,
            "modifier": modifier,
        }

    def _shoot(self, settings, metres):
        """The band on the card and the modifier in its working, or None twice if it is refused."""
        limits = {f"{band}_m": limit for band, limit in zip(BANDS, self.range_m, strict=True)}
        gun = Weapon(kind="beam" if self.beam else "firearm", skill=SKILL, dv="", **limits)
        weapon_settings = WeaponSettings(gravity=self.gravity, vacuum=self.vacuum)
        action = Attack("gun", weapon_settings, Situation(distance_m=metres))
        try:
            card = Card(action, settings, Script({}), [Side().sheet(items={"gun": gun})])
        except Refusal as refusal:
            if refusal.code != "out_of_range":
                raise
            return None, None
        _, step = card.roll_of("actor0.attack")
        band = card.fact("actor0", "attack.at_range")["band"].key.removeprefix("range.")
        return band, step.sum.value - step.terms[0].value

    def _limits(self, settings):
        """The distance at which each band ends, or None for line of sight.

        A band that ends within point-blank range is never named on a card. Its end is measured on
        a gun with a thousand times the range.
        """
        limits, scale = self._visible_limits(settings), 1000
        if hidden := [band for band in BANDS if band not in limits]:
            larger = replace(self, range_m=tuple(scale * limit for limit in self.range_m))
            scaled = larger._visible_limits(settings)
            limits |= {band: round(scaled.get(band, 0) / scale, 6) for band in hidden}
        return limits

    def _visible_limits(self, settings):
        """No card prints a limit, so a binary search finds the farthest shot in each band."""

        @cache
        def rank(micrometres):
            return _OUTWARDS.index(self._shoot(settings, micrometres / MICROMETRES)[0])

        distances, limits = range(FARTHEST * MICROMETRES + 1), {}
        for band in BANDS:
            farthest = bisect_right(distances, _OUTWARDS.index(band), key=rank) - 1
            if farthest == distances[-1]:  # Line of sight.
                limits[band] = None
            elif _OUTWARDS[rank(farthest)] != "point_blank":
                limits[band] = farthest / MICROMETRES
        return limits
