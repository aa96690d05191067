/**
 * Models generation 14's detached windows, which open outside the game's tab. Each has its own document, and
 * its own DOM classes.
 */

import { h } from "../core/html.mjs";

const windows = new Set();

export const detached = {
  querySelectorAll: (selector) =>
    [window, ...windows].flatMap((each) =>
      each.closed ? [] : [...each.document.querySelectorAll(selector)],
    ),
};

/** @param {HTMLElement} element Moves to a new browser window, which it fills. */
export function detach(element) {
  const opened = window.open("", "", `width=${element.offsetWidth},height=${element.offsetHeight}`);
  const styles = [...document.querySelectorAll("link[rel=stylesheet], style")];
  const filling = h("style", {}, "body > * { inset: 0 !important; max-height: none !important }");
  opened.document.head.append(filling, ...styles.map((style) => style.cloneNode(true)));
  opened.document.body.className = `${document.body.className} detached`;
  opened.document.body.append(element);
  windows.add(opened);
}
