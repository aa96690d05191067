"""The programs and samples that the manual prints work as printed."""

import subprocess
import sys
from types import ModuleType

from ep_protocol.codec import decode_hello
from ep_protocol.limits import VERSION
from support.bridge.command import epbridge
from support.bridge.process import PATIENCE_SECONDS, BridgeProcess
from support.manual import blocks


def test_the_client_in_twenty_lines_plays_against_a_real_bridge(tmp_path):
    (client,), (shown,) = (blocks("docs/protocol.md", kind) for kind in ("python", "text"))

    with BridgeProcess(tmp_path / "bridge") as bridge:
        command = [sys.executable, "-c", client, bridge.address, bridge.code]
        # A second run would be refused if the first had left its outcome unfinished.
        runs = [
            subprocess.check_output(command, text=True, timeout=PATIENCE_SECONDS) for _ in range(2)
        ]

    assert len(client.splitlines()) <= 20
    assert all(set(shown.splitlines()) <= set(printed.splitlines()) for printed in runs)


def test_the_handshake_is_one_that_the_bridge_reads():
    (hello,) = blocks("docs/protocol.md", "json")

    assert decode_hello(hello).protocol == VERSION


def test_the_contributors_example_action_passes_its_example_test(monkeypatch):
    action, rule_test, _ = blocks("CONTRIBUTING.md", "python")
    module = ModuleType("ep_rules.eclipse_phase.mind.meditate")
    module.__package__ = "ep_rules.eclipse_phase.mind"
    monkeypatch.setitem(sys.modules, module.__name__, module)

    exec(action, vars(module))  # noqa: S102
    exec(rule_test, defined := {})  # noqa: S102

    defined["test_a_successful_meditation_sheds_a_die_of_stress"]()


def test_the_stat_block_imports(tmp_path):
    (tmp_path / "guard.txt").write_text(blocks("docs/importing.md", "text")[0], "utf-8")

    (guard,) = epbridge("import", tmp_path / "guard.txt", "--json").json

    assert (guard["name"], guard["durability"], guard["fray"]) == ("Dock Guard", 30, 40)
    assert [weapon["name"] for weapon in guard["ready_weapons"]] == ["Medium Pistol", "Hook"]
