"""Turns a card's changes (+4 damage) into the values that Foundry should store (damage = 11)."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

import msgspec
from msgspec import UNSET
from msgspec.structs import asdict

from ep_protocol.outcomes import Patch, Snapshot, Snapshots, Write
from ep_rules.action import Sheet
from ep_rules.phrases import Refusal
from ep_rules.world_settings import WorldSettings

from .card_changes import CardChanges, PendingChanges
from .changes import ValueRef
from .fields import find, read_value, with_values
from .replay import Replace, State

Path = tuple[str, ...]


def derived_patch(snapshot: Snapshot, settings: WorldSettings) -> Patch:
    """A patch that writes all of an actor's derived figures, and nothing else."""
    derived = asdict(snapshot.sheet.under(settings).derive(settings))
    return Patch(snapshot.who.uuid, snapshot.fingerprint, tuple(_derived_writes(derived)))


def _derived_writes(derived: dict[str, Any]) -> list[Write]:
    return [Write(("derived", key), msgspec.to_builtins(value)) for key, value in derived.items()]


def plan_patches(
    card_changes: CardChanges,
    by_actor: Mapping[str, Sequence[PendingChanges]],
    fresh: Snapshots,
    settings: WorldSettings,
) -> list[Patch]:
    """Enters the pending changes in the histories, and returns a patch for each actor.

    An actor with no snapshot in `fresh` is skipped.
    """
    with_snapshots = ((pending, fresh.get(uuid)) for uuid, pending in by_actor.items())
    return [
        _plan(card_changes, pending, snapshot, settings)
        for pending, snapshot in with_snapshots
        if snapshot
    ]


def _plan(
    card_changes: CardChanges,
    pending: Sequence[PendingChanges],
    snapshot: Snapshot,
    settings: WorldSettings,
) -> Patch:
    before: Sheet = snapshot.sheet
    found = {each.value: read_value(before, each.value) for each in pending}
    for each in pending:
        card_changes.continue_history(each.value, snapshot.aliases)
        card_changes.revise(each, found[each.value])
    states = {value: _replayed(card_changes, snapshot, value) for value in found}
    changed = {value: state for value, state in states.items() if state != found[value]}
    after = _written(snapshot, changed)
    # Prune: delete the entries that are over. Only a new entry makes the sheet grow, so do it then.
    if any(isinstance(change.step, Replace) for each in pending for change in each.goal.values()):
        for path in sorted(before.lapsed() & after.lapsed()):
            value = ValueRef(snapshot.who.uuid, path, whole=True)
            card_changes.continue_history(value, snapshot.aliases)
            card_changes.open(value, pending[0].card.id, read_value(before, value)).recompute()
            states[value] = changed[value] = None
        after = _written(snapshot, changed)
    for value in states:
        card_changes.opened[value].close(read_value(after, value))
    return _patch(snapshot, after, changed, settings)


def _replayed(card_changes: CardChanges, snapshot: Snapshot, value: ValueRef) -> State:
    """The value's new state. Refuses if a raised cost, or a later one, could not be paid."""
    history = card_changes.opened[value]
    raised = card_changes.raised_costs.get(value)
    if raised and raised.cost and history.leaves_a_cost_unpaid():
        raise Refusal("cannot_pay", who=snapshot.who, resource=raised.cost)
    return history.recompute()


def _written(snapshot: Snapshot, states: dict[ValueRef, State]) -> Sheet:
    try:
        return with_values(snapshot.sheet, states)
    except msgspec.ValidationError:
        raise Refusal("sheet_full", who=snapshot.who) from None


def _patch(
    snapshot: Snapshot, after: Sheet, values: Iterable[ValueRef], settings: WorldSettings
) -> Patch:
    before: Sheet = snapshot.sheet
    written = dict(each for value in values for each in _writes(before, after, value))
    derived = (
        after.under(settings).derive_changes(before.under(settings), settings) if written else {}
    )
    kept = (Write(path, stored) for path, stored in written.items() if stored is not UNSET)
    return Patch(
        snapshot.who.uuid,
        snapshot.fingerprint,
        set=(*kept, *_derived_writes(derived)),
        unset=tuple(path for path, stored in written.items() if stored is UNSET),
    )


def _writes(before: Sheet, after: Sheet, value: ValueRef) -> Iterator[tuple[Path, Any]]:
    """The paths whose contents differ, each with its new contents or UNSET."""
    path = value.path
    was, now = find(before, path), find(after, path)
    if was is UNSET and not value.whole and len(path) > 2:
        # A record that did not exist is written in full, so Foundry has no defaults to supply.
        yield from (((*path[:-1], key), each) for key, each in find(after, path[:-1]).items())
    elif value.whole and UNSET not in (was, now):
        yield from (((*path, key), each) for key, each in now.items() if each != was[key])
    elif was != now:
        yield path, now
