"""Moves, which are changes, become patches, which are values, against a fresh snapshot."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, partial
from itertools import dropwhile
from typing import Any

import msgspec
from msgspec import UNSET, Struct
from msgspec.structs import asdict, replace

from ep_protocol.outcomes import Patch, Snapshot, Snapshots, Write
from ep_rules.action import Sheet, Table
from ep_rules.effects import Add, Enter, Set
from ep_rules.phrases import Refusal
from ep_rules.systems import AnySheet

from .ledger import Move, leave_to_resets, surplus_since, values_set, write_off

Stored = dict[str, Any]
Path = tuple[str, ...]
History = Callable[[str | None], Sequence[Move]]
"""An actor's earlier moves: all of them, or those from a card's first onwards."""


def figures_patch(snapshot: Snapshot, table: Table) -> Patch:
    derived = asdict(snapshot.sheet.under(table).derive(table))
    return Patch(snapshot.who.uuid, snapshot.fingerprint, tuple(_derived(derived)))


def _derived(figures: Stored) -> list[Write]:
    return [Write(("derived", key), msgspec.to_builtins(value)) for key, value in figures.items()]


class _Draft(Struct):
    """The fields of one actor that moves reach, as those moves are made."""

    snapshot: Snapshot
    stored: Stored
    history: History
    made: list[Move] = []
    touched: dict[Path, None] = {}

    def after_resets(self, move: Move) -> Move:
        if isinstance(move.effect, Add) and self.history(move.card):
            move, shares = leave_to_resets(move, self._past(move.card))
            self.made += shares
        return move

    def make(self, move: Move) -> None:
        effect, parents = move.effect, move.path[:-1]
        if _find(self.stored, parents) is UNSET:
            if effect.in_entry:
                self.made.append(replace(move, applied=0))
                return
            self._begin(parents)
        if isinstance(effect, Add):
            self._add(move, effect)
        elif isinstance(effect, Set):
            self._set(move, _as_json(effect.value))
        else:
            self._enter(move, effect.entry)

    def sheet(self) -> AnySheet:
        sheet = self.snapshot.sheet
        try:
            checked = msgspec.convert(self.stored, type(sheet))
        except msgspec.ValidationError:
            raise Refusal("sheet_full", who=self.snapshot.who) from None
        return replace(sheet, **{name: getattr(checked, name) for name in self.stored})

    def write(self, path: Path, value: Any) -> None:
        holder = _descend(self.stored, path[:-1])
        if value is UNSET:
            holder.pop(path[-1], None)
        else:
            holder[path[-1]] = value
        self.touched[path] = None

    def _past(self, since: str | None = None) -> list[Move]:
        return [*self.history(since), *self.made]

    def _begin(self, path: Path) -> None:
        """A record that did not exist is written whole, so Foundry has no defaults to supply."""
        self.write(path, {})
        for key, value in _find(_fields(self.sheet(), [path]), path).items():
            self.write((*path, key), value)
        del self.touched[path]

    def _add(self, move: Move, effect: Add) -> None:
        if move.ceiling and move.wanted * effect.amount <= 0:
            surplus = surplus_since(move, self._past(move.card))
            effect = replace(effect, surplus=max(effect.surplus, surplus))
            move = replace(move, effect=effect)
        before = _find(self.stored, move.path) or 0
        ceiling = _ceiling(self.stored, effect) + effect.surplus
        after = max(effect.floor, min(before + move.applied, max(before, ceiling)))
        self.write(move.path, after)
        # A reset is no longer one if it is undone, or comes too late to reach its value.
        if effect.resets_to is not None and (after != effect.resets_to or _reverses(move)):
            move = replace(move, effect=replace(effect, resets_to=None))
        self.made.append(replace(move, applied=after - before))
        if (shortfall := move.applied - (after - before)) and _reverses(move):
            self.made += write_off(move, shortfall, self._past())

    def _enter(self, move: Move, entry: Stored) -> None:
        self.made.append(move)
        present = _find(self.stored, move.path)
        if move.wanted > 0:
            self.write(move.path, dict(entry))
        elif present is not UNSET:
            # A rewritten entry keeps the age that it has reached.
            self.write(move.path, UNSET if move.wanted else present | entry)

    def _set(self, move: Move, value: Any) -> None:
        present = _find(self.stored, move.path)
        if move.wanted > 0:
            self.write(move.path, value)
            self.made.append(replace(move, before=present))
            return
        standing = values_set(self._past(move.card), move.path)
        own, *later = dropwhile(lambda other: other.line != move.line, standing)
        assert isinstance(own.effect, Set)
        old, new = _as_json(own.effect.value), own.before if move.wanted else value
        self.made.append(replace(move, before=own.before))
        # A value that was typed over since is nobody's to take back.
        if later and later[0].before == old:
            self.made.append(replace(later[0], wanted=0, applied=0, before=new))
        elif not later and present == old:
            self.write(move.path, new)


def plan_all(
    moves: Iterable[Move],
    fresh: Snapshots,
    table: Table,
    moves_on: Callable[[str, str | None], list[Move]],
) -> tuple[tuple[Patch, ...], list[Move], tuple[str, ...]]:
    """The patches, the moves as they were made, and the actors that are gone."""
    shares: dict[str, list[Move]] = {}
    for move in moves:
        shares.setdefault(move.uuid, []).append(move)
    patches, made, gone = [], [], []
    for uuid, share in shares.items():
        if snapshot := fresh[uuid]:
            patch, bounded = plan(snapshot, share, table, cache(partial(moves_on, uuid)))
            patches.append(patch)
            made += bounded
        else:
            gone.append(uuid)
    return tuple(patches), made, tuple(gone)


def plan(
    snapshot: Snapshot,
    moves: Sequence[Move],
    table: Table,
    history: History,
) -> tuple[Patch, list[Move]]:
    """One actor's patch, and the moves as bounds let them be made."""
    before: Sheet = snapshot.sheet
    # Pruning waits for a new entry, so that a tick can be undone in the meantime.
    prunes = any(isinstance(move.effect, Enter) and move.wanted > 0 for move in moves)
    lapsed = before.lapsed() if prunes else set()
    draft = _Draft(snapshot, _fields(before, [*_reached(moves), *lapsed]), history)
    moves = [draft.after_resets(move) for move in moves]
    _check_costs(snapshot, moves)
    for move in moves:
        draft.make(move)
    if lapsed:
        for path in sorted(lapsed & draft.sheet().lapsed()):
            draft.write(path, UNSET)
    sheet: Sheet = draft.sheet()
    now = _fields(sheet, draft.touched)
    values = {path: _find(now, path) for path in draft.touched}
    gone = [path for path, value in values.items() if value is UNSET]
    was = _fields(before, gone) if gone else {}
    figures = sheet.under(table).derive_changes(before.under(table), table)
    patch = Patch(
        snapshot.who.uuid,
        snapshot.fingerprint,
        set=(
            *(Write(path, value) for path, value in values.items() if value is not UNSET),
            *_derived(figures),
        ),
        unset=tuple(p for p in gone if p[:-1] not in gone and _find(was, p) is not UNSET),
    )
    return patch, draft.made


def _check_costs(snapshot: Snapshot, moves: Sequence[Move]) -> None:
    """Costs are checked against what the actor has now, not what the card remembers."""
    stored: Stored | None = None
    for move in moves:
        if isinstance(move.effect, Add) and move.effect.cost is not None:
            stored = stored or _fields(snapshot.sheet, _reached(moves))
            holder, key = _descend(stored, move.path[:-1]), move.path[-1]
            holder[key] = holder.get(key, 0) + move.applied
            overdrawn = holder[key] > _ceiling(stored, move.effect) and move.effect.amount > 0
            if (holder[key] < 0 or overdrawn) and not _reverses(move):
                raise Refusal("cannot_pay", who=snapshot.who, resource=move.effect.cost)


def _reached(moves: Iterable[Move]) -> Iterator[Path]:
    for move in moves:
        yield move.effect.path
        if isinstance(move.effect, Add) and not isinstance(move.effect.ceiling, int):
            yield move.effect.ceiling


def _fields(sheet: Sheet, paths: Iterable[Path]) -> Stored:
    """A copy of the fields that these paths lead into. Items and skills are seldom among them."""
    names = {path[0] for path in paths}.intersection(sheet.__struct_fields__)
    fields: Stored = _as_json({name: getattr(sheet, name) for name in names})
    return fields


def _as_json(value: object) -> Any:
    """As JSON holds it, so that what the journal remembers compares equal."""
    return msgspec.json.decode(msgspec.json.encode(value))


def _find(stored: Any, path: Iterable[str]) -> Any:
    for key in path:
        stored = stored.get(key, UNSET) if isinstance(stored, dict) else UNSET
    return stored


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
