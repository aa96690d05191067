"""Moves, which are changes, become patches, which are values, against a fresh snapshot."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

import msgspec
from msgspec.structs import replace

from ep_protocol.outcomes import Patch, Snapshot, Write
from ep_rules.action import Table
from ep_rules.effects import Add
from ep_rules.phrases import Refusal

from .ledger import Move, write_off

Stored = dict[str, Any]


def figures_patch(snapshot: Snapshot, table: Table) -> Patch:
    derived = msgspec.to_builtins(snapshot.sheet.derive(table))
    writes = tuple(Write(("derived", key), value) for key, value in derived.items())
    return Patch(snapshot.who.uuid, snapshot.fingerprint, writes)


def plan(
    snapshot: Snapshot,
    moves: Sequence[Move],
    table: Table,
    history: Callable[[], Iterable[Move]],
) -> tuple[Patch, list[Move]]:
    """One actor's patch, and the moves as bounds let them be made.

    `history` gives the actor's earlier moves; it is called only when a reversal falls short.
    """
    stored: Stored = msgspec.to_builtins(snapshot.sheet)
    writes: dict[tuple[str, ...], Any] = {}
    made: list[Move] = []
    begun: list[tuple[str, ...]] = []
    for move in moves:
        *parents, key = move.path
        holder = _descend(stored, parents)
        if isinstance(move.effect, Add):
            if not holder:
                begun.append(tuple(parents))
            before = holder.get(key, 0)
            after = max(0, min(before + move.applied, max(before, _ceiling(stored, move.effect))))
            writes[move.path] = holder[key] = after
            made.append(replace(move, applied=after - before))
            if (shortfall := move.applied - (after - before)) and _reverses(move):
                made += write_off(move, shortfall, [*history(), *made])
        else:
            made.append(move)
            if move.wanted > 0:
                writes[move.path] = holder[key] = move.effect.entry
            elif holder.pop(key, None) is not None:
                writes[move.path] = None
    try:
        sheet = msgspec.convert(stored, type(snapshot.sheet))
    except msgspec.ValidationError:
        raise Refusal("sheet_full", who=snapshot.who) from None
    for path in begun:
        # A record that did not exist is written whole, so Foundry has no defaults to supply.
        record = _descend(msgspec.to_builtins(sheet), path)
        writes |= {(*path, key): value for key, value in record.items()}
    unchanged = figures_patch(snapshot, table).set
    figures = figures_patch(replace(snapshot, sheet=sheet), table).set
    patch = Patch(
        snapshot.who.uuid,
        snapshot.fingerprint,
        set=(
            *(Write(path, value) for path, value in writes.items() if value is not None),
            *(write for write in figures if write not in unchanged),
        ),
        unset=tuple(path for path, value in writes.items() if value is None),
    )
    return patch, made


def check_costs(snapshot: Snapshot, moves: Sequence[Move]) -> None:
    """Costs are checked against what the actor has now, not what the card remembers."""
    stored: Stored | None = None
    for move in moves:
        if isinstance(move.effect, Add) and move.effect.cost is not None:
            stored = stored or msgspec.to_builtins(snapshot.sheet)
            holder, key = _descend(stored, move.path[:-1]), move.path[-1]
            holder[key] = holder.get(key, 0) + move.applied
            if holder[key] < 0:
                raise Refusal("cannot_pay", who=snapshot.who, resource=move.effect.cost)


def _reverses(move: Move) -> bool:
    return isinstance(move.effect, Add) and move.wanted * move.effect.amount < 0


def _descend(stored: Stored, path: Iterable[str]) -> Stored:
    for key in path:
        stored = stored.setdefault(key, {})
    return stored


def _ceiling(stored: Stored, effect: Add) -> int:
    if isinstance(effect.ceiling, int):
        return effect.ceiling
    return int(_descend(stored, effect.ceiling[:-1])[effect.ceiling[-1]])
