"""`epbridge` alone in a window, as after a double-click: a numbered list in place of commands."""

from collections.abc import Callable, Sequence
from contextlib import suppress

from ep_rules.phrases import Refusal

from .. import shipped
from ..words import tell
from .foundry_data import data_folder
from .packages import MODULE

CHOICES = {
    "serve": ["serve"],
    "install": ["install", "--launcher"],
    "doctor": ["doctor"],
    "demo": ["demo"],
}


def offer(run: Callable[[Sequence[str]], int]) -> int:
    """Comes back to the list after each choice, since leaving would close the window unread."""
    print(tell("cli.menu.welcome", version=shipped.version()))
    numbered = {str(number): name for number, name in enumerate(CHOICES, start=1)}
    while True:
        print()
        for number, name in numbered.items():
            print(f"  {number}. {tell(f'cli.menu.choice.{name}')}")
        usual = str(1 + list(CHOICES).index("install" if _needs_installing() else "serve"))
        try:
            typed = input(f"\n{tell('cli.menu.prompt', usual=usual)} ").strip(" .").lower()
        except EOFError:
            return 0
        print()
        if typed == "q":
            return 0
        chosen = numbered.get(typed or usual, typed)
        if chosen not in CHOICES:
            print(tell("cli.menu.unknown", last=len(CHOICES)))
        elif run(CHOICES[chosen]) == 0 and chosen in ("serve", "demo"):
            # These two end only when they are told to stop.
            return 0


def _needs_installing() -> bool:
    with suppress(Refusal, OSError):
        data = data_folder(None)
        return data is not None and MODULE.version_in(data) != shipped.version()
    return False
