"""The steps of a long history, condensed in a tree so that a replay need not read them all.

A block of level 1 has the condensed steps of each of 16 nodes, one of level 2 those of each of 16
such blocks, and so on up to the root. Five levels hold a million nodes.

A stored block never changes. A click that revises a node copies each block above it, and stores the
copies in its own node's row, so it writes no more rows in a tall tree than in a short one.
"""

from collections.abc import Callable, Iterator
from itertools import chain

from msgspec import Struct

from .replay import Step, condense

# Part of the journal's format: another size would misread the stored blocks.
BLOCK_SIZE = 16

Steps = tuple[Step, ...]


class Block(Struct, frozen=True, array_like=True):
    """Each child's condensed steps, and the number of the node whose row holds that child."""

    steps: tuple[Steps, ...] = ()
    stored_with: tuple[int, ...] = ()

    def with_child(self, slot: int, steps: Steps, stored_with: int) -> "Block":
        return Block(
            (*self.steps[:slot], steps, *self.steps[slot + 1 :]),
            (*self.stored_with[:slot], stored_with, *self.stored_with[slot + 1 :]),
        )


Blocks = dict[int, dict[int, Block]]
"""Those that one click wrote, by level and then by index."""


class StepTree:
    """A history's older nodes, in full blocks, with this click's revisions kept apart.

    The newest 1 to 16 nodes, of which `last` is the latest, stay outside. Nodes are numbered from
    1, and the blocks of each level from 0. `root_at` is the node whose row holds the root.
    """

    def __init__(self, last: int, root_at: int, read: Callable[[int], Blocks]) -> None:
        self.length, self._read = max(0, last - 1) // BLOCK_SIZE * BLOCK_SIZE, read
        self._own_node, self._root_at, self._stored_height = last + 1, root_at, self._height
        self.revised: Blocks = {}
        # Whether a `put` has changed the root's steps. A later reset may mask it.
        self.changed = False

    @property
    def root_at(self) -> int:
        return self._own_node if self.revised else self._root_at

    @property
    def next_block(self) -> range:
        """The numbers of the nodes that `append` expects."""
        return range(self.length + 1, self.length + BLOCK_SIZE + 1)

    def append(self, nodes: tuple[Steps, ...]) -> None:
        block = Block(nodes, tuple(self.next_block))
        self.length += BLOCK_SIZE
        for level, index, slot in self._path(self.length):
            if level > 1:
                parent = self._block(level, index) if slot else Block()
                block = parent.with_child(slot, condense(chain(*block.steps)), self._own_node)
            self.revised.setdefault(level, {})[index] = block

    def put(self, number: int, steps: Steps) -> None:
        """Replace one node's steps."""
        children: tuple[Steps, ...] = (steps,)
        for level, index, slot in self._path(number):
            old, steps = self._block(level, index), condense(chain(*children))
            block = old.with_child(slot, steps, number if level == 1 else self._own_node)
            self.revised.setdefault(level, {})[index] = block
            children = block.steps
        self.changed |= block.steps != old.steps

    def steps(self) -> Iterator[Step]:
        """Those of all its nodes."""
        return chain(*self._block(self._height, 0).steps) if self.length else iter(())

    def steps_before(self, number: int) -> Iterator[Step]:
        for level, index, slot in reversed(list(self._path(number))):
            yield from chain(*self._block(level, index).steps[:slot])

    @property
    def _height(self) -> int:
        """The root is never full, so a new root starts with the old one as its only child."""
        height = 1
        while BLOCK_SIZE**height <= self.length:
            height += 1
        return height

    def _path(self, number: int) -> Iterator[tuple[int, int, int]]:
        """From a node up to the root: each block's level and index, and the slot on the way."""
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
        return self._read(self._block(level + 1, parent).stored_with[slot])[level][index]
