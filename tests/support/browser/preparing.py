"""Journals, notes and compendiums, as a GM uses them to prepare a game."""

from playwright.sync_api import expect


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
