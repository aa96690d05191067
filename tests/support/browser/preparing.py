"""Journals, notes and compendiums, as a GM uses them to prepare a game."""

from playwright.sync_api import expect

from support.browser.game import FIND_ACTOR


def add_journal(world, *paragraphs):
    """Adds an entry that every player may read."""
    page = {"name": "Arrival", "text": {"content": "".join(f"<p>{p}</p>" for p in paragraphs)}}
    world["journal"] = [{"name": "Scene", "ownership": {"default": 2}, "pages": [page]}]


def open_journal(screen):
    """Opens the first entry, away from the tokens, and returns its page."""
    screen.open_tab("journal").locator(".directory-item").first.click()
    screen.open_tab("chat")
    page = screen.page.locator(".journal-page-content")
    expect(page).to_be_visible()
    screen.page.evaluate(
        "void game.journal.contents[0].sheet.setPosition({ left: 0, top: 0, width: 330 })"
    )
    return page


def link(place, name):
    return place.get_by_role("button", name=name, exact=True)


def write_notes(place, text):
    """Opens the editor of the notes in a sheet or an Item's frame, and types at their end."""
    place.locator("[data-notes=edit]").click()
    editor = place.get_by_role("textbox", name="Notes")
    expect(editor).to_be_focused()
    editor.press("Control+End")
    editor.page.keyboard.type(text)
    return editor


def expect_notes(screen, name, rich):
    """Waits until this tab's copy of the actor has these rich notes, and no plain ones."""
    script = f"""([name, rich]) => {{
      const {{ system }} = ({FIND_ACTOR})(name);
      return system.rich_notes === rich && !system.notes;
    }}"""
    try:
        screen.page.wait_for_function(script, arg=[name, rich], polling=20)
    finally:
        assert screen.on_actor(name, "({ system }) => [system.notes, system.rich_notes]") == [
            "",
            rich,
        ]
