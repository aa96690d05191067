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

from .card_changes import CardChanges, Due
from .changes import Value
from .fields import find, read_value, with_values
from .replay import Replace, State

Path = tuple[str, ...]


def figures_patch(snapshot: Snapshot, table: WorldSettings) -> Patch:
    derived = asdict(snapshot.sheet.under(table).derive(table))
    return Patch(snapshot.who.uuid, snapshot.fingerprint, tuple(_derived(derived)))


def _derived(figures: dict[str, Any]) -> list[Write]:
    return [Write(("derived", key), msgspec.to_builtins(value)) for key, value in figures.items()]


def plan_all(
    ledger: CardChanges, due: Mapping[str, Sequence[Due]], fresh: Snapshots, table: WorldSettings
) -> list[Patch]:
    """A patch for each actor that has a snapshot."""
    seen = ((owed, fresh.get(uuid)) for uuid, owed in due.items())
    return [_plan(ledger, owed, snapshot, table) for owed, snapshot in seen if snapshot]


def _plan(
    ledger: CardChanges, owed: Sequence[Due], snapshot: Snapshot, table: WorldSettings
) -> Patch:
    before: Sheet = snapshot.sheet
    found = {due.value: read_value(before, due.value) for due in owed}
    for due in owed:
        ledger.continue_history(due.value, snapshot.aliases)
        ledger.revise(due, found[due.value])
    states = {value: _settled(ledger, snapshot, value) for value in found}
    changed = {value: state for value, state in states.items() if state != found[value]}
    after = _written(snapshot, changed)
    # Pruning waits for a new entry, since only that makes the sheet grow.
    if any(isinstance(change.step, Replace) for due in owed for change in due.goal.values()):
        for path in sorted(before.lapsed() & after.lapsed()):
            value = Value(snapshot.who.uuid, path, whole=True)
            ledger.continue_history(value, snapshot.aliases)
            ledger.open(value, owed[0].case.card, read_value(before, value)).settle()
            states[value] = changed[value] = None
        after = _written(snapshot, changed)
    for value in states:
        ledger.opened[value].close(read_value(after, value))
    return _patch(snapshot, after, changed, table)


def _settled(ledger: CardChanges, snapshot: Snapshot, value: Value) -> State:
    history = ledger.opened[value]
    raised = ledger.raised_costs.get(value)
    if raised and raised.cost and history.leaves_a_cost_unpaid():
        raise Refusal("cannot_pay", who=snapshot.who, resource=raised.cost)
    return history.settle()


def _written(snapshot: Snapshot, states: dict[Value, State]) -> Sheet:
    try:
        return with_values(snapshot.sheet, states)
    except msgspec.ValidationError:
        raise Refusal("sheet_full", who=snapshot.who) from None


def _patch(
    snapshot: Snapshot, after: Sheet, values: Iterable[Value], table: WorldSettings
) -> Patch:
    before: Sheet = snapshot.sheet
    written = dict(each for value in values for each in _writes(before, after, value))
    figures = after.under(table).derive_changes(before.under(table), table) if written else {}
    kept = (Write(path, stored) for path, stored in written.items() if stored is not UNSET)
    return Patch(
        snapshot.who.uuid,
        snapshot.fingerprint,
        set=(*kept, *_derived(figures)),
        unset=tuple(path for path, stored in written.items() if stored is UNSET),
    )


def _writes(before: Sheet, after: Sheet, value: Value) -> Iterator[tuple[Path, Any]]:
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
