"""Journals, enriched text and the editor."""

from playwright.sync_api import expect

from practice.sample import ALICE, id_of, run

ENRICH = "return foundry.applications.ux.TextEditor.implementation.enrichHTML(arg);"
ADD_ENRICHER = """window.calls = [];
  CONFIG.TextEditor.enrichers.push({
    id: "probe",
    pattern: /\\[\\[\\/(\\w+) (.*?)]]/g,
    enricher([, word]) {
      const link = Object.assign(document.createElement("a"), { textContent: word });
      link.addEventListener("click", () => calls.push("clicked"));
      return link;
    },
    onRender: (element) => calls.push(element.textContent),
  });"""


def test_an_enricher_gets_what_foundry_leaves_and_loses_its_listeners(gm):
    run(gm, ADD_ENRICHER)

    gm.say(f"[[/r 1d6]] [[/jump 3]] @UUID[Actor.{id_of('Hero')}]")
    message = gm.page.locator("#chat .message-content")
    message.get_by_text("jump").click()
    message.get_by_text("Hero").click()

    expect(message.locator(".inline-roll")).to_have_text("1d6")
    expect(gm.page.locator(".sheet")).to_be_visible()
    assert set(run(gm, "return calls;")) == {"jump"}
    assert run(gm, ENRICH, "[[/jump <b>3</b>]]") == "[[/jump <b>3</b>]]"


def test_a_page_is_edited_and_its_secret_is_for_owners_until_revealed(gm, alice):
    page = {"name": "Dock", "text": {"content": "<p>Rain.</p>"}}
    entry = {"name": "Scene", "ownership": {ALICE: 2}, "pages": [page]}
    run(gm, "await JournalEntry.create(arg);", entry)
    for client in (gm, alice):
        client.open_tab("journal").get_by_role("button", name="Scene").click()
    own, theirs = (client.page.locator(".journal-sheet") for client in (gm, alice))

    own.get_by_role("button", name="Edit").click()
    own.locator(".editor-content").press("Control+End")
    gm.page.keyboard.type("\nA trap.")
    own.get_by_role("button", name="Secret").click()
    own.get_by_role("button", name="Save").click()

    expect(own.locator("secret-block")).to_contain_text("A trap.")
    alice.catch_up()
    expect(theirs.locator(".journal-page-content")).to_have_text("Rain.")
    own.get_by_role("button", name="Reveal").click()
    expect(theirs).to_contain_text("A trap.")
