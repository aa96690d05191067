"""Runs the bridge with a timer on each stage of an attack, and saves the medians on stopping."""

import json
import sys
from collections import Counter, defaultdict
from pathlib import Path
from statistics import median
from time import perf_counter

from ep_bridge.cli import main
from ep_bridge.journal import journal, timeline
from ep_bridge.play import requests
from ep_bridge.server import conversation, websocket
from ep_protocol import codec
from ep_protocol.messages import Resolved

STAGES = [
    ("decode", codec, "decode_request"),
    ("lookups", journal.Journal, "unfinished"),
    ("lookups", journal.Journal, "timeline"),
    ("lookups", timeline.Timeline, "entry_for"),
    ("participants", requests.Participants, "of"),
    ("rules", requests, "new_card"),
    ("patches", requests.CardChanges, "pending_changes"),
    ("patches", requests, "plan_patches"),
    ("entry", journal, "encode_entry"),
    ("commit", journal.Journal, "record"),
    ("between", conversation.Conversation, "receive"),
    ("reply", websocket, "encode"),
    ("log", requests, "_log_resolved"),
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
        elif stage == "log":
            # Logging comes after the reply, so it is counted apart from the request's time.
            samples[stage].append(current.pop(stage))
        return result

    return timed


for stage, owner, name in STAGES:
    setattr(owner, name, watched(stage, getattr(owner, name)))
main.main()
medians = {f"stage_{stage}_ms": 1000 * median(seconds) for stage, seconds in samples.items()}
# Write to a file, since the bridge's own thread may still be printing on the terminal.
Path(sys.argv[sys.argv.index("--data-dir") + 1], "stages.json").write_text(json.dumps(medians))
