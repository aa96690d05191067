"""The world that the table's own tests play in, and ways to question a client."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import pytest

from support.browser.table import Client

Sit = Callable[..., Client]
each_generation = pytest.mark.parametrize("generation", [13, 14])

FIXTURES = Path(__file__).parent / "fixtures"
PACKAGES: dict[str, Any] = {
    "system": FIXTURES / "plain",
    "modules": [FIXTURES / "probe", FIXTURES / "mute"],
}


def id_of(name: str) -> str:
    return name.replace(" ", "").ljust(16, "0")


GM, HELPER, ALICE, BOB = map(id_of, ("Zed", "Assistant", "Alice", "Bob"))


def _token(name: str, actor: str, column: int, **more: Any) -> dict[str, Any]:
    place = {"x": column * 100, "y": 300, "displayBars": 40}
    return {"_id": id_of(name), "name": name, "actorId": id_of(actor), **place, **more}


def sample_world() -> dict[str, Any]:
    roles = {"Zed": 4, "Assistant": 3, "Alice": 1, "Bob": 1}
    return {
        "id": "sample",
        "title": "Sample",
        "users": [{"_id": id_of(name), "name": name, "role": role} for name, role in roles.items()],
        "actors": [
            {
                "_id": id_of("Hero"),
                "name": "Hero",
                "type": "probe.hero",
                "system": {"skills": {"climb": 1, "swim": 2}, "tags": ["a", "b"]},
                "ownership": {"default": 1, ALICE: 3},
            },
            {
                "_id": id_of("Guard"),
                "name": "Guard",
                "type": "probe.hero",
                "items": [{"_id": id_of("Baton"), "name": "Baton", "type": "probe.tool"}],
            },
        ],
        "scenes": [
            {
                "_id": id_of("Dock"),
                "name": "Dock",
                "active": True,
                "width": 1400,
                "height": 800,
                "tokens": [
                    _token("Hero", "Hero", 2, actorLink=True, disposition=1),
                    _token("Guard 1", "Guard", 5, bar2={"attribute": "spare"}),
                    _token("Guard 2", "Guard", 7),
                    _token("Sniper", "Guard", 9, hidden=True),
                    _token("Orphan", "Gone", 11),
                ],
            },
            {"_id": id_of("Vault"), "name": "Vault"},
        ],
        "seats": [
            {"user": GM, "client_settings": {"probe.code": "seeded"}, "open_sheet": None},
            {"user": ALICE, "client_settings": {}, "open_sheet": f"Actor.{id_of('Hero')}"},
        ],
    }


def run(client: Client, body: str, arg: Any = None) -> Any:
    """Run the body of an async function in the page, with the sample's documents at hand."""
    return client.page.evaluate(
        f"""async (arg) => {{
          const [hero, guard] = ["Hero", "Guard"].map((name) => game.actors.getName(name));
          const token = (name) => game.scenes.getName("Dock").tokens.getName(name);
          {body}
        }}""",
        arg,
    )


def failure(client: Client, expression: str) -> str | None:
    """Return the message that an expression throws or rejects with, if it does."""
    body = f"try {{ await ({expression}); return null; }} catch (error) {{ return error.message; }}"
    return run(client, body)


def take_errors(client: Client) -> str:
    """Return the errors that a test expected the client to log, and forget them."""
    client.page.evaluate("0")
    text = "\n".join(client.errors)
    client.errors.clear()
    return text


def heard(client: Client, name: str, count: int = 1) -> list[Any]:
    """Wait until the probe module has heard something that many times, and return all of it."""
    client.page.wait_for_function("([name, n]) => heard[name]?.length >= n", arg=[name, count])
    return list(client.page.evaluate("name => heard[name]", name))


def unheard(client: Client, name: str) -> bool:
    """Whether the probe has never heard of it, even after a round trip to the server."""
    client.catch_up()
    return bool(client.page.evaluate("name => !(name in heard)", name))
