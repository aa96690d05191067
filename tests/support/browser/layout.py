"""Measures what is on screen, and what covers it."""

from support.browser.accessibility import LAPTOP

# The controls and text in an element that are off screen or lie under something else. What is
# scrolled out of a part that scrolls can be reached, and so is scrolled to first.
UNREACHABLE = """(root, selector) => {
  const scrolls = (each) => /auto|scroll/.test(getComputedStyle(each).overflowY);
  const style = document.head.appendChild(document.createElement("style"));
  const solid = `#${CSS.escape(root.id)} *, #notifications *`;
  style.textContent = `${solid} { pointer-events: auto !important }`;
  const covered = [...root.querySelectorAll(selector)].filter((each) => {
    if (!each.checkVisibility({ visibilityProperty: true })) return false;
    for (let above = each.parentElement; root.contains(above); above = above.parentElement) {
      const [own, around] = [each, above].map((one) => one.getBoundingClientRect());
      const offCentre = own.top + own.height / 2 - around.top - around.height / 2;
      if (scrolls(above)) above.scrollTop += offCentre;
    }
    const { left, top, width, height } = each.getBoundingClientRect();
    const points = [[0.5, 0.5], [0.15, 0.3], [0.85, 0.7]];
    return width > 2 && points.some(([x, y]) => {
      const found = document.elementFromPoint(left + x * width, top + y * height);
      return !found || !(each.contains(found) || found.matches("label") && found.contains(each));
    });
  });
  style.remove();
  return covered.map((each) => each.ariaLabel ?? (each.name || each.textContent.trim()));
}"""
PAINTED = "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"


def unreachable(place, selector="button, input, select, summary"):
    place.page.evaluate(PAINTED)
    return place.evaluate(UNREACHABLE, selector)


def is_on_a_laptop(place):
    place.page.evaluate(PAINTED)
    box = place.bounding_box()
    return all(
        box[start] >= 0 and box[start] + box[size] <= LAPTOP[size] + 1
        for start, size in (("x", "width"), ("y", "height"))
    )
