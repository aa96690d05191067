/**
 * The demo page. It shows the GM's and the player's seats side by side, each a whole client in its own frame.
 */

import { h } from "./core/html.mjs";
import { setup } from "./core/setup.mjs";
import { iconButton } from "./screen/icons.mjs";

const LANGUAGES = { en: "English", fr: "Français" };

/**
 * The size that a sheet, the chat and the map need. A smaller frame is drawn at this size and scaled down.
 */
const STACKED = { width: 920, height: 950 };
const SIDE_BY_SIDE = { width: 1400, height: 696 };

const asked = new URLSearchParams(location.search).get("lang") ?? navigator.language.slice(0, 2);
const lang = Object.hasOwn(LANGUAGES, asked) ? asked : "en";
const { Demo: words } = (await (await fetch(`table/lang/${lang}.json`)).json()).TABLE;

function fit(screen, frame) {
  const { clientWidth, clientHeight } = screen;
  if (!clientWidth) return;
  const scales = [STACKED, SIDE_BY_SIDE].map(({ width, height }) =>
    Math.min(clientWidth / width, clientHeight / height),
  );
  const scale = Math.min(1, Math.max(...scales));
  frame.style.width = `${clientWidth / scale}px`;
  frame.style.height = `${clientHeight / scale}px`;
  frame.style.transform = `scale(${scale})`;
}

function enlarge(chosen) {
  for (const seat of document.querySelectorAll(".seat")) {
    const enlarged = seat === chosen && !seat.classList.contains("enlarged");
    seat.classList.toggle("enlarged", enlarged);
    seat.querySelector("button").setAttribute("aria-pressed", String(enlarged));
  }
}

function drawSeat({ user, name, role }, number) {
  const kind = role >= 3 ? words.GM : words.Player;
  const frame = h("iframe", {
    src: `game?user=${user}&seat=${number}&lang=${lang}`,
    title: `${kind} · ${name}`,
  });
  const screen = h("div.screen", {}, frame);
  const button = iconButton("enlarge", words.Enlarge, {
    "aria-pressed": "false",
    onclick: () => enlarge(seat),
  });
  button.append(h("span", {}, words.Enlarge));
  const seat = h("section.seat", {}, h("header", {}, h("h2", {}, kind), button), screen);
  new ResizeObserver(() => fit(screen, frame)).observe(screen);
  return seat;
}

const languages = Object.entries(LANGUAGES).map(([code, name]) =>
  h("a", { href: `?lang=${code}`, lang: code, "aria-current": code === lang && "true" }, name),
);

document.documentElement.lang = lang;
document.title = words.Title;
document.body.append(
  h(
    "header.banner",
    {},
    h("h1", {}, words.Title),
    h("p.notice", {}, words.Notice),
    h("nav", { "aria-label": words.Language }, languages),
    h(
      "p.hints",
      {},
      words.Hints.map(([gesture, result]) => h("span", {}, h("b", {}, gesture), ` ${result}`)),
    ),
  ),
  h("main", {}, setup.seats.map(drawSeat)),
);
