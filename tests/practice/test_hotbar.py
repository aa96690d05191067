"""The practice table's macros and hotbar."""

from playwright.sync_api import expect

from practice.sample import ALICE, BOB, GM, Sit, each_generation, failure, heard, run, take_errors
from support.browser.table import Client

TAKE_DROPS = """
const button = hero.sheet.element.querySelector("[data-action=shout]");
button.draggable = true;
button.ondragstart = ({dataTransfer}) => dataTransfer.setData("text/plain", JSON.stringify(arg));
Hooks.on("hotbarDrop", (_hotbar, {type, name}, slot) => {
  if (type !== "probe") return;
  const command = "(heard.ran ??= []).push(actor?.name ?? speaker.alias)";
  Macro.create({name, type: "script", command}).then((m) => game.user.assignHotbarMacro(m, slot));
  return false;
});"""


@each_generation
def test_a_drop_becomes_a_macro_that_runs_by_click_or_key(sit: Sit) -> None:
    alice = sit(ALICE, viewport={"width": 920, "height": 950})
    sheet = alice.open_sheet("Hero")
    run(alice, TAKE_DROPS, {"type": "probe", "name": "<b>Shout"})

    sheet.get_by_role("button", name="Shout").drag_to(alice.slot(3))
    expect(alice.slot(3)).to_have_accessible_name("<b>Shout")
    alice.slot(3).drag_to(alice.slot(10))
    expect(alice.slot(3)).to_have_accessible_name("Empty slot 3")
    alice.reload()
    alice.page.locator("#chat-message").press("0")
    alice.slot(10).click()
    alice.select("Hero")
    alice.page.keyboard.press("0")

    assert heard(alice, "ran", 2) == ["Alice", "Hero"]


def test_a_macro_is_delivered_to_all_and_belongs_to_its_author(alice: Client, sit: Sit) -> None:
    run(alice, "await Macro.create({name: 'Sum', type: 'script', command: 'return 1 + n'})")
    bob = sit(BOB)
    macro = "game.macros.getName('Sum')"

    assert [run(each, f"return {macro}.execute({{n: 2}})") for each in (alice, bob)] == [3, None]
    expect(bob.page.locator(".notification")).to_have_text("You may not run this macro.")
    for write in (
        f"{macro}.update({{command: ''}})",
        f"{macro}.delete()",
        f"Macro.create({{name: 'Forged', author: '{GM}'}})",
        f"game.users.get('{ALICE}').assignHotbarMacro({macro}, 1)",
    ):
        assert "lacks permission" in str(failure(bob, write)), write
    assert "1 to 50" in str(failure(alice, f"game.user.assignHotbarMacro({macro}, 51)"))
    assert failure(alice, f"{macro}.execute()") is None
    assert "n is not defined" in take_errors(alice)


def test_the_speaker_is_the_selection_or_else_the_users_character(alice: Client) -> None:
    speaker = "const {alias, token: id} = ChatMessage.getSpeaker(); return [alias, id !== null]"
    assert run(alice, speaker) == ["Alice", False]

    run(alice, "await game.user.update({character: hero.id})")
    assert run(alice, speaker) == ["Hero", False]

    alice.select("Hero")
    assert run(alice, speaker) == ["Hero", True]
