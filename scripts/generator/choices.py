"""The choices that a form's lists offer, in the order in which the rules declare them.

The protocol's schema has the same choices, but in alphabetical order.
"""

from collections.abc import Iterator
from typing import Literal, get_args, get_origin

from msgspec import Struct
from msgspec.structs import fields

from ep_rules.systems import AnyAction


def _parts(hint: object) -> Iterator[object]:
    """A type and every type inside it: `list[A | None]` also gives `A`."""
    yield hint
    for argument in get_args(hint):
        yield from _parts(argument)


def choices(prefix: str, *others: type[Struct]) -> dict[str, dict[str, list[object]]]:
    """By record and field, for the actions whose type starts with `prefix` and what they hold.

    `others` are the records that have a form but are in no action, such as a weapon.
    """
    actions = [
        each for each in get_args(AnyAction) if each.__struct_config__.tag.startswith(prefix)
    ]
    records, found = [*actions, *others], dict[str, dict[str, list[object]]]()
    for record in records:
        for field in fields(record):
            for part in _parts(field.type):
                if get_origin(part) is Literal:
                    lists = found.setdefault(record.__name__, {})
                    lists.setdefault(field.name, []).extend(get_args(part))
                elif isinstance(part, type) and issubclass(part, Struct) and part not in records:
                    records.append(part)
    return found
