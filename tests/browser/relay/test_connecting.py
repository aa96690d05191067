"""Pairing, the status light, and the remedy for each way of not being connected."""

import json
import shutil
import socket
import threading

import pytest
from playwright.sync_api import expect
from websockets.sync.server import serve

from ep_bridge import shipped
from ep_bridge.cli.main import main
from support.bridge.process import BridgeProcess, reserved_port
from support.browser.chromium import launch


def pair(gm, *, code=None, address=None):
    if not gm.dialog.count():
        gm.light.get_by_role("button").first.click()
    if code is not None:
        gm.dialog.get_by_label("Pairing code").fill(code)
    if address is not None:
        gm.dialog.get_by_label("Bridge address").fill(address)
    gm.dialog.get_by_role("button", name="Connect", exact=True).click()


def expect_fault(screen, label, remedy):
    expect(screen.light).to_contain_text(label)
    expect(screen.light).to_contain_text(remedy)
    expect(screen.lamp).not_to_have_attribute("data-colour", "green")


def test_the_gm_installs_pastes_the_code_once_and_every_light_turns_green(start, bridge, tmp_path):
    (foundry := tmp_path / "foundry").mkdir()
    assert main(["install", "--foundry-data", str(foundry)]) == 0
    game = start(
        system=foundry / "Data/systems/epbridge-host",
        modules=[foundry / "Data/modules/epbridge", shipped.DEMO],
    )
    player = game.join("Vesper")
    expect_fault(player, "No GM is online", "Rolls need the GM")
    gm = game.join("GM")
    expect_fault(player, "bridge is not connected", "Ask the GM")
    gm.shoot("pairing")

    gm.dialog.get_by_label("Rule profile").select_option("core-2")
    pair(gm, code=f"EP Bridge is listening on {bridge.address} Pairing code: {bridge.code} ")

    gm.expect_light("green")
    player.expect_light("green")
    expect(gm.dialog).to_have_count(0)
    gm.reload()
    gm.expect_light("green")
    expect(gm.dialog).to_have_count(0)
    world = json.dumps(game.table.world())
    assert "core-2" in world
    assert bridge.code not in world


def test_each_fault_shows_its_remedy_and_a_correction_works_at_once(game, bridge):
    gm = game.join("GM")
    pair(gm, code="AAAA-AAAA-AAAA-AAAA-AAAA", address=bridge.address)
    expect_fault(gm, "Wrong pairing code", "paste the code")
    gm.shoot("wrong-code")

    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        port = unused.getsockname()[1]
        pair(gm, code=bridge.code.lower().replace("-", " "), address=str(port))
        expect_fault(gm, "The bridge does not answer", f"Nothing answers at ws://127.0.0.1:{port}")

    pair(gm, address="ws://not an address:x")
    expect_fault(gm, "address is not valid", "enter the one that the bridge’s window shows")

    with serve(lambda other: other.send(other.recv()[:1]), "127.0.0.1", 0) as stranger:
        threading.Thread(target=stranger.serve_forever, daemon=True).start()
        pair(gm, address=f"127.0.0.1:{stranger.socket.getsockname()[1]}")
        expect_fault(gm, "That is not the bridge", "Another program answers")

    pair(gm, address=bridge.address)
    gm.expect_light("green")


@pytest.mark.long
def test_the_module_reconnects_unaided_after_a_clean_close(game, bridge):
    gm, player = game.gm(), game.join("Vesper", lang="fr")
    player.expect_light("green")

    assert bridge.stop() == 0
    expect_fault(gm, "The bridge does not answer", "Open the EP Bridge icon")
    expect_fault(player, "La passerelle du MJ n’est pas connectée", "Demandez au MJ")

    bridge.start()
    gm.expect_light("green")
    player.expect_light("green")


@pytest.mark.long
def test_after_a_long_outage_the_first_attempt_connects(game, bridge):
    """Left to itself, Firefox would by now hold each attempt back for longer than one may take."""
    gm = game.gm()
    gm.note_attempts()
    bridge.stop()
    gm.page.wait_for_function("attempts.length > 13", timeout=180_000)

    bridge.start()
    before = gm.page.evaluate("attempts.length")

    gm.expect_light("green")
    attempts = gm.page.evaluate("attempts")
    assert len(attempts) <= before + 1
    assert len(set(attempts)) == len(attempts)


def test_an_address_with_a_path_of_its_own_is_used_as_typed(game, bridge):
    gm = game.join("GM")
    gm.note_attempts()

    pair(gm, code=bridge.code, address=f"{bridge.address}/behind/a/proxy")

    gm.expect_light("green")
    assert set(gm.page.evaluate("attempts")) == {f"{bridge.address}/behind/a/proxy"}


def test_each_paired_tab_holds_a_lock_so_that_the_browser_does_not_freeze_it(game, bridge):
    held = "navigator.locks.query().then(({ held }) => held.map(({ name }) => name))"
    relay = game.join("GM")
    assert relay.page.evaluate(held) == []

    relay.paste_code(bridge)
    relay.expect_light("green")
    assert relay.page.evaluate(held) == ["epbridge.awake"]

    game.gm(context=relay.context)
    assert relay.page.evaluate(held) == ["epbridge.awake"] * 2


@pytest.mark.parametrize(
    ("file", "ours", "theirs", "label", "remedy"),
    [
        ("module.json", shipped.version(), "0.0.1", "module is older", "epbridge install"),
        pytest.param(
            "module.json",
            shipped.version(),
            "99.0.0",
            "bridge is older",
            "update EP Bridge",
            marks=pytest.mark.long,
        ),
        pytest.param(
            "module/generated/protocol.mjs",
            "PROTOCOL = ",
            "PROTOCOL = 0 * ",
            "module is older",
            "install",
            marks=pytest.mark.long,
        ),
        (
            "module/generated/protocol.mjs",
            "PROTOCOL = ",
            "PROTOCOL = 9 + ",
            "bridge is older",
            "update EP Bridge",
        ),
    ],
)
def test_mismatched_versions_say_which_to_update(
    start, tmp_path, file, ours, theirs, label, remedy
):
    module = shutil.copytree(shipped.MODULE, tmp_path / "epbridge")
    (module / file).write_text((module / file).read_text("utf-8").replace(ours, theirs), "utf-8")
    game = start(modules=[module, shipped.DEMO])

    expect_fault(game.join("GM", client_settings=game.pairing), label, remedy)


def test_a_world_names_one_bridge_until_a_gm_chooses_another(game, tmp_path):
    gm = game.gm()
    with BridgeProcess(tmp_path / "other") as other:
        settings = {"epbridge.code": other.code, "epbridge.address": other.address}
        gm.page.close()
        assistant = game.join("Assistant", client_settings=settings)
        expect_fault(assistant, "This world uses another bridge", "choose this one instead")

        assistant.light.get_by_role("button").click()
        assistant.dialog.get_by_role("button", name="Use this bridge instead").click()

        assistant.expect_light("green")
        expect(assistant.dialog).to_have_count(0)
        assistant.deal(3, "Guard 1")
        assistant.expect_state("Guard 1", damage=3)


def test_it_works_on_plain_http_under_a_route_prefix(start):
    game = start(route_prefix="vtt", extra_hosts=["lan.test"])
    gm = game.gm(host="lan.test")
    assert gm.page.evaluate("isSecureContext") is False
    game.bridge.script({"actor0.knockdown": [90]})

    gm.deal(7, "Guard 1")

    gm.expect_icons("Guard 1", "knocked_down")


def test_a_browser_that_blocks_the_bridge_is_named_as_the_cause(start, browser):
    public = "--ip-address-space-overrides=127.0.0.1:{}=public"
    with (
        reserved_port() as port,
        launch(browser.browser_type, [public.format(port)], whole=True) as strict,
    ):
        game = start(browser=strict, port=port, extra_hosts=["hosted.test"])

        gm = game.join("GM", client_settings=game.pairing, host="hosted.test")

        expect_fault(gm, "The browser blocks the bridge", "A public server must use https")
