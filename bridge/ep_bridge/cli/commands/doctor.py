"""`epbridge doctor`: check the set-up, and say how to fix what is wrong."""

import json
from argparse import Namespace

from ep_bridge import shipped
from ep_bridge.i18n import in_terminal, translate
from ep_bridge.server.data_folder import data_folder
from ep_bridge.setup.findings import Finding, examine
from ep_bridge.setup.launchers import chosen_port
from ep_protocol.limits import DEFAULT_PORT

from ..options import Option, path, port


def declare(option: Option) -> None:
    option("--foundry-data", type=path, metavar="D")
    option("--port", type=port, metavar="N")
    option("--data-dir", type=path, metavar="D")
    option("--json", action="store_true")


def run(arguments: Namespace) -> int:
    folder = data_folder(arguments.data_dir)
    port = (chosen_port() or DEFAULT_PORT) if arguments.port is None else arguments.port
    findings = list(examine(arguments.foundry_data, folder.absolute(), port))
    problems = sum(finding.status == "problem" for finding in findings)
    if arguments.json:
        checks = [_as_json(finding) for finding in findings]
        print(json.dumps({"version": shipped.version(), "ok": not problems, "checks": checks}))
    else:
        print(f"EP Bridge {shipped.version()}", *map(_in_words, findings), "", sep="\n")
        print(
            translate("cli.doctor.problems", count=problems)
            if problems
            else translate("cli.doctor.well")
        )
    return 1 if problems else 0


def _as_json(finding: Finding) -> dict[str, str | None]:
    return {
        "check": finding.check,
        "status": finding.status,
        "state": finding.state,
        "found": in_terminal(finding.found),
        "fix": in_terminal(finding.fix) if finding.fix else None,
    }


def _in_words(finding: Finding) -> str:
    status = translate(f"cli.doctor.status.{finding.status}")
    name = translate(f"cli.doctor.name.{finding.check}")
    lines = [f"{status:<10}" + translate("cli.doctor.line", name=name, found=finding.found)]
    if finding.fix:
        lines.append(" " * 10 + translate("cli.doctor.remedy", fix=finding.fix))
    return "\n".join(lines)
