"""Reaching the bridge from each place that Foundry may be, and after a long break."""

import os
import signal

import pytest
from playwright.sync_api import expect

from ep_protocol.limits import DEFAULT_PORT
from support.bridge.workers import suspend
from support.browser.hosting import LAN, PUBLIC, hosted, self_signed
from support.browser.world import HIT, firefight

PERMISSION = "navigator.permissions.query({name: 'loopback-network'}).then(({state}) => state)"
AN_HOUR = "01:00:00"


@pytest.fixture
def generation():
    """One generation is enough, since the browser decides these and Foundry does not."""
    return 14


@pytest.fixture
def game(start):
    return start(firefight(), extra_hosts=[LAN, PUBLIC])


def standing(screen):
    return screen.page.evaluate("isSecureContext"), screen.page.evaluate(PERMISSION)


@pytest.mark.long
@pytest.mark.parametrize(
    ("name", "space", "expected"),
    [("localhost", "loopback", (True, "prompt")), (LAN, "local", (False, "denied"))],
    ids=["localhost", "lan"],
)
def test_plain_http_at_home_works_and_a_stopped_bridge_is_not_called_a_block(
    game, name, space, expected
):
    with hosted(game, name, space) as host:
        gm = host.join("GM", client_settings=game.pairing)
        gm.expect_light("green")
        assert standing(gm) == expected
        gm.deal(3, "Guard 1")
        gm.expect_state("Guard 1", damage=3)

        game.bridge.stop()

        # By the second failure, the module has had the browser's answer about the first.
        for _ in range(2):
            gm.page.wait_for_event("websocket")
        expect(gm.light).to_contain_text("The bridge does not answer")


@pytest.mark.long
def test_plain_http_on_a_public_address_is_blocked_and_the_screen_says_what_to_do(game):
    with hosted(game, PUBLIC, "public") as host:
        gm = host.join("GM", client_settings=game.pairing)

        expect(gm.light).to_contain_text("The browser blocks the bridge")
        expect(gm.light).to_contain_text("A public server must use https")
        assert standing(gm) == (False, "denied")
    game.bridge.stop()
    assert "connected" not in game.bridge.stderr()


def test_https_connects_once_the_gm_allows_it_and_players_need_allow_nothing(game, tmp_path):
    bridge = game.bridge
    bridge.script(HIT)
    with hosted(game, PUBLIC, "public", self_signed(tmp_path)) as host:
        gm = host.join("GM")
        address = gm.dialog.get_by_label("Bridge address")
        assert standing(gm) == (True, "prompt")
        expect(address).to_have_value(f"ws://127.0.0.1:{DEFAULT_PORT}")
        expect(gm.dialog).to_contain_text("The bridge runs on your own computer")

        # A GM's natural mistake, which the browser refuses before it connects.
        address.fill(f"{PUBLIC}:{bridge.port}")
        gm.dialog.get_by_label("Pairing code").fill(bridge.code)
        address.press("Enter")
        expect(gm.dialog).to_contain_text("the bridge’s address must be 127.0.0.1")

        # With nobody to ask, Chromium refuses as a user would.
        address.fill(str(bridge.port))
        address.press("Enter")
        expect(gm.dialog).to_contain_text(f"This page may not reach {bridge.address}")
        expect(gm.dialog).to_contain_text("Allow local network access")
        gm.shoot("hosted-blocked")
        # The first address was tried again and again, until this one took its place.
        gm.errors[:] = [error for error in gm.errors if "Mixed Content" not in error]

        gm.context.grant_permissions(["local-network-access"])

        gm.expect_light("green")
        expect(gm.dialog).to_have_count(0)
        assert standing(gm) == (True, "granted")
        player = host.join("Vesper")
        player.target("Guard 3")
        player.fire(player.open_sheet("Vesper"))
        gm.expect_state("Guard 3", damage=9)
        assert standing(player) == (True, "prompt")


def sleep(bridge):
    """The process is frozen with its sockets open, as under a closed lid."""
    suspend(bridge.pid)
    return lambda: os.kill(bridge.pid, signal.SIGCONT)


def close(bridge):
    assert bridge.stop() == 0
    return bridge.start


@pytest.mark.long
@pytest.mark.parametrize("interrupt", [close, sleep])
def test_after_a_long_break_it_reconnects_and_five_clicks_are_not_five_shots(game, interrupt):
    contexts = [game.context_with_a_clock() for _ in range(2)]
    gm, (player, sheet) = game.gm(context=contexts[0]), game.player("Vesper", context=contexts[1])
    pistol = sheet.get_by_role("button", name="Medium Pistol", exact=True)
    player.target("Guard 3")
    player.expect_light("green")

    def an_hour_passes():
        for screen in (gm, player):
            screen.page.clock.fast_forward(AN_HOUR)

    def click_five_times():
        for _ in range(5):
            pistol.click(force=True)
        expect(player.light).to_contain_text("aiting")

    resume = interrupt(game.bridge)
    try:
        an_hour_passes()
        player.expect_light("amber")
        click_five_times()
        an_hour_passes()
        expect(player.notices).not_to_be_empty()
        expect(player.light).not_to_contain_text("aiting")
        click_five_times()
    finally:
        resume()

    # The clicks of an hour ago have lapsed, and the last five count as one.
    for screen in (gm, player):
        screen.expect_light("green")
    expect(player.cards).to_have_count(1)
    expect(player.light).not_to_contain_text("aiting")
    gm.deal(1, "Guard 1")
    gm.expect_state("Vesper", spent=1)
    assert [name for name, _ in game.bridge.rolled()].count("actor0.attack") == 1
