"""A number typed into a token's bar. A fall is one hit that ignores armour; a rise heals."""

from typing import Literal

from ...action import Action, Actor, Resolution, Scene
from ...bounds import Signed
from ...dice import Dice
from ...effects import Add
from ...phrases import Refusal, say
from ...report import Fact, Part, Report
from ..figures import durability, figure, lucidity
from ..sheet import character_of
from .harm import Harm, conclude, require_body, victims


class TypeInBar(Action, frozen=True, tag="ep.bar"):
    """`value` is what the bar should read, or with `relative`, how far it should move."""

    bar: Literal["health", "lucidity"]
    value: Signed
    relative: bool = False

    def resolve(self, scene: Scene, dice: Dice) -> Resolution:
        harms = victims(scene, dice)
        return conclude(Report(say(f"bar.{self.bar}.title"), tuple(map(self._move, harms))), harms)

    def _gauge(self, actor: Actor) -> tuple[tuple[str, ...], int, int]:
        """Where the points lost are kept, how many they are, and the bar's maximum."""
        character = character_of(actor)
        if self.bar == "lucidity":
            return ("stress",), character.stress, lucidity(character).value
        path = ("bodies", require_body(actor), "damage")
        return path, character.body.damage, durability(character).value

    def _move(self, harm: Harm) -> Part:
        path, lost, full = self._gauge(harm.actor)
        rise = min(lost, self.value if self.relative else self.value - (full - lost))
        if rise == 0:
            raise Refusal("bar_unchanged", who=harm.actor.who)
        if rise < 0:
            loss = figure(say("bar.typed"), -rise)
            if self.bar == "lucidity":
                harm.stress(loss)
            else:
                harm.hit(loss, None)
            return harm.part()
        # Wounds and traumas stay: each came from one hit, not from the total (EP-DMG-2).
        harm.effects.append(Add(harm.key, harm.actor.who, path, -rise))
        words = "stress" if self.bar == "lucidity" else "damage"
        facts = (
            Fact(say(f"bar.{self.bar}.regained", count=rise), "good", private=True),
            Fact(say(f"{words}.total", total=lost - rise, limit=full), private=True),
        )
        return Part(harm.key, harm.actor.who, say("bar.recovers"), "good", facts=facts)
