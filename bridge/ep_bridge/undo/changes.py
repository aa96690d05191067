"""An action's effects, as changes to the values that an actor stores."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

import msgspec
from msgspec import Struct

from ep_rules.bounds import MOST_POINTS
from ep_rules.effects import Add, Effect, Enter, Reset, Set, Shift, is_immediate
from ep_rules.phrases import Phrase

from .replay import Count, Put, Refill, Replace, Resize, Step, Swap


class ValueRef(NamedTuple):
    """What is replayed as one: a field of an actor, or a `whole` entry or pool."""

    actor: str
    path: tuple[str, ...]
    whole: bool = False


class Change(Struct, frozen=True, array_like=True):
    """What one part of a card does to one value. Its `key` outlasts an amendment.

    A counter's change has its `bounds`. One that is no longer `standing` stays in the value's
    history, so that it can return to its place.
    """

    key: str
    part: str
    step: Step
    immediate: bool
    bounds: dict[str, tuple[int, int]] = {}
    cost: Phrase | None = None
    standing: bool = True

    @property
    def amount_to_pay(self) -> int:
        return abs(self.step.by) if self.cost and isinstance(self.step, Count) else 0


Changes = dict[ValueRef, dict[str, Change]]
"""A card's changes to each value, by key, in the order in which they are made."""


def changes_of(card_id: str, effects: Iterable[Effect]) -> Changes:
    """Costs come first: a point of Moxie is spent before the roll that hardens its spender."""
    changes: Changes = {}
    alike = Counter[tuple[ValueRef, str]]()
    for effect in sorted(
        _with_entry_keys(card_id, effects), key=lambda effect: not is_immediate(effect)
    ):
        value = value_of(card_id, effect)
        kind = f"{effect.part} {effect.__struct_config__.tag} {effect.path[-1]}"
        kind += " now" * is_immediate(effect)
        alike[value, kind] += 1
        key = f"{kind} {alike[value, kind]}"
        cost = effect.cost if isinstance(effect, Add) else None
        change = Change(
            key, effect.part, _step(effect), is_immediate(effect), _bounds(effect), cost
        )
        changes.setdefault(value, {})[key] = change
    return changes


def _with_entry_keys(card_id: str, effects: Iterable[Effect]) -> Iterator[Effect]:
    for effect in effects:
        yield effect
        if isinstance(effect, Enter) and effect.noted_in:
            key = value_of(card_id, effect).path[-1]
            yield Set(effect.part, effect.who, effect.noted_in, key, certain=effect.certain)


def value_of(card_id: str, effect: Effect) -> ValueRef:
    if isinstance(effect, Enter):
        return ValueRef(effect.who.uuid, (*effect.path, f"{card_id}-{effect.name}"), whole=True)
    if effect.in_entry or effect.in_pool:
        return ValueRef(effect.who.uuid, effect.path[:-1], whole=True)
    return ValueRef(effect.who.uuid, effect.path)


def as_json(value: object) -> Any:
    """As JSON holds it, so that it equals what the journal remembers."""
    return msgspec.json.decode(msgspec.json.encode(value))


def _step(effect: Effect) -> Step:
    field = effect.path[-1]
    if isinstance(effect, Add):
        if effect.in_pool and field == "max":
            return Resize(effect.amount, effect.ceiling)
        return Count(field, effect.amount, effect.floor, effect.ceiling)
    if isinstance(effect, Reset):
        return Refill() if effect.to == "max" else Count(field, 0, effect.to, effect.to)
    if isinstance(effect, Enter):
        return Replace(as_json(effect.entry))
    if isinstance(effect, Shift):
        return Swap(field, {rung: effect.of(rung) for rung in effect.ladder})
    return Put(field, as_json(effect.value))


def _bounds(effect: Effect) -> dict[str, tuple[int, int]]:
    if isinstance(effect, Enter) and effect.in_pool:
        return {"value": (0, MOST_POINTS)}
    if not isinstance(effect, Add | Reset):
        return {}
    fields = ("value", "max") if effect.in_pool else effect.path[-1:]
    return dict.fromkeys(fields, (effect.floor if isinstance(effect, Add) else 0, effect.ceiling))
