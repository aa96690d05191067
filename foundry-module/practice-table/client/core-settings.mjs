// Registers Foundry's own settings: language, theme, scrolling text, roll mode and world time.

import { MODES, MODE_SETTING } from "../core/modes.mjs";
import { settings } from "../core/settings.mjs";

function applyTheme(theme) {
  document.body.classList.toggle("theme-light", theme === "light");
  document.body.classList.toggle("theme-dark", theme !== "light");
}

export function registerCoreSettings() {
  settings.register("core", "language", {
    name: "TABLE.Settings.Language",
    config: true,
    type: String,
    default: "en",
    choices: { en: "English", fr: "Français" },
    requiresReload: true,
  });
  settings.register("core", "colorScheme", {
    name: "TABLE.Settings.Theme",
    config: true,
    type: String,
    default: "dark",
    choices: { dark: "TABLE.Settings.Dark", light: "TABLE.Settings.Light" },
    onChange: applyTheme,
  });
  settings.register("core", "scrollingStatusText", {
    name: "TABLE.Settings.Scrolling",
    scope: "world",
    config: true,
    type: Boolean,
    default: true,
  });
  settings.register("core", MODE_SETTING, { type: String, default: MODES.public });
  settings.register("core", "time", {
    scope: "world",
    type: Number,
    default: 0,
    onChange(time, options, userId) {
      Hooks.callAll("updateWorldTime", time, time - lastTime, options, userId);
      lastTime = time;
    },
  });
  let lastTime = settings.get("core", "time");
  applyTheme(settings.get("core", "colorScheme"));
}
