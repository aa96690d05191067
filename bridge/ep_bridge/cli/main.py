"""The entry point of `epbridge`: runs a command or the menu, and returns the exit status."""

import io
import os
import sys
from collections.abc import Sequence

from ep_bridge.i18n import in_terminal
from ep_rules.phrases import Refusal

from .parser import parse


def main(argv: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        # A Windows pipe or an old console cannot encode every character that we print.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    argv = sys.argv[1:] if argv is None else argv
    try:
        if not argv and all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout)):
            # Imported here so that commands do not wait for what only the menu needs.
            from .menu import run_menu

            return run_menu(_run_command)
        status = _run_command(argv)
        print(end="", flush=True)
    except BrokenPipeError:
        # The program reading our output has exited, as in `epbridge log | head`. What is left of
        # the output is discarded, or Python would fail again when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except KeyboardInterrupt:
        return 130
    return status


def _run_command(argv: Sequence[str]) -> int:
    """Runs one command. A refusal is printed as one sentence, with no traceback."""
    arguments = parse(argv)
    if arguments.run is None:
        return 0
    try:
        return int(arguments.run(arguments) or 0)
    except Refusal as refusal:
        print(in_terminal(refusal.phrase), file=sys.stderr)
        return 1
