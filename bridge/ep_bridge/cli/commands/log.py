"""`epbridge log`: read, export or verify a world's history."""

import json
import sys
from argparse import Namespace
from pathlib import Path

from ep_bridge.history.archive import Archive
from ep_bridge.history.formats import FORMATS
from ep_bridge.history.recap import Recap
from ep_bridge.history.verify import verify
from ep_bridge.i18n import in_terminal, terminal_language, translate
from ep_bridge.journal.journal import JOURNAL_FILE, read_journal
from ep_bridge.server.data_folder import data_folder
from ep_rules.phrases import Refusal

from ..options import Option, path


def declare(option: Option) -> None:
    option("--world", metavar="W")
    option("--evening", action="store_true")
    option("--public", action="store_true")
    option("--format", choices=list(FORMATS))
    option("--output", type=path, metavar="F")
    option("--verify", action="store_true")
    option("--data-dir", type=path, metavar="D")
    option("--json", action="store_true")


def run(arguments: Namespace) -> None:
    with read_journal(data_folder(arguments.data_dir) / JOURNAL_FILE) as journal:
        archive = Archive(journal)
        world, head = _choose(archive.heads(), arguments.world)
        if arguments.verify:
            _verify(archive, world, as_json=arguments.json)
            return
        cards = archive.cards(head, evening=arguments.evening)
        recap = Recap(archive, world, cards, terminal_language(), public=arguments.public)
        _write(recap, arguments.output, _format(arguments))
    if recap.unreadable:
        raise Refusal("cards_unreadable", count=recap.unreadable)


def _choose(heads: dict[str, str], asked: str | None) -> tuple[str, str]:
    """The world to show and the id of its latest outcome. With none asked for, the first."""
    if not heads:
        raise Refusal("no_history")
    named = [world for world in heads if asked is None or world.lower() == asked.strip().lower()]
    if not named:
        raise Refusal("unknown_world", world=asked or "", worlds=", ".join(heads))
    world = asked if asked in heads else named[0]
    if asked is None and len(heads) > 1:
        print(
            translate("cli.log.others", world=world, worlds=", ".join(named[1:])), file=sys.stderr
        )
    return world, heads[world]


def _format(arguments: Namespace) -> str:
    """The format given by --json or --format, or else by the output file's extension."""
    suffix = arguments.output.suffix.lower().lstrip(".") if arguments.output else ""
    suffix = {"htm": "html"}.get(suffix, suffix)
    chosen = "json" if arguments.json else arguments.format
    return str(chosen or (suffix if suffix in FORMATS else "text"))


def _write(recap: Recap, output: Path | None, form: str) -> None:
    pieces = FORMATS[form](recap)
    if output is None:
        # CSV lines end in CR LF, to which standard output on Windows would add a second CR.
        sys.stdout.writelines(piece.replace("\r\n", "\n") for piece in pieces)
        return
    # Excel reads a CSV as UTF-8 only if it starts with a byte-order mark.
    encoding = "utf-8-sig" if form == "csv" else "utf-8"
    try:
        with output.open("x", encoding=encoding, newline="") as file:
            file.writelines(pieces)
    except FileExistsError:
        raise Refusal("file_exists", path=str(output)) from None
    except OSError as error:
        raise Refusal("cannot_export", path=str(output), detail=error.strerror or "") from None
    print(translate("cli.log.written", path=str(output), copy=recap.copy), file=sys.stderr)


def _verify(archive: Archive, world: str, *, as_json: bool) -> None:
    audit = verify(archive, world)
    found = audit.differences
    if as_json:
        differences = [{"outcome": key, "message": in_terminal(found[key])} for key in found]
        counts = {"checked": audit.checked, "dice_only": audit.dice_only}
        print(json.dumps({"world": world, **counts, "differences": differences}))
    elif found:
        for outcome, difference in found.items():
            print(translate("cli.log.difference", outcome=outcome, difference=difference))
    else:
        print(translate("cli.log.verified", count=audit.checked, world=world))
    if audit.dice_only and not as_json:
        print(translate("cli.log.dice_only", count=audit.dice_only))
    if found:
        raise Refusal("history_differs", count=len(found), checked=audit.checked)
