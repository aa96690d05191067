"""Gets a browser from Foundry's address into its world, or says why it cannot.

This is all that the trial knows of Foundry's own pages. docs/real-foundry.md gives the sources.
"""

from contextlib import suppress
from urllib.parse import urlsplit

from playwright.sync_api import Error, Locator, Page

from ep_rules.phrases import Refusal

# Foundry draws its form by script, some time after the page has loaded.
FORM_SECONDS = 20
LOGIN_SECONDS = 60

_ERRORS = ".notification.error"
_ANSWERED = """([errors, before]) =>
  location.pathname.endsWith("/game") || document.querySelectorAll(errors).length > before"""


def join(page: Page, address: str, user: str, password: str) -> None:
    """Logs in. The game's page has then begun to load."""
    _open_join_page(page, address)
    name = page.locator("select[name=userid], input[name=username]").first
    try:
        name.wait_for(timeout=FORM_SECONDS * 1000)
    except Error:
        raise Refusal("trial_no_world") from None
    if name.get_attribute("name") == "userid":
        _choose_user(name, user)
    else:
        name.fill(user)
    if password:
        # The page may have another password box, for the administrator.
        page.locator("form:has(button[name=join]) input[type=password]").first.fill(password)
    errors = page.locator(_ERRORS)
    before = errors.count()
    page.locator("button[name=join]").click()
    with suppress(Error):
        page.wait_for_function(_ANSWERED, arg=[_ERRORS, before], timeout=LOGIN_SECONDS * 1000)
    if not page.evaluate("location.pathname.endsWith('/game')"):
        said = " ".join(" ".join(errors.all_inner_texts()).split())
        raise Refusal("trial_login", user=user, detail=said or "…")


def _open_join_page(page: Page, address: str) -> None:
    """Foundry's root redirects to the page of the stage that it is at."""
    try:
        response = page.goto(address, wait_until="domcontentloaded")
    except Error as error:
        detail = error.message.partition("\n")[0].removeprefix("Page.goto: ")
        raise Refusal("trial_unreachable", address=address, detail=detail) from None
    asked, reached = urlsplit(address), urlsplit(page.url)
    # The password is typed only at the host that was named, and never after leaving https.
    if reached.hostname != asked.hostname or reached.scheme not in (asked.scheme, "https"):
        raise Refusal("trial_redirected", address=f"{reached.scheme}://{reached.netloc}")
    match reached.path.rpartition("/")[2] if response and response.ok else None:
        case "join":
            return
        case "license":
            raise Refusal("trial_licence")
        case "setup":
            raise Refusal("trial_setup")
        case "auth" | "no":
            raise Refusal("trial_no_world")
    raise Refusal("trial_not_foundry", address=address)


def _choose_user(menu: Locator, user: str) -> None:
    """Foundry 13, and 14 at first, list the users. Those who are logged in cannot be chosen."""
    options = {
        (option.text_content() or "").strip(): option
        for option in menu.locator("option[value]:not([value=''])").all()
    }
    if user not in options:
        raise Refusal("trial_no_user", user=user, names=", ".join(options))
    if options[user].get_attribute("disabled") is not None:
        raise Refusal("trial_gm_online", user=user)
    menu.select_option(options[user].get_attribute("value"))
