"""Sends an intent from a tab directly, without pressing a button."""

_REQUEST = """async (intent) => {
  const { request } = await import("/modules/epbridge/module/net/requests.mjs");
  const asked = request(intent, foundry.utils.randomID());
  return asked.then(() => null, (refusal) => refusal.phrase.key);
}"""


def request(screen, intent):
    """Returns None once the intent is applied, or else the refusal's key."""
    return screen.page.evaluate(_REQUEST, intent)
