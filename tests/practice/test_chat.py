"""Messages: who sees them, what they may carry, and what typing one sends."""

from playwright.sync_api import expect

from practice.sample import ALICE, BOB, GM, HELPER, Sit, each_generation, heard, run, take_errors
from support.browser.table import Client

ROLL = """const die = new foundry.dice.terms.Die(
  {number: 1, faces: 100, results: [{result: 42, active: true}]});
const roll = Roll.fromTerms([die]);"""


def test_everyone_receives_every_whisper_and_few_see_it(
    sit: Sit, gm: Client, alice: Client
) -> None:
    bob = sit(BOB)

    run(
        gm,
        ROLL
        + """const post = (content, more) => ChatMessage.create({author: arg, ...more,
          content: `<p>${content}</p>`, speaker: {alias: "Mask"}, whisper: [game.user.id]});
        await post("note", {blind: true});
        await post("private", {rolls: [roll]});
        await post("blind", {rolls: [JSON.stringify(roll)], blind: true});""",
        ALICE,
    )

    expect(gm.page.locator(".message-content")).to_have_text(["note", "private", "blind"])
    expect(alice.page.locator(".message-content")).to_have_text(["note", "private", "????"])
    expect(bob.page.locator(".message-content")).to_have_text(["????", "????"])
    expect(bob.page.locator(".message-sender")).to_have_text(["Alice", "Alice"])
    assert run(bob, "return game.messages.map((m) => m.rolls[0]?.total)") == [None, 42, 42]
    assert bob.sounds() == ["sounds/dice.wav"] * 2
    bob.reload()
    assert heard(bob, "renderChatMessageHTML") == [[False, False]] * 2


def test_rolls_must_be_real_and_inline_rolls_are_rolled(gm: Client) -> None:
    refused = run(
        gm,
        ROLL
        + """await ChatMessage.create({content: "replaced", rolls: [roll], sound: null});
        await ChatMessage.create({content: "[[3d1+1]] <b onclick='x()' data-kept>wins</b>"});
        const bad = [new Roll("1d6"), {total: 3}].map((r) => ChatMessage.create({rolls: [r]}));
        return (await Promise.all(bad)).map((message) => message === undefined);""",
    )

    assert refused == [True, True]
    assert "must be evaluated" in take_errors(gm)
    expect(gm.page.locator(".message-content")).to_have_text(["1d10042", "4 wins"])
    expect(gm.page.locator("b[data-kept]:not([onclick])")).to_have_count(1)
    assert gm.sounds() == []


def test_a_message_keeps_its_id_and_is_drawn_again_when_it_changes(gm: Client) -> None:
    run(
        gm,
        """Hooks.on("renderChatMessageHTML", (message, element) => {
          element.querySelector(".message-content").append(message.getFlag("probe", "word"));
        });
        const data = {_id: "Card000000000000", flags: {probe: {word: "miss"}}};
        await (await ChatMessage.create(data, {keepId: true})).setFlag("probe", "word", "hit");""",
    )

    card = gm.page.locator('li.chat-message[data-message-id="Card000000000000"]')
    expect(card.locator(".message-content")).to_have_text("hit")


@each_generation
def test_typed_text_and_roll_modes_follow_the_generation(alice: Client, generation: int) -> None:
    alice.say("/probe a > b")
    alice.set_roll_mode("blind")
    alice.say("/r 1d6")

    expect(alice.page.locator(".message-content")).to_have_text(["????"])
    typed, setting, mode = {
        13: ("/probe a > b", "rollMode", "blindroll"),
        14: ("<p>/probe a &gt; b</p>", "messageMode", "blind"),
    }[generation]
    assert heard(alice, "chatMessage") == [typed]
    assert run(alice, "return game.settings.get('core', arg)", setting) == mode
    assert run(alice, "return game.messages.contents[0].whisper") == [GM, HELPER]
    alice.say("/unknown")
    expect(alice.page.locator(".notification.error")).to_contain_text("not a chat command")
