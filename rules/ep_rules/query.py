"""Questions for the rules that roll nothing and are not recorded, such as who acts next."""

from collections.abc import Mapping

from .action import Actor
from .bounds import Record
from .world_settings import WorldSettings


class Query(Record, frozen=True):
    def uuids(self) -> tuple[str, ...]:
        """The tokens and actors that `answer` needs to see."""
        raise NotImplementedError

    def answer(self, settings: WorldSettings, actors: Mapping[str, Actor]) -> Record:
        """`actors` lacks those that are gone, or that belong to another game."""
        raise NotImplementedError
