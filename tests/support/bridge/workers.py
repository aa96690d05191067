"""A bridge's worker processes as Linux shows them."""

import os
import re
import select
import signal
import time
from contextlib import contextmanager, suppress
from pathlib import Path

from support.bridge.process import PATIENCE_SECONDS


def workers_of(pid):
    tasks = Path(f"/proc/{pid}/task")
    return [int(child) for child in (tasks / str(pid) / "children").read_text().split()]


def megabytes(pid, measure="VmHWM"):
    """By default, the most memory that the process has ever used."""
    return int(re.search(rf"{measure}:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[1]) / 1024


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (result := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.01)
    return result


def wait_for_end(pid):
    def has_ended():
        try:
            status = Path(f"/proc/{pid}/status").read_text()
        except (FileNotFoundError, ProcessLookupError):
            return True
        # A process that has ended stays listed, as a zombie, until its parent collects it.
        return "(zombie)" in status and "Threads:\t1\n" in status

    wait_until(has_ended)


def suspend(pid):
    """Returns once every thread has stopped. Until then, one of them may still read its input."""

    def has_stopped():
        statuses = Path(f"/proc/{pid}/task").glob("*/status")
        # A thread may end between the listing and the reading.
        with suppress(FileNotFoundError, ProcessLookupError):
            return all("(stopped)" in each.read_text() for each in statuses)

    os.kill(pid, signal.SIGSTOP)
    wait_until(has_stopped)


@contextmanager
def paused_worker(bridge):
    """Suspends the bridge's one worker, so that its next job lasts as long as the block."""
    (pid,) = workers_of(bridge.pid)
    suspend(pid)
    try:
        yield pid
    finally:
        with suppress(ProcessLookupError):
            os.kill(pid, signal.SIGCONT)


def wait_for_job(pid):
    """Waits until the bridge has sent a job to a worker that is paused."""
    # Descriptor 3 is where the worker keeps its input. Looking at the pipe takes nothing from it.
    with Path(f"/proc/{pid}/fd/3").open("rb") as pipe:
        poll = select.poll()
        poll.register(pipe)
        # The pipe also wakes when the bridge closes it, which is no job.
        assert [event for _, event in poll.poll(1000 * PATIENCE_SECONDS)] == [select.POLLIN]
