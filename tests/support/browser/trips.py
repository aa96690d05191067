"""Counts the trips to Foundry's server, one after another, between a click and its result.

Every message that a tab sends gets a depth, one more than the deepest that the tab has received.
The server passes the depth on, so the count follows cause and effect, not the clock.
"""

TRACE = """() => {
  const first = window.trips === undefined;
  window.trips = { heard: 0, card: 0, bar: 0, over: false };
  if (!first) return;
  const [{ send }, clicks] = [WebSocket.prototype, {}];
  WebSocket.prototype.send = function (frame) {
    if (!this.url.includes("/socket?")) return send.call(this, frame);
    const message = JSON.parse(frame);
    const carrier = message.write?.options ?? message.payload;
    if (carrier) carrier.depth = trips.heard + 1;
    // On a slow machine a click is sent again, though nothing waits for the repeat.
    if (carrier?.kind === "intent") carrier.depth = clicks[carrier.id] ??= carrier.depth;
    return send.call(this, JSON.stringify(message));
  };
  const { get } = Object.getOwnPropertyDescriptor(MessageEvent.prototype, "data");
  Object.defineProperty(MessageEvent.prototype, "data", {
    get() {
      const frame = get.call(this);
      if (!this.target?.url?.includes("/socket?")) return frame;
      const { kind, type, data, options, payload } = JSON.parse(frame);
      const depth = (options ?? payload)?.depth ?? 0;
      // Nothing waits for a beacon, which comes on the bridge's own clock.
      if (payload?.kind !== "beacon") trips.heard = Math.max(trips.heard, depth);
      if (kind === "written" && type === "ChatMessage") trips.card = depth;
      if (kind === "written" && type === "Actor" && data.some((each) => each.system))
        trips.bar = depth;
      if (payload?.kind === "answered" && trips.card) trips.over = true;
      return frame;
    },
  });
}"""


def server_trips(screens, click):
    """The trips needed before the last screen has the card and the actors' new values.

    `screens` is every tab of an idle game, the clicking player's first. `click` must post a card
    and change an actor.
    """
    for screen in screens:
        screen.page.evaluate(TRACE)
    click()
    screens[0].page.wait_for_function("trips.over")
    for screen in screens:
        screen.page.wait_for_function("trips.card && trips.bar")
    return max(screen.page.evaluate("Math.max(trips.card, trips.bar)") for screen in screens)
