"""A cap on the processor time of one piece of pure work, so that no request holds up the rest."""

import _thread
import signal
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from ep_rules.phrases import Refusal

# Windows has no timer signal, and few others. Nothing sends this one: a thread only simulates it.
_SIGNAL = signal.SIGABRT
_TICK_SECONDS = 0.2


class Budget:
    """It has no effect outside `enforced`."""

    def __init__(self) -> None:
        self._deadline: float | None = None

    @contextmanager
    def of(self, seconds: float) -> Iterator[None]:
        """The work may be stopped at any line, so it must write nothing."""
        self._deadline = time.thread_time() + seconds
        try:
            yield
        finally:
            self._deadline = None

    @contextmanager
    def enforced(self) -> Iterator[None]:
        """For the main thread, which must also be the one that does the work."""
        ended = threading.Event()

        def watch() -> None:
            while not ended.wait(_TICK_SECONDS):
                if self._deadline is not None:
                    _thread.interrupt_main(_SIGNAL)

        before = signal.signal(_SIGNAL, lambda *_: self._check())
        watcher = threading.Thread(target=watch, daemon=True)
        watcher.start()
        try:
            yield
        finally:
            ended.set()
            watcher.join()
            signal.signal(_SIGNAL, before)

    def _check(self) -> None:
        if self._deadline is not None and time.thread_time() > self._deadline:
            self._deadline = None
            raise Refusal("too_slow")
