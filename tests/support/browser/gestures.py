"""Completes the gestures that Playwright only half makes in a stock Firefox.

There, `fill` sets a box's value by script, so that leaving the box fires no `change`; each click
counts as a first one; a drag goes no further than its start; a frame's scale is ignored; only the
newest tab has the focus; and a file that a page saves is not announced. The keys, the pointer's
moves and presses, and the start of a drag remain Firefox's own.
"""

from base64 import b64decode
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import Locator, Page, expect

# Besides those that are replaced below, the gestures before which a user would turn to their tab.
NEED_FOCUS = ("check", "focus", "press", "press_sequentially", "select_option", "uncheck")

# Firefox takes this command for a user's edit.
TYPE_OVER = """(box, text) => {
  box.focus();
  if (box.select) box.select();
  else box.ownerDocument.getSelection().selectAllChildren(box);
  box.ownerDocument.execCommand(text ? "insertText" : "delete", false, text);
}"""

COUNT_AS_SECOND = """() => {
  const listening = new AbortController();
  addEventListener("click", (click) => {
    Object.defineProperty(click, "detail", { value: 2 });
    setTimeout(() => click.target.dispatchEvent(new MouseEvent("dblclick", click)));
  }, { capture: true, signal: listening.signal });
  addEventListener("pointerup", () => setTimeout(() => listening.abort()), { once: true });
}"""

# Keeps what the drag carries, which can be read only as it starts, and follows the pointer.
# Firefox's own drag is cancelled, since it would go no further.
FOLLOW_DRAG = """() => {
  const drag = { dataTransfer: new DataTransfer(), listening: new AbortController() };
  const { signal } = drag.listening;
  addEventListener("dragstart", (start) => {
    const { dataTransfer: carried, defaultPrevented, target } = start;
    for (const type of carried.types) drag.dataTransfer.setData(type, carried.getData(type));
    if (!defaultPrevented) drag.source = target;
    start.preventDefault();
  }, { signal });
  addEventListener("pointermove", (move) => (drag.move = move), { capture: true, signal });
  return drag;
}"""

# As for a user, there is a drop only where the page accepts the drag.
DROP = """({ dataTransfer, listening, source, move: { clientX, clientY } }) => {
  listening.abort();
  if (!source) return;
  const send = (target, type) => {
    const event = new DragEvent(type, { clientX, clientY, bubbles: true, cancelable: true });
    Object.defineProperty(event, "dataTransfer", { value: dataTransfer });
    return target.dispatchEvent(event);
  };
  const target = document.elementFromPoint(clientX, clientY);
  send(target, "dragenter");
  send(target, send(target, "dragover") ? "dragleave" : "drop");
  send(source, "dragend");
}"""

# The middle of an element, on the page, if it is in a frame.
MIDDLE_IN_FRAME = """(element) => {
  if (!frameElement) return null;
  element.scrollIntoView({ block: "nearest" });
  const [box, frame] = [element.getBoundingClientRect(), frameElement.getBoundingClientRect()];
  const scale = frame.width / innerWidth;
  return [frame.x + scale * (box.x + box.width / 2), frame.y + scale * (box.y + box.height / 2)];
}"""

# Resolves once the page has saved a file, which it does by clicking a link to it.
CATCH_FILE = """() => {
  const { promise, resolve } = Promise.withResolvers();
  HTMLAnchorElement.prototype.click = async function () {
    delete HTMLAnchorElement.prototype.click;
    resolve([this.download, (await (await fetch(this.href)).bytes()).toBase64()]);
  };
  window.savedFile = promise;
}"""

_click, _hover = Locator.click, Locator.hover
_FILES = TemporaryDirectory()


class SavedFile:
    """What the tests use of Playwright's `Download`."""

    def __init__(self, name, content):
        self.suggested_filename, self._content = name, content

    def save_as(self, path):
        path.write_bytes(self._content)

    def path(self):
        self.save_as(path := Path(_FILES.name, "file"))
        return path


def in_firefox(page):
    return page.context.browser.browser_type.name == "firefox"


def click_again(page, **button):
    """The second click of a double-click, wherever the pointer is."""
    if in_firefox(page):
        page.evaluate(COUNT_AS_SECOND)
    page.mouse.down(click_count=2, **button)
    page.mouse.up(click_count=2, **button)


def fill(box, text):
    expect(box).to_be_visible()
    expect(box).to_be_editable()
    box.evaluate(TYPE_OVER, text)


def _middle_in_frame(place):
    if len(place.page.frames) == 1:
        return None
    expect(place).to_be_visible()
    expect(place).to_be_enabled()
    return place.evaluate(MIDDLE_IN_FRAME)


def hover(place, **options):
    if point := _middle_in_frame(place):
        place.page.mouse.move(*point)
    else:
        _hover(place, **options)


def click(place, *, click_count=1, **options):
    if point := _middle_in_frame(place):
        place.page.mouse.click(*point, **options)
    elif click_count == 2 and options.get("button", "left") == "left":
        _click(place, **options)
        click_again(place.page)
    else:
        _click(place, click_count=click_count, **options)


def dblclick(place, **options):
    click(place, click_count=2, **options)


def drag_to(source, target, *, source_position=None, target_position=None):
    page = source.page
    drag = page.evaluate_handle(FOLLOW_DRAG)
    source.hover(position=source_position)
    page.mouse.down()
    # The first move starts the drag, and the second carries it over the target.
    for _ in range(2):
        target.hover(position=target_position, force=True)
    drag.evaluate(DROP)
    page.mouse.up()


def download(page, gesture):
    """The file that a gesture makes the page save."""
    if not in_firefox(page):
        with page.expect_download() as started:
            gesture()
        return started.value
    page.evaluate(CATCH_FILE)
    gesture()
    name, content = page.evaluate("savedFile")
    return SavedFile(name, b64decode(content))


def allow_clipboard(page):
    if not in_firefox(page):
        page.context.grant_permissions(["clipboard-read", "clipboard-write"])


def _with_focus(gesture):
    def focused(target, *given, **options):
        page = target if isinstance(target, Page) else target.page
        if not page.evaluate("document.hasFocus()"):
            page.bring_to_front()
        return gesture(target, *given, **options)

    return focused


def complete_gestures(monkeypatch):
    replaced = {each.__name__: each for each in (fill, hover, click, dblclick, drag_to)}
    for name, gesture in (replaced | {name: getattr(Locator, name) for name in NEED_FOCUS}).items():
        monkeypatch.setattr(Locator, name, _with_focus(gesture))
    monkeypatch.setattr(Page, "keyboard", property(_with_focus(Page.keyboard.fget)))
