"""Other tools' JSON, in which any key may be missing and any number may be a string."""

import re
from functools import cached_property

from ep_rules.phrases import Refusal

from ..cleaning import repair, strip_html

LONGEST_LIST = 10_000

_NUMBER = re.compile(r"\s*([-+]?\d{1,6})(?!\d)")


class JsonValue:
    """A JSON value that can be read as any type, and is empty or zero if it is of another.

    So `actor["system"]["moxie"].number` is 0 if any of those keys is missing. Keys ignore case.
    """

    def __init__(self, value: object) -> None:
        self.value = value

    def __bool__(self) -> bool:
        return bool(self.value)

    def __getitem__(self, key: str) -> "JsonValue":
        return self.members.get(key.lower()) or JsonValue(self._folded.get(key.lower()))

    def __contains__(self, key: str) -> bool:
        return key.lower() in self._folded

    @cached_property
    def _folded(self) -> dict[str, object]:
        if not isinstance(self.value, dict):
            return {}
        return {key.strip().lower(): value for key, value in self.value.items()}

    @cached_property
    def members(self) -> dict[str, "JsonValue"]:
        return {key: JsonValue(value) for key, value in self._folded.items()}

    @property
    def elements(self) -> list["JsonValue"]:
        """A list's values, or an object's, since PHP writes a list with gaps as an object."""
        if isinstance(self.value, list | dict) and len(self.value) > LONGEST_LIST:
            raise Refusal("import_long_list", limit=LONGEST_LIST)
        if isinstance(self.value, list):
            return [JsonValue(value) for value in self.value]
        return list(self.members.values())

    @cached_property
    def text(self) -> str:
        if isinstance(self.value, bool) or not isinstance(self.value, str | int | float):
            return ""
        return repair(str(self.value)).strip()

    @property
    def without_html(self) -> str:
        return strip_html(self.text)

    @property
    def number_or_none(self) -> int | None:
        """The whole number that the value starts with, or None if there is none."""
        found = _NUMBER.match(self.text)
        return int(found[1]) if found else None

    @property
    def number(self) -> int:
        return self.number_or_none or 0

    @property
    def is_true(self) -> bool:
        return self.value is True or self.text.lower() in ("true", "1", "y", "yes", "on")
