"""What each card has done to each actor, and the difference that a new revision must make."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import dropwhile
from typing import Any

from msgspec import UNSET
from msgspec.json import encode
from msgspec.structs import replace

from ep_rules.bounds import Record
from ep_rules.effects import Add, Effect, Enter, Set, is_immediate

from .case import Case

Line = tuple[str, str, str, tuple[str, ...]]
"""A card, one of its parts, an actor and a path."""


class Move(Record, frozen=True):
    """A change on one line: `wanted` by the rules, `applied` once bounds have had their say.

    An entry or a value counts as 1 while it is there, and a move of 0 rewrites it. The sum of a
    line's moves is its balance. `before` is what undoing a value would restore.
    """

    card: str
    effect: Effect
    wanted: int
    applied: int
    before: Any = UNSET

    @property
    def uuid(self) -> str:
        return self.effect.who.uuid

    @property
    def path(self) -> tuple[str, ...]:
        if isinstance(self.effect, Enter):
            return (*self.effect.path, f"{self.card}-{self.effect.name}")
        return self.effect.path

    @property
    def line(self) -> Line:
        return (self.card, self.effect.part, self.uuid, self.path)

    @property
    def ceiling(self) -> tuple[str, ...] | None:
        """The path of the maximum that bounds it, if that is a field which cards can move."""
        ceiling = self.effect.ceiling if isinstance(self.effect, Add) else None
        return ceiling if isinstance(ceiling, tuple) else None

    @property
    def cannot_wait(self) -> bool:
        return is_immediate(self.effect)


def balances(moves: Iterable[Move]) -> dict[Line, Move]:
    summed: dict[Line, Move] = {}
    for move in moves:
        if before := summed.get(line := move.line):
            wanted, applied = before.wanted + move.wanted, before.applied + move.applied
            move = replace(move, wanted=wanted, applied=applied)
        summed[line] = move
    return summed


def owed(case: Case, made: Iterable[Move]) -> tuple[list[Move], bool]:
    """The moves that bring the actors in line with the case, and whether any wait for the GM."""
    have = balances(made)
    want = balances(
        Move(case.card, effect, effect.amount if isinstance(effect, Add) else 1, 0)
        for effect in case.effects
        if not case.withdrawn(effect.part)
    )
    moves, waiting = [], False
    for line, latest in (have | want).items():
        goal = want[line].wanted if line in want else 0
        wanted, applied = (have[line].wanted, have[line].applied) if line in have else (0, 0)
        if goal == wanted and not (goal and _differ(have[line].effect, latest.effect)):
            continue
        if case.held and not latest.cannot_wait and not case.withdrawn(latest.effect.part):
            waiting = True
        else:
            moves.append(replace(latest, wanted=goal - wanted, applied=goal - applied))
    moves += _kept_out(have, moves)
    # A maximum moves before what it bounds.
    return sorted(moves, key=lambda move: move.ceiling is not None), waiting


def _kept_out(have: dict[Line, Move], moves: list[Move]) -> list[Move]:
    """The refunds that a card holds for having lowered a maximum, if it now gives that back."""
    raised = {move.line for move in moves if move.wanted > 0}
    moved = {move.line for move in moves}
    return [
        replace(held, applied=-held.applied)
        for line, held in have.items()
        if held.applied and not held.wanted and line not in moved
        if (*line[:-1], held.ceiling) in raised
    ]


def _differ(old: Effect, new: Effect) -> bool:
    # Compared as JSON, since the journal turns tuples into lists.
    return not isinstance(new, Add) and encode(old) != encode(new)


def values_set(moves: Iterable[Move], path: tuple[str, ...]) -> list[Move]:
    """The latest move of each line that still has a value at `path`, oldest line first."""
    standing: dict[Line, Move] = {}
    for move in moves:
        if isinstance(move.effect, Set) and move.path == path:
            if move.wanted < 0:
                standing.pop(move.line, None)
            elif move.wanted > 0 or move.line in standing:
                standing[move.line] = move
    return list(standing.values())


def _since(move: Move, others: Iterable[Move]) -> Iterator[tuple[Move, Add]]:
    """What has moved the same counter since the move's line began."""
    for other in dropwhile(lambda other: other.line != move.line, others):
        if other.path == move.path and isinstance(other.effect, Add):
            yield other, other.effect


def _resets_since(move: Move, others: Iterable[Move]) -> dict[Line, int]:
    """The resets that stand since the move's line began, and that line's balance at each."""
    balance, resets = 0, dict[Line, int]()
    for other, effect in _since(move, others):
        if other.line == move.line:
            balance += other.wanted
        elif other.wanted:
            resets.pop(other.line, None)
            if effect.resets_to is not None and balance:
                resets[other.line] = balance
    return resets


def leave_to_resets(move: Move, others: Sequence[Move]) -> tuple[Move, list[Move]]:
    """What is left of a revision once later resets have taken their shares, and those shares.

    Fire 3 rounds and reload. Whether the shot is then undone, or amended to 1 and back, concerns
    the old magazine alone; only a fourth round would come from the new one.
    """
    lines = balances(others)
    # Had the card not moved the maximum, the reset would have gone to another height.
    if move.line not in lines or (move.ceiling and (*move.line[:-1], move.ceiling) in lines):
        return move, []
    start, shares, left = lines[move.line].wanted, list[Move](), move.applied
    reach = 0
    for line, balance in _resets_since(move, others).items():
        reach = max(reach, balance, key=abs)
        beyond = _beyond(start + move.wanted, reach) - _beyond(start, reach)
        shares += _handed_over(left - beyond, move, lines[line])
        left = beyond
    return replace(move, applied=left), shares


def _beyond(amount: int, reach: int) -> int:
    """The part of an amount that does not lie between 0 and `reach`."""
    return amount - sorted((0, amount, reach))[1]


def surplus_since(move: Move, others: Sequence[Move]) -> int:
    """How far past its ceiling this counter has been allowed to rise since the move's line began.

    From 4 Moxie of 3, spend one point and then another. The second refund would stop at 3, but once
    the first has been made it may go to 4, as that one could. An undone gain does not count.
    """
    lines = balances(others)
    return max(
        (
            effect.surplus
            for other, effect in _since(move, others)
            if other.wanted > 0 and (effect.amount < 0 or lines[other.line].wanted)
        ),
        default=0,
    )


def _handed_over(share: int, move: Move, other: Move) -> tuple[Move, Move]:
    """Settle a share of a reversal against another line, leaving the counter as it is."""
    return replace(other, wanted=0, applied=-share), replace(move, wanted=0, applied=share)


def write_off(move: Move, shortfall: int, others: Iterable[Move]) -> Iterator[Move]:
    """Charge what a reversal could not take back to the cards that had already taken it.

    Deal 9, heal 9, undo the blow: damage cannot go below 0, so the healing is left having healed
    nothing. Undoing it next must not bring the 9 back.

    A refund that still does not fit is charged to the cards that have lowered its maximum.
    """
    lines = balances(others)
    for other in reversed(lines.values()):
        rival = other.path == move.path and other.line != move.line
        if rival and other.applied * shortfall > 0:
            share = min(other.applied, shortfall, key=abs)
            yield from _handed_over(share, move, other)
            shortfall -= share
    for other in reversed(lines.values()):
        if other.path == move.ceiling:
            charge = Move(other.card, replace(move.effect, part=other.effect.part), 0, 0)
            taken = -lines.get(charge.line, charge).applied
            if (share := min(shortfall, -other.applied - taken)) > 0:
                yield from _handed_over(share, move, charge)
                shortfall -= share
