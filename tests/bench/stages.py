"""The bridge with a stopwatch on each stage of an attack. On stopping, it prints their medians."""

import json
import sys
from collections import Counter, defaultdict
from statistics import median
from time import perf_counter
from types import SimpleNamespace

from ep_bridge import cli, journal, referee, server
from ep_protocol import codec
from ep_protocol.messages import Resolved

referee.log = SimpleNamespace(info=lambda *event, log=referee.log, **data: log.info(*event, **data))
STAGES = [
    ("decode", codec, "decode_request"),
    ("lookups", journal.Journal, "unfinished"),
    ("lookups", journal.Journal, "timeline"),
    ("lookups", journal.Timeline, "answer_to"),
    ("rules", referee, "open_case"),
    ("patches", referee, "owed"),
    ("patches", referee, "_plan"),
    ("entry", journal, "_readable"),
    ("commit", journal.Journal, "record"),
    ("log", referee.log, "info"),
    ("reply", server, "encode"),
]
current, samples = Counter(), defaultdict(list)


def watched(stage, work):
    def timed(*given, **named):
        others, start = current.total(), perf_counter()
        result = work(*given, **named)
        # A stage that runs within this one is not counted twice.
        current[stage] += perf_counter() - start - (current.total() - others)
        if stage == "reply":
            for name, seconds in current.items() if isinstance(given[0], Resolved) else ():
                samples[name].append(seconds)
            current.clear()
        return result

    return timed


for stage, owner, name in STAGES:
    setattr(owner, name, watched(stage, getattr(owner, name)))
cli.main()
medians = {f"stage_{stage}_ms": 1000 * median(seconds) for stage, seconds in samples.items()}
print(json.dumps(medians), file=sys.stderr)
