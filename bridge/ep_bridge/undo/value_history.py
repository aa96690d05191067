"""One value's history: a numbered node for each click that has touched it.

The nodes form a Fenwick tree. Node 12 also holds nodes 9 to 11 condensed to a few steps, and node 8
holds 1 to 7, so a replay of 100,000 nodes reads 17 at most. Revising one rewrites only the few
that hold it.
"""

from bisect import bisect_left
from collections.abc import Callable, Iterator, Mapping
from itertools import chain

from msgspec import Struct
from msgspec.structs import replace

from .changes import Change
from .replay import Bounds, Count, State, Step, condense, hand_edit, replay


class Batch(Struct, frozen=True, array_like=True):
    """The changes that one card made at one `moment`, and the state that it `found` then."""

    moment: int
    card: str
    found: State
    changes: tuple[Change, ...] = ()


class Node(Struct, frozen=True, array_like=True):
    """The last batch is the click's own. Any before it were added by amending earlier cards.

    `was` is the state that the click before had left, and `left` is the one that this click did.
    Wherever a batch found another state, there has been a hand edit. `held` has the condensed
    steps of each node that this one holds, latest first.
    """

    was: State
    batches: tuple[Batch, ...]
    bounds: dict[str, tuple[int, int]]
    left: State = None
    held: tuple[tuple[Step, ...], ...] = ()

    def steps(self) -> Iterator[tuple[Step, tuple[str, str] | None]]:
        """Each step, with its card and key if it is a cost."""
        was = self.was
        for batch in self.batches:
            yield from ((step, None) for step in hand_edit(was, batch.found, self.bounds))
            for change in batch.changes:
                if change.standing:
                    cost = (batch.card, change.key) if change.cost else None
                    yield _sparing(change.step, batch.found), cost
            was = batch.found

    def condensed(self) -> tuple[Step, ...]:
        """What it holds, then its own steps."""
        return condense(chain(*reversed(self.held), (step for step, _ in self.steps())))


def _sparing(step: Step, found: State) -> Step:
    """A counter found above the step's ceiling keeps that value as its ceiling."""
    if isinstance(step, Count) and step.by and found and found.get(step.field, 0) > step.high:
        return replace(step, high=found[step.field])
    return step


class ValueHistory:
    """The journal's `length` nodes, with this click's revisions kept apart until it is saved."""

    def __init__(self, length: int, read: Callable[[int], Node]) -> None:
        self._stored_length, self._read = length, read
        self.length = length
        self.revised: dict[int, Node] = {}

    def __getitem__(self, number: int) -> Node:
        return self.revised.get(number) or self._read(number)

    @property
    def left(self) -> State:
        """What the last click left."""
        return self[self.length].left if self.length else None

    def open(self, batch: Batch) -> None:
        """Begin this click's node."""
        last = self[self.length] if self.length else Node(None, (), {})
        self.length += 1
        held = tuple(self[number].condensed() for number in _held_by(self.length))
        self.revised[self.length] = Node(last.left, (batch,), last.bounds, held=held)

    def locate(self, moment: int) -> int:
        """The number of the node that holds what was done at that moment."""
        if moment >= self[self.length].batches[-1].moment:
            return self.length
        numbers = range(self.length + 1)
        return bisect_left(numbers, moment, lo=1, key=lambda n: self[n].batches[-1].moment)

    def put(self, number: int, batch: Batch) -> None:
        """Add a batch to a node, or replace the one of the same card and moment."""
        node = self[number]
        if batch in node.batches:
            return
        others = [b for b in node.batches if (b.moment, b.card) != (batch.moment, batch.card)]
        batches = tuple(sorted([*others, batch], key=lambda each: each.moment))
        self.revised[number] = replace(node, batches=batches)
        bounds = {f: each for change in batch.changes for f, each in change.bounds.items()}
        self._bound(number, bounds)
        self._bound(self.length, bounds)

    def _bound(self, number: int, bounds: Bounds) -> None:
        self.revised[number] = replace(self[number], bounds={**self[number].bounds, **bounds})

    def settle(self) -> State:
        """Condense whatever holds a revised node, and give the value as it now stands."""
        pending = set(self.revised)
        while pending:
            pending.remove(number := min(pending))
            if (holder := number + _span(number)) <= self.length:
                held = list(self[holder].held)
                held[_span(number).bit_length() - 1] = self[number].condensed()
                self.revised[holder] = replace(self[holder], held=tuple(held))
                pending.add(holder)
        own = (step for step, _ in self[self.length].steps())
        return replay(self._state_before(self.length), own)

    def close(self, left: State) -> None:
        self.revised[self.length] = replace(self[self.length], left=left)

    def leaves_a_cost_unpaid(self) -> bool:
        """Whether the revisions leave any cost less well paid than it was."""
        revised = [n for n, node in self.revised.items() if any(b.changes for b in node.batches)]
        before = after = self._state_before(min(revised))
        for number in range(min(revised), self.length + 1):
            stored = self._read(number) if number <= self._stored_length else None
            before, owed = _pay(before, stored) if stored else (before, {})
            after, owing = _pay(after, self[number])
            if any(unpaid > owed.get(cost, 0) for cost, unpaid in owing.items()):
                return True
            if before == after and number >= max(revised):
                break
        return False

    def _state_before(self, number: int) -> State:
        """With no earlier node revised, it is what the last click left, unless that was pruned."""
        if number == min(self.revised) == self.length and self[number].was is not None:
            return self[number].was
        steps, last = list[Step](), number - 1
        while last:
            steps[:0] = self[last].condensed()
            last -= _span(last)
        return replay(None, steps)


def _span(number: int) -> int:
    """How many nodes this one stands for, itself included: 4 for node 12, and 8 for node 8."""
    return number & -number


def _held_by(number: int) -> list[int]:
    """Node 8 holds 7, 6 and 4, which between them stand for 1 to 7."""
    return [number - (1 << power) for power in range(_span(number).bit_length() - 1)]


def _pay(state: State, node: Node) -> tuple[State, Mapping[tuple[str, str], int]]:
    """The state after a node, and how much of each of its costs could not be paid."""
    unpaid = {}
    for step, cost in node.steps():
        if cost and state is not None and isinstance(step, Count):
            had = state.get(step.field, 0)
            unpaid[cost] = abs(had + step.by - step.of(had))
        state = replay(state, [step])
    return state, unpaid
