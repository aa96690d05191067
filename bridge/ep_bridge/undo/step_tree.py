"""The steps of a long history, condensed in a tree so that a replay need not read them all.

A block of level 1 has the condensed steps of each of 16 nodes, one of level 2 those of each of 16
such blocks, and so on up to the root. Five levels hold a million nodes.
"""

from collections.abc import Callable, Iterator
from itertools import chain

from .replay import Step, condense

# Part of the journal's format: another size would misread the stored blocks.
BLOCK_SIZE = 16

Steps = tuple[Step, ...]
Block = tuple[Steps, ...]


class StepTree:
    """A history's older nodes, in full blocks, with this click's revisions kept apart.

    The newest 1 to 16 nodes, of which `last` is the latest, stay outside.
    Nodes are numbered from 1, and the blocks of each level from 0.
    """

    def __init__(self, last: int, read: Callable[[int, int], Block]) -> None:
        self.length, self._read = max(0, last - 1) // BLOCK_SIZE * BLOCK_SIZE, read
        self.revised: dict[tuple[int, int], Block] = {}
        # Whether a `put` has reached the root.
        self.changed = False

    @property
    def next_block(self) -> range:
        """The numbers of the nodes that `append` expects."""
        return range(self.length + 1, self.length + BLOCK_SIZE + 1)

    def append(self, block: Block) -> None:
        self.length += BLOCK_SIZE
        for level, index, slot in self._path(self.length):
            if level > 1:
                siblings = self._block(level, index)[:slot] if slot else ()
                block = (*siblings, condense(chain(*block)))
            self.revised[level, index] = block

    def put(self, number: int, steps: Steps) -> None:
        """Replace one node's steps. Stops at an unchanged block, as after a later reset."""
        child: Block = (steps,)
        for level, index, slot in self._path(number):
            old, steps = self._block(level, index), condense(chain(*child))
            if old[slot] == steps:
                return
            child = self.revised[level, index] = (*old[:slot], steps, *old[slot + 1 :])
        self.changed = True

    def steps(self) -> Iterator[Step]:
        """Those of all its nodes."""
        return chain(*self._block(self._height, 0)) if self.length else iter(())

    def steps_before(self, number: int) -> Iterator[Step]:
        for level, index, slot in reversed(list(self._path(number))):
            yield from chain(*self._block(level, index)[:slot])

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
        return self.revised.get((level, index)) or self._read(level, index)
