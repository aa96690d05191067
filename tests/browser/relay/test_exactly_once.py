"""One click has one effect, whoever is online and whatever breaks on the way."""

import pytest
from playwright.sync_api import expect

from support.browser.gestures import click_again
from support.browser.table import Client
from support.browser.world import OWNER, firefight, ident, named, user_id
from support.suite import sweep

SEND = """([intent, forged]) => new Promise((resolve) => {
  const id = foundry.utils.randomID();
  const hear = (told) => told.kind === "answered" && told.id === id && resolve(told.refusal?.key);
  const issued = game.time.serverTime;
  game.socket.on("module.epbridge", hear);
  game.socket.emit("module.epbridge", { kind: "intent", id, issued, intent, ...forged });
})"""


def writes(*kinds):
    """Matches the writes to these types of document, or to these settings."""
    return lambda write: (
        (write["data"][0]["_id"] if write["type"] == "Setting" else write["type"]) in kinds
    )


def test_two_tabs_and_an_assistant_give_one_card_and_the_lease_moves_unaided(game):
    relay = game.gm()
    second = game.gm(context=relay.context)
    assistant, player = game.gm("Assistant"), game.join("Vesper")

    assistant.deal(6, "Guard 1")
    player.expect_state("Guard 1", damage=6, wounds=1)

    relay.page.close()
    second.deal(7, "Guard 1")
    second.page.close()
    player.type_in_bar("Vesper", "-2")

    for screen in (assistant, player):
        screen.expect_state("Vesper", damage=2)
        screen.expect_state("Guard 1", damage=13, wounds=2)
        expect(screen.cards).to_have_count(3)
    assert [name for name, _ in game.bridge.rolled()] == ["actor0.knockdown"] * 2


@pytest.mark.long
def test_two_players_hit_one_guard_in_the_same_instant(start, world):
    named(world["actors"], "Guard")["ownership"] |= dict.fromkeys(
        map(user_id, ("Vesper", "Moth")), OWNER
    )
    game = start()
    gm, first, second = game.gm(), game.join("Vesper"), game.join("Moth")
    # Neither write lands until both clicks have been made.
    game.table.hold(writes("Actor", "ActorDelta", "Token"))

    first.type_in_bar("Guard 1", "-5")
    second.type_in_bar("Guard 1", "-7")
    game.table.wait_held()
    expect(second.light).to_contain_text("Waiting for the GM")
    game.table.release()

    gm.expect_state("Guard 1", damage=12, wounds=1)
    expect(gm.cards).to_have_count(2)


def test_a_double_click_acts_once_however_fast_the_answer(game):
    gm, (player, sheet) = game.gm(), game.player("Vesper")
    button = sheet.get_by_role("button", name="Perception")
    for click in (button.click, lambda: click_again(player.page)):
        click()
        expect(player.cards).to_have_count(1)
        expect(button).to_be_enabled()

    dialog = gm.open_damage("Guard 1")
    dialog.locator("[name=amount]").fill("10")
    dialog.get_by_role("button", name="Apply").dblclick()
    expect(dialog).to_have_count(0)
    player.roll(sheet, "Fray")

    expect(gm.cards.locator(".ep-title")).to_have_text(["Perception", "10 kinetic damage", "Fray"])
    gm.expect_state("Guard 1", damage=2)


@pytest.mark.long
@pytest.mark.parametrize("name", ["Medium Pistol", "Full defence", "Let a turn pass"])
def test_a_button_under_a_token_is_grey_until_its_click_is_answered(start, name):
    """The actor's change redraws the HUD before the answer comes."""
    game = start(firefight())
    gm = game.gm()
    gm.edit("Moth", {"system.conditions.shock": {"kind": "jolted", "duration": 3}})
    gm.target("Guard 1")
    pressed = gm.open_hud("Moth").get_by_role("button", name=name, exact=True).last
    game.table.hold(writes("epbridge.head"))

    pressed.click()
    game.table.wait_held()

    expect(pressed).to_be_disabled()
    game.table.release()
    expect(pressed).to_be_enabled()


@pytest.mark.long
def test_a_turn_that_is_passing_cannot_be_started_again_from_another_selected_token(game):
    gm = game.gm()
    gm.edit("Moth", {"system.conditions.shock": {"kind": "jolted", "duration": 3}})
    gm.select("Moth", "Vesper")
    pressed = gm.open_hud("Moth").get_by_role("button", name="Let a turn pass")
    game.table.hold(writes("epbridge.head"))

    pressed.click()
    game.table.wait_held()

    # The relay is held, so it is not waited for.
    Client.open_hud(gm, "Vesper")
    expect(pressed).to_be_disabled()
    game.table.release()
    expect(pressed).to_be_enabled()


def test_one_press_greys_every_button_that_it_makes_stale(game):
    gm = game.gm()
    card = gm.deal(1, "Guard 1", "Guard 2")
    game.table.hold(writes("ChatMessage"))

    card.get_by_role("button", name="Undo for Guard 1").click()
    game.table.wait_held()

    undo_all = card.get_by_role("button", name="Undo all")
    expect(undo_all).to_be_disabled()
    expect(card.get_by_role("button", name="Amend")).to_be_enabled()
    game.table.release()
    undo_all.click()
    gm.expect_state("Guard 2", damage=0)


@pytest.mark.parametrize("at", sweep(["ChatMessage"], ["Actor", "ChatMessage", "epbridge.head"]))
def test_the_bridge_dies_before_the_acknowledgement_and_the_hit_lands_once(game, at):
    gm, (player, sheet) = game.gm(), game.player("Vesper")
    game.bridge.script({"damage.0": [8, 1], "actor0.knockdown": [90, 1]})
    dialog = gm.open_damage("Vesper")
    dialog.locator("[name=amount]").fill("1d10")
    game.table.hold(writes(at))
    dialog.locator("[name=amount]").press("Enter")
    game.table.wait_held()

    game.bridge.kill()
    gm.expect_light("red")
    game.table.discard()
    sheet.get_by_label("Stress").fill("4")
    sheet.get_by_label("Stress").press("Tab")
    gm.expect_state("Vesper", stress=4)
    expect(sheet.get_by_text("The totals are out of date")).to_be_visible()
    expect(sheet.get_by_role("button", name="Perception")).to_have_text("Perception 50")
    player.shoot("bridge-down")
    game.bridge.start()

    expect(dialog).to_have_count(0)
    player.expect_state("Vesper", damage=8, wounds=1, stress=4, conditions=["knocked_down"], bar=22)
    player.expect_icons("Vesper", "knocked_down")
    expect(player.cards).to_have_count(1)
    expect(sheet.get_by_text("The totals are out of date")).to_have_count(0)
    assert game.bridge.rolled() == [("damage.0", 8), ("actor0.knockdown", 90)]
    gm.cards.get_by_role("button", name="Undo").click()
    player.expect_state("Vesper", damage=0, wounds=0, stress=4, conditions=[])


@pytest.mark.long
@pytest.mark.parametrize("at", ["Actor", "ChatMessage"])
def test_the_gm_reloads_halfway_and_the_player_waits_for_one_result(game, at):
    gm, player = game.gm(), game.join("Vesper")
    game.table.hold(writes(at))
    player.type_in_bar("Vesper", "-7")
    game.table.wait_held()
    expect(player.light).to_contain_text("Waiting for the GM")
    game.table.discard()

    gm.reload()

    expect(player.light).not_to_contain_text("Waiting")
    player.expect_state("Vesper", damage=7, wounds=1)
    expect(player.cards).to_have_count(1)
    assert len(game.bridge.rolled()) == 1


def test_clicks_made_with_the_bridge_away_roll_once_or_expire(game):
    gm, player = game.gm(), game.join("Vesper", context=game.context_with_a_clock())
    sheet = player.open_sheet("Vesper")
    game.bridge.stop()
    player.expect_light("amber")
    player.roll(sheet, "Fray")
    player.page.clock.fast_forward(33_000)
    expect(player.notices).to_contain_text("waited 30 seconds for the bridge and was dropped")

    for _ in range(5):
        sheet.get_by_role("button", name="Perception").click(force=True)
    expect(player.light).to_contain_text("Waiting for the GM: 1 action")
    game.bridge.start()

    expect(player.light).not_to_contain_text("Waiting")
    expect(gm.cards.locator(".ep-title")).to_have_text(["Perception"])


def test_a_write_that_foundry_refuses_is_reported_and_can_be_tried_again(game):
    gm = game.gm()
    gm.page.evaluate("window.veto = Hooks.on('preUpdateActor', (actor) => !actor.isToken)")

    card = gm.deal(3, "Vesper", "Guard 1")

    expect(card.get_by_role("region", name="Guard 1")).to_contain_text("refused the update")
    gm.page.evaluate("Hooks.off('preUpdateActor', window.veto)")
    card.get_by_role("button", name="Try again").click()
    gm.expect_state("Guard 1", damage=3)
    gm.expect_state("Vesper", damage=3)
    expect(card).not_to_contain_text("refused")


def test_a_restored_backup_keeps_its_own_history(start):
    game = start()
    gm = game.gm()
    gm.deal(2, "Guard 1")
    backup = game.table.world()
    gm.deal(3, "Guard 1")
    gm.cards.first.get_by_role("button", name="Undo").click()
    gm.expect_state("Guard 1", damage=3)
    gm.page.close()

    gm = start(backup).gm()

    gm.expect_state("Guard 1", damage=2)
    gm.cards.get_by_role("button", name="Undo").click()
    gm.expect_state("Guard 1", damage=0)


def test_a_player_cannot_act_for_another_undo_or_break_the_relay(game):
    gm, player = game.gm(), game.join("Vesper")
    gm.deal(9, "Guard 1")
    card = gm.messages.get_attribute("data-message-id")
    as_gm = {"sender": {"id": user_id("GM"), "gm": True}}
    hit = {"type": "ep.damage", "amount": "20"}

    def refusal(intent):
        return player.page.evaluate(SEND, [intent, as_gm])

    assert (
        refusal({"type": "act", "action": hit, "actors": [f"Actor.{ident('Moth')}"]})
        == "refusal.not_owner"
    )
    assert refusal({"type": "undo", "card": card, "revision": 1}) == "refusal.gm_only"
    assert refusal({"type": "act", "action": hit, "actors": ["Actor.nobody"]}) == "refusal.gone"
    assert (
        refusal({"type": "act", "action": hit | {"dice": [10]}, "actors": ["x"]})
        == "refusal.malformed"
    )
    assert refusal("rubbish") == "refusal.malformed"
    assert refusal({"type": "act", "padding": "x" * 5_000_000}) == "refusal.too_large"

    gm.deal(1, "Guard 1")
    gm.expect_state("Guard 1", damage=10)
    gm.expect_state("Moth", damage=0)


def test_a_card_that_foundry_refuses_leaves_the_gm_its_result(game):
    gm = game.gm()
    gm.page.evaluate("Hooks.on('preCreateChatMessage', () => false)")

    gm.type_in_bar("Guard 1", "-12")

    expect(gm.notices).to_contain_text("Guard 1, Wounded, 12 damage, 2 wounds")
    gm.expect_state("Guard 1", damage=12)


@pytest.mark.long
def test_a_card_outlives_the_linking_of_its_token(game):
    gm, player = game.gm(), game.join("Vesper")
    card = gm.deal(3, "Guard 1")
    gm.on_actor("Guard 1", "async (actor) => void await actor.token.update({actorLink: true})")
    player.reload()

    card.get_by_role("button", name="Undo").click()

    expect(player.cards).to_contain_text("Guard 1 Hurt")
    expect(gm.notices).to_contain_text("Nothing can be undone")


def test_an_amendment_overtaken_by_moxie_can_be_sent_again(game):
    gm, (player, sheet) = game.gm(), game.player("Vesper")
    game.bridge.script({"actor0.roll": [72]})
    player.roll(sheet, "Perception")
    gm.cards.get_by_role("button", name="Amend").click()
    gm.dialog.get_by_label("Difficulty").select_option("hard")
    player.cards.get_by_role("button", name="flip").click()
    expect(gm.cards).to_contain_text("flipped")

    gm.dialog.get_by_role("button", name="Amend").click()
    expect(gm.dialog).to_contain_text("That card has just changed")
    gm.dialog.get_by_role("button", name="Amend").click()

    expect(player.cards.locator(".ep-part-head")).to_have_text("27 Vesper Failure")
