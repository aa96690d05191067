"""One worked example: read strictly, run under its profiles, and compared with what it expects."""

from typing import Any, Literal, get_args

from ep_bridge.i18n import render
from ep_rules.bounds import Record
from ep_rules.phrases import Refusal
from ep_rules.world_settings import ProfileName

from . import (
    attack,
    damage,
    dice,
    favor,
    heal,
    initiative,
    moonlight,
    opposed,
    psi,
    ranges,
    resleeve,
    shock,
    single,
    stats,
    stress,
)
from .compare import differences, read
from .supplied import ExampleFailed

# Each module has the records `Inputs` and `Rolls`, and `run(inputs, rolls, profile_name)`.
KINDS = {
    "attack": attack,
    "damage": damage,
    "dice": dice,
    "favor": favor,
    "heal": heal,
    "initiative": initiative,
    "opposed": opposed,
    "psi": psi,
    "range": ranges,
    "resleeve": resleeve,
    "shock": shock,
    "stats": stats,
    "stress": stress,
    "test": single,
}


class Case(Record, frozen=True, kw_only=True):
    id: str | int = ""
    kind: str
    rules: tuple[str, ...] = ()
    profile: Literal[ProfileName, "any"] = "any"
    origin: str = ""
    description: str = ""
    note: str = ""
    inputs: dict[str, Any] = {}
    dice: dict[str, Any] = {}
    expected: dict[str, Any]


def check_example(written):
    """Raises `ExampleFailed` unless the rules give what the case expects."""
    if isinstance(written, dict) and "op" in written:
        moonlight.check_case(written)
        return
    case = read(written, Case, "the case")
    if (kind := KINDS.get(case.kind)) is None:
        raise ExampleFailed(f"Unknown kind {case.kind!r}; the kinds are {', '.join(KINDS)}.")
    if not case.expected:
        raise ExampleFailed("The case expects nothing.")
    inputs, rolls = read(case.inputs, kind.Inputs, "inputs"), read(case.dice, kind.Rolls, "dice")
    for profile in get_args(ProfileName) if case.profile == "any" else [case.profile]:
        try:
            result = kind.run(inputs, rolls, profile)
        except Refusal as refusal:
            raise ExampleFailed(f"Under {profile}: {render(refusal.phrase, 'en')}") from None
        if found := list(differences(case.expected, result)):
            raise ExampleFailed(f"Under {profile}: {'; '.join(found)}.")
