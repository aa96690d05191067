"""The benchmarks that need a running bridge."""

import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial
from random import randrange
from statistics import median, quantiles
from time import perf_counter

from .characters import blast, shot, undo
from .servers import ENVIRONMENT, Relay, bridge, floor
from .timing import in_turns, timed

WORLDS = 20
CROWDS = (20, 200)
SHORT_JOURNAL = 100
UNDONE_HITS = 50


def attack_vs_floor(folder, scale):
    with (
        bridge(folder / "bridge") as ours,
        floor(folder / "floor") as least,
        Relay(ours) as one,
        Relay(least) as other,
    ):
        samplers = {"bridge": partial(one.play, shot), "floor": partial(other.play, shot)}
        seconds = in_turns(samplers, blocks=scale.blocks, each=scale.attacks)
    return {
        "attack_vs_floor": seconds["bridge"] / seconds["floor"],
        "attack_ms": 1000 * seconds["bridge"],
        "floor_ms": 1000 * seconds["floor"],
    }


def attack_stages(folder, scale):
    """Where the time of an attack goes, inside the bridge."""
    with bridge(folder, "bench.stages") as ours, Relay(ours) as relay:
        for _ in range(scale.blocks * scale.attacks):
            relay.play(shot)
    return json.loads((folder / "data/stages.json").read_bytes())


def journal_growth(folder, scale):
    # Use several short journals, since one has too few hits for a steady figure.
    shorts = max(1, scale.blocks // 8)
    with bridge(folder / "long") as long, Relay(long) as long_relay:
        hits = _fill(long_relay, scale.actions, hits=2 * shorts * UNDONE_HITS)
        resident = long.resident_mb()
        undoing = _undo_growth(long_relay, hits, folder / "short", shorts)
        with bridge(folder / "new") as new, Relay(new) as new_relay:
            samplers = {
                "long": partial(long_relay.play, shot),
                "new": partial(new_relay.play, shot),
            }
            seconds = in_turns(samplers, blocks=min(10, scale.blocks), each=scale.attacks // 2)
    stored = sum(path.stat().st_size for path in folder.glob("long/data/journal.*"))
    return {
        "journal_growth": seconds["long"] / seconds["new"],
        "rss_mb": resident,
        "journal_actions": scale.actions,
        "journal_kb_an_action": stored / 1024 / scale.actions,
    } | undoing


def _hit(relay):
    """Fires a shot, and returns its card if it hit. A hit changes three times as many values."""
    relay.play(shot)
    return relay.last["card"] if len(relay.last["patches"]) == 2 else None


def _fill(relay, shots, hits=UNDONE_HITS):
    """Fires at least `shots` shots and `hits` hits, and returns the hits' cards."""
    cards, fired = [], 0
    while fired < shots or len(cards) < hits:
        card, fired = _hit(relay), fired + 1
        cards += [{"id": card["id"], "revision": card["revision"]}] if card else []
    return cards


def _undo_growth(long_relay, hits, folder, shorts):
    """Compares undo in a long and a short journal.

    Every shot changes the same values, so undoing the oldest must replay all the others.
    """

    def latest(relay, _cards):
        while not (card := _hit(relay)):
            pass
        return relay.play(undo(card))

    def earliest(relay, cards):
        return relay.play(undo(cards.pop(0)))

    def at_random(relay, cards):
        return relay.play(undo(cards.pop(randrange(len(cards)))))

    figures = {}
    for name, sampler in (("undo", latest), ("oldest_undo", earliest), ("any_undo", at_random)):
        ratios, times = [], []
        for turn in range(shorts):
            with bridge(folder / f"{name}{turn}") as short, Relay(short) as new_relay:
                samplers = {
                    "long": partial(sampler, long_relay, hits),
                    "short": partial(sampler, new_relay, _fill(new_relay, SHORT_JOURNAL)),
                }
                seconds = in_turns(samplers, blocks=UNDONE_HITS - 1, each=1)
            ratios.append(seconds["long"] / seconds["short"])
            times.append(1000 * seconds["long"])
        figures |= {f"{name}_growth": median(ratios), f"{name}_ms": median(times)}
    return figures


def blast_growth(folder, scale):
    def explode(relay, tokens):
        request = blast(tokens)
        while True:
            seconds = relay.play(lambda _: request)
            # A 99 always misses, and may scatter clear of the crowd.
            if len(relay.last["card"]["report"]["parts"]) == tokens + 1:
                return seconds

    with bridge(folder) as ours, Relay(ours) as relay:
        samplers = {tokens: partial(explode, relay, tokens) for tokens in CROWDS}
        seconds = in_turns(samplers, blocks=scale.blocks, each=5)
    few, many = (seconds[tokens] for tokens in CROWDS)
    return {"blast_growth": many / few} | {f"blast_{n}_ms": 1000 * seconds[n] for n in CROWDS}


def start_vs_imports(folder, scale):
    def start():
        began = perf_counter()
        with bridge(folder):
            return perf_counter() - began

    def imports():
        line = "import websockets.asyncio.server, msgspec, structlog; print(flush=True)"
        command, began = [sys.executable, "-c", line], perf_counter()
        with subprocess.Popen(command, stdout=subprocess.PIPE, env=ENVIRONMENT) as process:
            process.stdout.readline()
            return perf_counter() - began

    seconds = in_turns({"start": start, "imports": imports}, blocks=scale.blocks, each=1)
    return {
        "start_vs_imports": seconds["start"] / seconds["imports"],
        "start_ms": 1000 * seconds["start"],
        "imports_ms": 1000 * seconds["imports"],
    }


def worlds(folder, scale):
    """Times many worlds at once, each firing as soon as its last shot has landed."""
    shots, samples = scale.blocks * scale.attacks // 10, []

    def fight(relay):
        samples.extend([relay.play(shot) for _ in range(shots)])

    with bridge(folder) as ours, ExitStack() as stack, ThreadPoolExecutor(WORLDS) as pool:
        relays = [stack.enter_context(Relay(ours, f"world{n}")) for n in range(WORLDS)]
        seconds = timed(lambda: list(pool.map(fight, relays)))()
    return {
        "worlds": WORLDS,
        "worlds_attacks_a_second": len(samples) / seconds,
        "worlds_median_ms": 1000 * median(samples),
        "worlds_p99_ms": 1000 * quantiles(samples, n=100)[-1],
    }
