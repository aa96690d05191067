"""One worked example: read strictly, run under its profiles, and compared with what it expects."""

from typing import Any, Literal, get_args

import msgspec

from ep_bridge.words import render
from ep_rules.action import ProfileName
from ep_rules.bounds import Record
from ep_rules.phrases import Refusal

from . import attack, damage, dice, initiative, opposed, ranges, shock, single, stats
from .supplied import ExampleFailed

# Each module has the records `Inputs` and `Rolls`, and `run(inputs, rolls, profile_name)`.
KINDS = {
    "attack": attack,
    "damage": damage,
    "dice": dice,
    "initiative": initiative,
    "opposed": opposed,
    "range": ranges,
    "shock": shock,
    "stats": stats,
    "test": single,
}


# Words that a case may use in place of null.
_NOTHING = {("winner", "deadlock"), ("band", "out_of_range"), ("band", "beyond")}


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
    case = _read(written, Case, "the case")
    if (kind := KINDS.get(case.kind)) is None:
        raise ExampleFailed(f"Unknown kind {case.kind!r}; the kinds are {', '.join(KINDS)}.")
    if not case.expected:
        raise ExampleFailed("The case expects nothing.")
    inputs, rolls = _read(case.inputs, kind.Inputs, "inputs"), _read(case.dice, kind.Rolls, "dice")
    for profile in get_args(ProfileName) if case.profile == "any" else [case.profile]:
        try:
            result = kind.run(inputs, rolls, profile)
        except Refusal as refusal:
            raise ExampleFailed(f"Under {profile}: {render(refusal.phrase, 'en')}") from None
        if differences := list(_differences(case.expected, result)):
            raise ExampleFailed(f"Under {profile}: {'; '.join(differences)}.")


def _read(written, shape, where):
    try:
        return msgspec.convert(written, shape)
    except msgspec.ValidationError as error:
        raise ExampleFailed(f"In {where}: {error}.") from None


def _differences(expected, result, prefix=""):
    for key, wanted in expected.items():
        if key not in result:
            known = ", ".join(result)
            yield f"{prefix}{key} is unknown or needs a die that is not given (there are: {known})"
        elif isinstance(wanted, dict) and isinstance(result[key], dict):
            yield from _differences(wanted, result[key], f"{prefix}{key}.")
        elif not _same(key, wanted, result[key]):
            yield f"{prefix}{key} is {_json(result[key])}, not {_json(wanted)}"


def _same(key, wanted, found):
    if isinstance(wanted, str) and (key, wanted) in _NOTHING:
        return found is None
    # In Python, True == 1.
    return wanted == found and isinstance(wanted, bool) == isinstance(found, bool)


def _json(value):
    return msgspec.json.encode(value).decode()
