// The sidebar's tabs, in order. Each has an icon, and a function that fills its panel.

import { showChat } from "./chat.mjs";
import { showCompendiums } from "./compendiums.mjs";
import { showDirectory } from "./directories.mjs";
import { showSettings } from "./settings.mjs";
import { showTracker } from "./tracker.mjs";

export const TABS = {
  chat: { icon: "chat", show: showChat },
  combat: { icon: "swords", show: showTracker },
  actors: { icon: "actors", show: showDirectory("Actor") },
  items: { icon: "items", show: showDirectory("Item") },
  journal: { icon: "journal", show: showDirectory("JournalEntry") },
  compendium: { icon: "compendium", show: showCompendiums },
  settings: { icon: "settings", show: showSettings },
};
