"""The address of the Foundry to play in."""

from urllib.parse import urlsplit

from ep_rules.phrases import Refusal

# An address that is copied from the browser ends with one of Foundry's pages.
_PAGES = ("auth", "game", "join", "license", "no", "players", "setup")


def foundry_address(typed: str) -> str:
    """The root of a Foundry, with its route prefix and a final slash, from any of its addresses."""
    text = typed.strip()
    try:
        url = urlsplit(text if "://" in text else f"http://{text}")
        is_web = url.scheme in ("http", "https") and url.hostname and url.port != 0
    except ValueError:
        is_web = False
    # The text is not quoted back, since it may hold a password.
    if not is_web or "@" in url.netloc or " " in text or not text.isprintable():
        raise Refusal("trial_address")
    folders = [name for name in url.path.split("/") if name]
    if folders and folders[-1] in _PAGES:
        folders.pop()
    return "/".join([f"{url.scheme}://{url.netloc.lower()}", *folders, ""])
