"""Play seeded sequences on the bridge and on the slow twin. See docs/reliability.md."""

import argparse
import json
import sys
import time
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

import structlog

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

from twin.games import GAMES
from twin.sequences import SeededHost, play_seed, shrink


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", choices=GAMES, action="append", help="both, unless given")
    parser.add_argument("--sequences", type=int, default=5000, help="for each game")
    parser.add_argument("--seed", type=int, default=0, help="the first sequence's")
    parser.add_argument("--shown", type=int, default=1, help="how many failures to shrink")
    arguments = parser.parse_args()
    structlog.configure(wrapper_class=structlog.make_filtering_bound_logger("error"))
    failed = False
    for game in arguments.game or GAMES:
        total, began = Counter(disagreements=0), time.monotonic()
        with TemporaryDirectory() as folder, SeededHost(Path(folder, "journal.sqlite3")) as host:
            for seed in range(arguments.seed, arguments.seed + arguments.sequences):
                sequence, problem = play_seed(host, game, seed)
                total.update(sequence.counts, sequences=1, disagreements=bool(problem))
                if problem and total["disagreements"] <= arguments.shown:
                    print(f"{game}, seed {seed}:\n{shrink(host, game, sequence.steps)}\n")
        print(json.dumps({"game": game, **total, "seconds": round(time.monotonic() - began)}))
        failed |= total["disagreements"] > 0
    return failed


if __name__ == "__main__":
    sys.exit(main())
