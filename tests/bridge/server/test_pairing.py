"""The pairing code."""

import json
import stat

import pytest
from websockets.exceptions import ConnectionClosed

from ep_bridge.i18n import translate
from ep_bridge.server.pairing import Pairing, load_pairing
from support.bridge.command import epbridge
from support.bridge.process import BridgeProcess
from support.bridge.wire import paired


def test_each_folder_gets_its_own_code_and_keeps_it(tmp_path):
    (tmp_path / "other").mkdir()
    first, other = load_pairing(tmp_path), load_pairing(tmp_path / "other")

    assert load_pairing(tmp_path) == first
    assert first.bridge != other.bridge
    assert first.admits(first.code) and not first.admits(other.code)


def test_case_spacing_and_look_alikes_do_not_matter_but_every_letter_does():
    pairing = Pairing(1, "bridge", "AB01-CDEF-GHJK-MNPQ-RSTV")

    assert pairing.admits(" abOl cdef ghjk mnpq–rstv\n")
    assert not any(map(pairing.admits, ["", "-", pairing.code[:-1], pairing.code + "0"]))


def test_a_replaced_code_admits_nobody_and_the_bridge_keeps_its_id(tmp_path):
    def command(*options):
        return epbridge("code", "--data-dir", tmp_path / "data", "--json", *options)

    file = tmp_path / "data" / "pairing.json"
    with BridgeProcess(tmp_path / "data") as bridge:
        old, before = command().json["code"], json.loads(file.read_bytes())
        assert old == bridge.code
        assert command("--new").complaint == translate(
            "refusal.stop_bridge_first", path=str(file.parent)
        )
        bridge.stop()

        assert command("--new").json["code"] == bridge.start().code != old
        with pytest.raises(ConnectionClosed), paired(bridge, code=old):
            pass
    assert json.loads(file.read_bytes())["bridge"] == before["bridge"]
    assert stat.S_IMODE(file.stat().st_mode) == 0o600
