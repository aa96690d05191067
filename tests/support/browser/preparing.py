"""Journals, notes and compendiums, as a GM uses them to prepare a game."""

from copy import deepcopy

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


def add_pack(world, kind, documents=(), *, locked=False):
    """Adds a compendium of actors or Items, named after its kind."""
    contents = {f"{kind.lower()}s": deepcopy(list(documents))}
    pack = {"name": kind.lower(), "label": f"My {kind}s", "type": kind, "locked": locked}
    world.setdefault("packs", []).append(pack | contents)


def entry(screen, tab, name):
    """Opens a tab of the sidebar, and returns the entry of that name."""
    return screen.open_tab(tab).get_by_role("button", name=name, exact=True)


def drag_across_tabs(screen, source, tab):
    """Drags an entry to the first list of another tab, which Foundry would show in a window."""
    data = screen.page.evaluate_handle("new DataTransfer()")
    source.dispatch_event("dragstart", {"dataTransfer": data})
    target = screen.open_tab(tab).locator("[data-pack]" if tab == "compendium" else "ol").first
    target.dispatch_event("drop", {"dataTransfer": data})
