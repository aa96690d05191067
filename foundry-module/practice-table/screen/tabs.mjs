// The sidebar's tabs, in order. Each has an icon, and a function that fills its panel.

import { showActors } from "./actors.mjs";
import { showChat } from "./chat.mjs";
import { showSettings } from "./settings.mjs";
import { showTracker } from "./tracker.mjs";

export const TABS = {
  chat: { icon: "chat", show: showChat },
  combat: { icon: "swords", show: showTracker },
  actors: { icon: "actors", show: showActors },
  settings: { icon: "settings", show: showSettings },
};
