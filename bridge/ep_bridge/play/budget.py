"""Stops a request that takes too much processor time, so that it cannot hold up the others."""

import _thread
import signal
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from ep_rules.phrases import Refusal

# Windows has no timer signal, so a thread simulates one. SIGABRT exists on every system, and the
# bridge has no other use for it.
_SIGNAL = signal.SIGABRT
_TICK_SECONDS = 0.2


class Budget:
    """A limit on the processor time of one request.

    The server runs inside `enforced`, and each request inside `of`. Without `enforced`, as in most
    tests, nothing is ever stopped.
    """

    def __init__(self) -> None:
        self._deadline: float | None = None

    @contextmanager
    def of(self, seconds: float) -> Iterator[None]:
        """Raises `Refusal` inside the block once it has used that much processor time.

        That can happen at any line, so the block must not write anything.
        """
        self._deadline = time.thread_time() + seconds
        try:
            yield
        finally:
            self._deadline = None

    @contextmanager
    def enforced(self) -> Iterator[None]:
        """Runs a thread that has the main thread check the limit a few times a second.

        Python runs signal handlers only in the main thread, so both this and the work belong there.
        """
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
