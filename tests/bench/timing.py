"""Times several pieces of work in alternating blocks, so that a busy moment slows them alike."""

from dataclasses import dataclass
from statistics import median
from time import perf_counter


@dataclass(frozen=True)
class Scale:
    """The size of a run: `blocks` of `attacks` each, and `actions` in the long journal."""

    blocks: int
    attacks: int
    actions: int


FULL, QUICK = Scale(40, 100, 100_000), Scale(10, 100, 5_000)


def timed(work):
    def sample():
        start = perf_counter()
        work()
        return perf_counter() - start

    return sample


def in_turns(samplers, *, blocks, each):
    """The median of each sampler's seconds, after a block that warms it up."""
    samples = {name: [] for name in samplers}
    for block in range(blocks + 1):
        for name, sampler in samplers.items():
            seconds = [sampler() for _ in range(each)]
            samples[name] += seconds if block else []
    return {name: median(seconds) for name, seconds in samples.items()}
