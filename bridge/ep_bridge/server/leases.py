"""Leases: the right to write to a world, which one GM tab holds at a time.

If two tabs both applied the bridge's changes, each change would be applied twice.
"""

import time
from collections.abc import Callable

from msgspec import Struct

from ep_protocol.limits import BEAT_SECONDS

SILENCE_SECONDS = 4 * BEAT_SECONDS


class Tab(Struct, eq=False):
    """A paired browser tab. `notify` is called when it gains or loses the lease."""

    world: str
    notify: Callable[[], None]
    last_active: float = 0


class Leases(Struct):
    """A queue of tabs for each world. The tab at the front holds the lease."""

    clock: Callable[[], float] = time.monotonic
    _queues: dict[str, list[Tab]] = {}

    def __len__(self) -> int:
        return sum(map(len, self._queues.values()))

    def join(self, tab: Tab) -> None:
        self.note_activity(tab)
        self._queues.setdefault(tab.world, []).append(tab)

    def leave(self, tab: Tab) -> None:
        held = self.holds(tab)
        queue = self._queues[tab.world]
        queue.remove(tab)
        if not queue:
            del self._queues[tab.world]
        elif held:
            self._grant(queue[0])

    def holds(self, tab: Tab) -> bool:
        return self._queues[tab.world][0] is tab

    def note_activity(self, tab: Tab) -> None:
        tab.last_active = self.clock()

    def pass_on_if_silent(self, world: str) -> None:
        """Gives the lease to the next tab if its holder has sent no request for too long.

        Pings would not do: the browser answers them even for a frozen tab.
        """
        queue = self._queues[world]
        if len(queue) > 1 and self.clock() - queue[0].last_active > SILENCE_SECONDS:
            queue.append(queue.pop(0))
            queue[-1].notify()
            self._grant(queue[0])

    def _grant(self, tab: Tab) -> None:
        self.note_activity(tab)
        tab.notify()
