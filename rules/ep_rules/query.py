"""The base class of queries, which ask the rules a question and change nothing."""

from collections.abc import Mapping

from .action import Actor
from .bounds import Record
from .world_settings import WorldSettings


class Query(Record, frozen=True):
    """A question such as "who acts next?". Unlike an action, it has no card or journal entry."""

    def uuids(self) -> tuple[str, ...]:
        """Return the UUIDs of the tokens and actors whose sheets `answer` needs."""
        raise NotImplementedError

    def answer(self, settings: WorldSettings, actors: Mapping[str, Actor]) -> Record:
        """Work out the answer. `actors` omits any that were deleted or belong to another game."""
        raise NotImplementedError
