"""What the practice table keeps as awkward as Foundry: floating cards, windows, tools and keys."""

from playwright.sync_api import expect

from practice.sample import ALICE, Sit, failure, heard, run
from support.browser.table import Client

GROWING = """
class Growing extends foundry.applications.api.ApplicationV2 {
  static DEFAULT_OPTIONS = {id: "growing", position: {width: 300}};
  async _renderHTML() { return `<div style="flex: none; height: ${this.tall ?? 100}px"></div>`; }
  _replaceHTML(html, content) { content.innerHTML = html; }
}
const app = await new Growing().render({force: true});
const bottom = () => Math.round(app.element.getBoundingClientRect().bottom);
app.tall = 2000;
await app.render();
const grown = [app.element.offsetHeight, bottom() > innerHeight];
app.setPosition();
return [...grown, bottom()];"""
TOOL = """
Hooks.on("getSceneControlButtons", ({tokens}) => {
  const icon = "fa-solid fa-book";
  const onChange = () => (heard.tool ??= []).push("used");
  tokens.tools.wave = {name: "wave", title: "Wave", icon, order: 9, button: true, onChange};
});
await ui.controls.render();"""


def test_with_another_tab_open_a_new_message_floats_and_a_changed_one_does_not(gm: Client) -> None:
    floating = gm.page.locator("#chat-notifications .chat-message")
    run(gm, "await ChatMessage.create({content: 'First'})")
    gm.open_tab("combat")

    run(gm, "await game.messages.contents[0].update({content: 'Changed'})")
    run(gm, "await ChatMessage.create({content: 'Second'})")

    expect(floating.locator(".message-content")).to_have_text(["Second"])
    expect(floating).to_have_count(0)


def test_a_window_is_capped_wherever_its_top_is_and_stays_put_as_it_grows(sit: Sit) -> None:
    alice = sit(ALICE, viewport={"width": 1366, "height": 768})

    assert run(alice, GROWING) == [678, True, 768]


def test_tools_are_asked_for_on_a_reset_and_need_a_scene(gm: Client) -> None:
    wave = gm.page.get_by_role("button", name="Wave")
    run(gm, TOOL)
    expect(wave).to_have_count(0)

    run(gm, "await ui.controls.render({reset: true})")
    wave.click()
    assert heard(gm, "tool") == ["used"]

    run(gm, "await canvas.scene.delete()")
    expect(wave).to_be_disabled()


def test_tab_selects_a_token_unless_a_form_has_the_focus(alice: Client) -> None:
    selected = "return canvas.tokens.controlled.map(({name}) => name)"
    alice.open_sheet("Hero").get_by_role("button", name="Shout").focus()
    run(alice, "canvas.tokens.releaseAll()")
    alice.page.keyboard.press("Tab")
    assert run(alice, selected) == []

    alice.open_tab("combat")
    alice.page.keyboard.press("Tab")
    assert run(alice, selected) == ["Hero"]
    assert "after the init" in failure(alice, "game.keybindings.register('probe', 'late', {})")
