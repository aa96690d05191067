"""A game in progress: the real module on the practice table, beside the real bridge."""

import os
import re
from base64 import b64decode
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import expect

from ep_bridge.i18n import translate
from support.browser.gestures import download, in_firefox
from support.browser.table import Client, join
from support.browser.tabs import new_context
from support.browser.world import user_id

SCREENSHOTS = Path(
    os.environ.get("EPBRIDGE_SCREENSHOTS", Path(__file__).parents[3] / "screenshots")
)

# A browser reports each failed attempt to reach a stopped bridge, and no script can stop it.
UNREACHABLE = re.compile(
    r"(WebSocket connection to '|Firefox can’t establish .* |The connection to )ws://127\.0\.0\.1:"
)

FIND_ACTOR = """(name) =>
  [...game.scenes].flatMap((scene) => [...scene.tokens]).find((token) => token.name === name)?.actor
  ?? game.actors.find((actor) => actor.name === name)"""

DROP = """(element, files) => {
  const dataTransfer = new DataTransfer();
  for (const [name, text] of files) dataTransfer.items.add(new File([text], name));
  element.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}"""

PLACE_TOKEN = """async (actor) => {
  const token = await actor.getTokenDocument({ x: 500, y: 600 });
  await canvas.scene.createEmbeddedDocuments("Token", [token.toObject()]);
}"""

# Whether start-up is over. The light turns green before the world stores its bridge's id, and
# before the sheets get their totals.
SETTLED = """() => game.settings.get("epbridge", "bridge")
  && game.actors.contents.every((actor) => actor.system.derived.seal)"""

# Waits until the relay's queue is empty. A job may queue another, so one pass is not enough.
IDLE = """async () => {
  const path = foundry.utils.getRoute("modules/epbridge/module/relay/queue.mjs");
  const { writeQueue } = await import(path);
  while (await writeQueue.add(() => writeQueue.remaining));
}"""

# Counts clicks, key presses and typed values. A typed value counts once, however long it is.
COUNT_GESTURES = """() => {
  if (window.gestures !== undefined) return void (window.gestures = 0);
  window.gestures = 0;
  let typingIn = null;
  const count = ({ type, key, target }) => {
    const typed = type === "input";
    if (typed && (target === typingIn || target.matches("[type=checkbox], [type=radio]"))) return;
    const writing = key !== "Enter" && target.matches("input, textarea");
    if (type === "keydown" && (key === "Shift" || writing)) return;
    typingIn = typed ? target : null;
    window.gestures++;
  };
  for (const type of ["pointerdown", "keydown", "input"]) addEventListener(type, count, true);
}"""

NOTE_ATTEMPTS = """() => {
  window.attempts = [];
  window.WebSocket = class extends WebSocket {
    constructor(address) {
      super(address);
      attempts.push(String(address));
    }
  };
}"""


class Screen(Client):
    """One user's tab, with the parts that the module puts on it."""

    def __init__(self, client):
        self.__dict__ = client.__dict__
        self.light = self.page.locator("#epbridge-light")
        self.lamp = self.light.locator(".ep-lamp")
        self.messages = self.page.locator("#chat .chat-message")
        self.cards = self.messages.locator(".ep-card")
        self.prompts = self.page.locator("#epbridge-prompts .ep-prompt")
        self.dialog = self.page.locator(".ep-dialog")
        self.notices = self.page.locator("#notifications")

    def settle(self):
        """Catch up and, if this tab is the relay, wait until it has nothing left to write."""
        self.catch_up()
        self.page.evaluate(IDLE)

    def open_hud(self, token_name):
        self.settle()
        return super().open_hud(token_name)

    def expect_light(self, colour):
        expect(self.lamp).to_have_attribute("data-colour", colour)

    def icons(self, token_name):
        return self.token(token_name).locator("img[src*='epbridge/icons']")

    def expect_icons(self, token_name, *statuses):
        expect(self.icons(token_name)).to_have_count(len(statuses))
        for status in statuses:
            expect(self.token(token_name).locator(f"img[src$='/{status}.svg']")).to_have_count(1)

    def on_actor(self, name, function, argument=None):
        """Run `(actor, argument) => …` on the named token's actor, or else the named actor."""
        script = f"([name, argument]) => ({function})(({FIND_ACTOR})(name), argument)"
        return self.page.evaluate(script, [name, argument])

    def edit(self, name, changes):
        self.on_actor(name, "async (actor, changes) => void await actor.update(changes)", changes)

    def state(self, name):
        return self.on_actor(name, STATE)

    def expect_state(self, name, **expected):
        """Wait until this tab's copy of the actor has these values; see `STATE` for the names."""
        script = f"""([name, expected]) => {{
          const state = ({STATE})(({FIND_ACTOR})(name));
          return Object.keys(expected).every((key) => `${{state[key]}}` === `${{expected[key]}}`);
        }}"""
        try:
            self.page.wait_for_function(script, arg=[name, expected], polling=20)
        finally:
            assert {key: self.state(name)[key] for key in expected} == expected

    def place_token(self, name):
        self.on_actor(name, PLACE_TOKEN)

    def item_names(self, name):
        return sorted(self.on_actor(name, "(actor) => actor.items.map((item) => item.name)"))

    def totals(self, name, *keys):
        """The totals that this tab shows for an actor, once the relay has worked them out."""
        self.settle()
        rows = self.on_actor(name, "(actor) => actor.toObject().system.derived.totals")
        return tuple({row["key"]: row["value"] for row in rows}.get(key) for key in keys)

    def roll(self, sheet, name):
        sheet.get_by_role("button", name=name).click()

    def open_options(self, sheet, name):
        sheet.get_by_role("button", name=name).locator("+ .ep-options").click()
        return self.dialog

    def open_damage(self, *token_names):
        self.select(*token_names)
        self.open_hud(token_names[0]).get_by_role("button", name="Deal damage").click()
        return self.dialog

    def deal(self, amount, *token_names, kind="No armour"):
        """Deal damage from the map, and return its card."""
        dialog = self.open_damage(*token_names)
        dialog.get_by_role("radio", name=kind).check()
        dialog.locator("[name=amount]").fill(str(amount))
        card = self.new_card(lambda: dialog.locator("[name=amount]").press("Enter"))
        expect(dialog).to_have_count(0)
        return card

    def fire(self, place, weapon="Medium Pistol"):
        """Click a weapon on a sheet or a HUD, and return the card."""
        return self.new_card(place.get_by_role("button", name=weapon, exact=True).click)

    def throw(self, sheet, weapon, point):
        sheet.get_by_role("button", name=weapon, exact=True).click()
        expect(self.page.locator("#epbridge-point-picker")).to_be_visible()
        return self.new_card(lambda: self.click_map(*point))

    def open_attack(self, place, weapon="Medium Pistol"):
        place.get_by_role("button", name=f"Options for {weapon}").click()
        return self.dialog

    def new_card(self, gesture):
        self.settle()
        before = self.cards.count()
        gesture()
        expect(self.cards).to_have_count(before + 1)
        return self.cards.nth(before)

    def submit(self):
        """Press the dialog's main button, and return the card."""
        card = self.new_card(self.dialog.locator(".ep-main").click)
        expect(self.dialog).to_have_count(0)
        return card

    def amend(self, card, change):
        """Amend a card. `change` is given the open dialog, to alter its fields."""
        self.settle()
        button(card, "Amend").click()
        change(self.dialog)
        button(self.dialog, "Amend").click()
        expect(self.dialog).to_have_count(0)

    def download(self, name):
        return download(self.page, self.dialog.get_by_role("button", name=name).click)

    def paste_code(self, bridge):
        """Paste all that the bridge's window shows, less its line breaks, into the code box."""
        shown = translate(
            "cli.serve.ready", address=bridge.address, code=bridge.code, folder="data"
        )
        self.dialog.locator("[name=code]").fill(shown.replace("\n", ""))
        self.dialog.locator("[name=code]").press("Enter")

    def expect_clock(self, seconds):
        self.page.wait_for_function("(seconds) => game.time.worldTime === seconds", arg=seconds)

    def type_in_bar(self, token_name, text, bar="bar1"):
        box = self.open_hud(token_name).locator(f"input[name={bar}]")
        box.fill(text)
        box.press("Enter")

    def note_attempts(self):
        """List in the page's `attempts` the address of each websocket that it opens."""
        self.page.evaluate(NOTE_ATTEMPTS)

    def count_gestures(self):
        """Start counting clicks, key presses and typed values from zero."""
        self.page.evaluate(COUNT_GESTURES)

    def gestures(self):
        return self.page.evaluate("window.gestures")

    def shoot(self, name):
        """Leave a picture in `screenshots/`, or in its `firefox/` folder."""
        if in_firefox(self.page):
            self.page.screenshot(path=SCREENSHOTS / "firefox" / f"{name}.png")
            return
        # Playwright's own screenshot restyles the page and compresses harder, at twice the cost.
        session = self.context.new_cdp_session(self.page)
        picture = session.send("Page.captureScreenshot", {"optimizeForSpeed": True})
        session.detach()
        SCREENSHOTS.mkdir(parents=True, exist_ok=True)
        (SCREENSHOTS / f"{name}.png").write_bytes(b64decode(picture["data"]))


STATE = """(actor) => {
  const { system } = actor.toObject();
  const { bodies, morph, conditions, gear, moxie, stress, traumas, derived } = system;
  const { damage = 0, wounds = 0 } = (morph ? bodies[morph] : Object.values(bodies)[0]) ?? {};
  const kinds = Object.values(conditions).map(({ kind }) => kind).sort();
  const spent = Object.values(gear).reduce((sum, each) => sum + each.spent, 0);
  const bar = derived.health.value;
  return { damage, wounds, stress, traumas, moxie: moxie.value, conditions: kinds, bar, spent };
}"""


def counting(*screens):
    for screen in screens:
        screen.count_gestures()


@contextmanager
def budget(most, *screens):
    """Fail if these users together make more gestures than that."""
    counting(*screens)
    yield
    assert sum(screen.gestures() for screen in screens) <= most


def button(place, name):
    """The button whose name starts with these words."""
    return place.get_by_role("button", name=re.compile("^" + re.escape(name).replace("\\ ", r"\s")))


def expect_told(place, *texts):
    for text in texts:
        expect(place).to_contain_text(text)


def part(card, name):
    return card.get_by_role("region", name=name, exact=True)


class Game:
    def __init__(self, browser, table, bridge):
        self.browser, self.table, self.bridge = browser, table, bridge
        self.screens = []

    @property
    def pairing(self):
        return {"epbridge.code": self.bridge.code, "epbridge.address": self.bridge.address}

    def join(self, user, **options):
        screen = Screen(join(self.browser, self.table, user_id(user), **options))
        self.screens.append(screen)
        return screen

    def context_with_a_clock(self):
        """A browser context for `join`, whose clock a test can move."""
        context = self.table.closing.enter_context(new_context(self.browser))
        context.clock.install()
        return context

    def gm(self, user="GM", **options):
        """Join as a paired GM, and wait until the light is green and the relay is idle."""
        screen = self.join(user, client_settings=self.pairing, **options)
        screen.expect_light("green")
        screen.page.wait_for_function(SETTLED)
        screen.settle()
        return screen

    def player(self, name, **options):
        """Join as a player, and return their screen and their open sheet."""
        screen = self.join(name, **options)
        return screen, screen.open_sheet(name)

    def settle(self):
        """Wait until the relay, which must have joined first, is idle and every tab is current."""
        for screen in self.screens:
            screen.settle()

    def errors(self):
        return [e for screen in self.screens for e in screen.errors if not UNREACHABLE.search(e)]
