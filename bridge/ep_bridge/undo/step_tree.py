"""The steps of a long history, condensed in a tree so that a replay need not read them all.

A block of level 1 has the condensed steps of each of 16 nodes, one of level 2 those of each of 16
such blocks, and so on up to the root. Five levels hold a million nodes.

A stored block never changes. A click that revises a node copies each block above it, and stores the
copies in one row, so it writes no more rows in a tall tree than in a short one.
"""

from collections.abc import Callable, Iterator
from itertools import chain
from typing import TypeVar

import msgspec
from msgspec import Raw, Struct

from ep_bridge.stored_json import read_back

from .replay import Step, condense

# Part of the journal's format: another size would misread the stored blocks.
BLOCK_SIZE = 16

Steps = tuple[Step, ...]
T = TypeVar("T")


class Block(Struct, frozen=True, array_like=True):
    """The condensed steps of up to 16 children, which are nodes or lower blocks.

    `stored_at` has the moment when each child block was stored, which is how to find its row. The
    steps stay as JSON until they are needed, since most blocks are only passed through.
    """

    json: Raw
    stored_at: tuple[int, ...]

    @classmethod
    def of(cls, children: tuple[Steps, ...], stored_at: tuple[int, ...]) -> "Block":
        return cls(Raw(msgspec.json.encode(children)), stored_at)

    def children(self) -> tuple[Steps, ...]:
        return read_back(tuple[Steps, ...], self.json)


Blocks = dict[int, dict[int, Block]]
"""The blocks that one click wrote, by level and then by index."""


class StepTree:
    """The tree of a history's older nodes. Blocks that this click changes go in `revised`.

    The newest 1 to 16 nodes are not in the tree, and `last` is the number of the very newest. Nodes
    are numbered from 1, and the blocks of each level from 0. `root_at` is the moment when the root
    was stored.
    """

    def __init__(self, last: int, root_at: int, now: int, read: Callable[[int], Blocks]) -> None:
        self.length, self._read = max(0, last - 1) // BLOCK_SIZE * BLOCK_SIZE, read
        self._now, self._root_at, self._stored_height = now, root_at, self._height
        self.revised: Blocks = {}
        # Whether a `put` has changed the root's steps. It has not if a later reset cancels it out.
        self.changed = False

    @property
    def root_at(self) -> int:
        return self._now if self.revised else self._root_at

    @property
    def next_block(self) -> range:
        """The numbers of the nodes that `append` expects."""
        return range(self.length + 1, self.length + BLOCK_SIZE + 1)

    def append(self, nodes: tuple[Steps, ...]) -> None:
        """Adds a full block of nodes, each given as its condensed steps."""
        children, stored_at = nodes, tuple[int, ...]()
        self.length += BLOCK_SIZE
        for level, index, slot in self._path(self.length):
            if level > 1:
                old = self._block(level, index) if slot else Block.of((), ())
                children = _with(old.children(), slot, condense(chain(*children)))
                stored_at = _with(old.stored_at, slot, self._now)
            self.revised.setdefault(level, {})[index] = Block.of(children, stored_at)

    def put(self, number: int, steps: Steps) -> None:
        """Replaces one node's steps, and copies the blocks above it.

        Once a block's steps come out unchanged, those above it need no condensing.
        """
        children: tuple[Steps, ...] = (steps,)
        changing = True
        for level, index, slot in self._path(number):
            old = self._block(level, index)
            stored_at = _with(old.stored_at, slot, self._now) if level > 1 else ()
            if changing:
                siblings, steps = old.children(), condense(chain(*children))
                changing, children = siblings[slot] != steps, _with(siblings, slot, steps)
            block = Block.of(children, stored_at) if changing else Block(old.json, stored_at)
            self.revised.setdefault(level, {})[index] = block
        self.changed |= changing

    def steps(self) -> Iterator[Step]:
        """The condensed steps of all the nodes in the tree."""
        return chain(*self._block(self._height, 0).children()) if self.length else iter(())

    def steps_before(self, number: int) -> Iterator[Step]:
        for level, index, slot in reversed(list(self._path(number))):
            yield from chain(*self._block(level, index).children()[:slot])

    @property
    def _height(self) -> int:
        """The number of levels.

        A level is added as soon as the root is full, so a new root has the old one as its only
        child.
        """
        height = 1
        while BLOCK_SIZE**height <= self.length:
            height += 1
        return height

    def _path(self, number: int) -> Iterator[tuple[int, int, int]]:
        """The level and index of each block from a node up to the root, and the child's slot."""
        index = number - 1
        for level in range(1, self._height + 1):
            index, slot = divmod(index, BLOCK_SIZE)
            yield level, index, slot

    def _block(self, level: int, index: int) -> Block:
        if revised := self.revised.get(level, {}).get(index):
            return revised
        if level == self._stored_height:
            return self._read(self._root_at)[level][index]
        parent, slot = divmod(index, BLOCK_SIZE)
        return self._read(self._block(level + 1, parent).stored_at[slot])[level][index]


def _with(items: tuple[T, ...], slot: int, item: T) -> tuple[T, ...]:
    return (*items[:slot], item, *items[slot + 1 :])
