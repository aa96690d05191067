"""Play seeded evenings full of faults, and check each. See docs/reliability.md."""

import argparse
import json
import sys
import time
from collections import Counter
from pathlib import Path
from shutil import copytree
from tempfile import TemporaryDirectory, mkdtemp

from playwright.sync_api import sync_playwright

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

from faults.harness import evening, play
from support.browser.chromium import launch

ACTIONS_AN_EVENING = 480


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--actions", type=int, default=10_000)
    parser.add_argument("--faults", type=int, default=500)
    parser.add_argument("--seed", type=int, default=1, help="the first evening's")
    arguments = parser.parse_args()
    total, seed, began = Counter(violations=0), arguments.seed, time.monotonic()
    with sync_playwright() as playwright, launch(playwright.chromium) as browser:
        while total["actions"] < arguments.actions or total["faults"] < arguments.faults:
            actions = min(ACTIONS_AN_EVENING, arguments.actions)
            # A planned fault may never be triggered. The next evening makes up the number.
            due = arguments.faults * (total["actions"] + actions) / arguments.actions
            faults = max(0, round(due) - total["faults"])
            with (
                TemporaryDirectory() as folder,
                evening(browser, Path(folder), seed, generation=13 + seed % 2) as game,
            ):
                problems = play(game, actions, faults)
                if problems:
                    kept = copytree(Path(folder, "bridge"), Path(mkdtemp(), "bridge"))
                    print(f"seed {seed}: the evidence is in {kept}", file=sys.stderr)
            for problem in dict.fromkeys(problems):
                print(f"seed {seed}: {problem}", file=sys.stderr)
            total.update(game.tally, evenings=1, violations=len(set(problems)))
            print(json.dumps({**total, "seconds": round(time.monotonic() - began)}), flush=True)
            seed += 1
    return bool(total["violations"])


if __name__ == "__main__":
    sys.exit(main())
