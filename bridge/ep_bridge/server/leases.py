"""Which connection may write to each world: one holds the lease, the others wait in line."""

import time
from collections.abc import Callable

from msgspec import Struct

from ep_protocol.limits import BEAT_SECONDS

SILENCE_SECONDS = 4 * BEAT_SECONDS


class Seat(Struct, eq=False):
    """A paired connection. `notify` is called when it gains or loses the lease."""

    world: str
    notify: Callable[[], None]
    heard_at: float = 0


class Leases(Struct):
    clock: Callable[[], float] = time.monotonic
    _lines: dict[str, list[Seat]] = {}

    def __len__(self) -> int:
        return sum(map(len, self._lines.values()))

    def join(self, seat: Seat) -> None:
        self.hear(seat)
        self._lines.setdefault(seat.world, []).append(seat)

    def leave(self, seat: Seat) -> None:
        held = self.holds(seat)
        line = self._lines[seat.world]
        line.remove(seat)
        if not line:
            del self._lines[seat.world]
        elif held:
            self._grant(line[0])

    def holds(self, seat: Seat) -> bool:
        return self._lines[seat.world][0] is seat

    def hear(self, seat: Seat) -> None:
        seat.heard_at = self.clock()

    def pass_on_if_silent(self, world: str) -> None:
        """A frozen tab still answers pings, so only its own requests show that it is alive."""
        line = self._lines[world]
        if len(line) > 1 and self.clock() - line[0].heard_at > SILENCE_SECONDS:
            line.append(line.pop(0))
            line[-1].notify()
            self._grant(line[0])

    def _grant(self, seat: Seat) -> None:
        self.hear(seat)
        seat.notify()
