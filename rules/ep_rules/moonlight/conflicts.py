"""Conflicts: two sides, their Reserves, and the exchanges that drain them."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from ep_rules.action import Sheet
from ep_rules.bounds import MOST_ACTORS, Amount, Key, Name, Record, Uuid
from ep_rules.moonlight_settings import ConflictRow, MoonlightSettings
from ep_rules.phrases import Refusal, Who
from ep_rules.world_settings import WorldSettings

from .checks import TRIVIAL, Side, Verdict, oppose
from .names import named
from .tables import tables

# A yes or no, stored as a counter so that the cards which set it can be undone in any order.
Flag = Annotated[int, Meta(ge=0, le=1)]
ConflictStatus = Literal["mustering", "open", "a", "b", "closed"]

# The statuses in which characters can still join, roll their Reserves and make exchanges.
UNFINISHED: tuple[ConflictStatus, ...] = ("mustering", "open")
# The side on which a new participant starts.
STARTING_SIDES: dict[str, Side] = {"player": "a", "npc": "b"}
# What the GM's two rulings write on a participant. Coming back also forgets that they were beaten.
RULINGS = {"put_out": {"withdrawn": 1}, "bring_back": {"withdrawn": 0, "has_lost": 0, "out": 0}}


def reserve(primary_score: int, successes: int) -> int:
    """Return a Reserve: the primary skill plus the secondary skill's successes (ML-CONF-1)."""
    return primary_score + Verdict(successes, TRIVIAL).quality


class ExchangeResult(Struct, frozen=True):
    """The result of an exchange. `loss` is the `damage`, limited to what the loser had left."""

    loser: Side | None
    loss: int
    reserves: dict[Side, int]
    damage: int = 0

    @property
    def out(self) -> Side | None:
        return self.loser if self.loser and self.reserves[self.loser] == 0 else None


def resolve_exchange(
    reserves: dict[Side, int], a: int, b: int, extra_damage: int
) -> ExchangeResult:
    """Take the margin, plus any extra damage, off the loser's Reserve (ML-CONF-3 and 4).

    `a` and `b` are the two sides' successes.
    """
    winner, quality = oppose(a, b)
    if winner is None:
        return ExchangeResult(None, 0, reserves)
    loser: Side = "b" if winner == "a" else "a"
    damage = max(0, quality + extra_damage)
    loss = min(reserves[loser], damage)
    return ExchangeResult(loser, loss, reserves | {loser: reserves[loser] - loss}, damage)


class Participant(Record, frozen=True):
    """A character's place in a conflict.

    `skill` replaces the conflict's secondary skill, and `typed` replaces the roll for the Reserve.
    `ready` is set once they have a Reserve, `has_lost` by any lost exchange, `out` by one that
    empties their Reserve, and `withdrawn` by the GM if they flee or yield.

    The last two fields are not stored. The module fills in `left` from the character's Reserve, or
    if the character has been deleted, `was_out` from the conflict's last derived values.
    """

    actor: Uuid
    side: Side = "a"
    skill: Name = ""
    typed: Amount | None = None
    ready: Flag = 0
    out: Flag = 0
    has_lost: Flag = 0
    withdrawn: Flag = 0
    left: Amount | None = None
    was_out: bool | None = None

    @property
    def is_out(self) -> bool:
        """Whether they have withdrawn, or have lost an exchange and are at 0 (ML-CONF-4).

        This reads the current Reserve, since an undo may have changed it. A deleted character stays
        as they were. Conflicts from release 0.1.0 have no `has_lost`, so `out` decides.
        """
        emptied = self.was_out if self.left is None else self.left == 0
        beaten = emptied if self.has_lost and emptied is not None else self.out
        return bool(self.ready and (beaten or self.withdrawn))


class ConflictFigures(Record, frozen=True):
    """A conflict's derived values. A `status` of "a" or "b" means that this side has won.

    `out` has the keys of the participants who are out.
    """

    status: ConflictStatus
    out: Annotated[tuple[Key, ...], Meta(max_length=MOST_ACTORS)]


class ConflictSheet(Sheet, frozen=True, tag="epbridge.conflict"):
    """A conflict, stored as an actor. `kind` is a key of the table of conflict types."""

    version: Literal[1] = 1
    kind: Key = "real_combat"
    participants: Annotated[dict[Key, Participant], Meta(max_length=MOST_ACTORS)] = {}
    closed: bool = False

    @property
    def status(self) -> ConflictStatus:
        """The conflict's state. It is "mustering" until both sides have a Reserve."""
        if self.closed:
            return "closed"
        ready = [each for each in self.participants.values() if each.ready]
        if len({each.side for each in ready}) < 2:
            return "mustering"
        standing = {each.side for each in ready if not each.is_out}
        return standing.pop() if len(standing) == 1 else "open"

    def derive(self, settings: WorldSettings) -> ConflictFigures:
        out = tuple(key for key, each in self.participants.items() if each.is_out)
        return ConflictFigures(self.status, out)

    def row(self, rules: MoonlightSettings) -> ConflictRow:
        if (row := tables(rules).conflicts.get(self.kind)) is None:
            raise Refusal("ml.unknown_row")
        if not (row.primary and row.secondary):
            raise Refusal("ml.blank_conflict", name=named(row.name))
        return row

    def find_participant(self, who: Who) -> tuple[str, Participant]:
        for key, participant in self.participants.items():
            if participant.actor == who.uuid:
                return key, participant
        raise Refusal("ml.not_in_conflict", who=who)

    def participant_at(self, participant_key: str, who: Who) -> Participant:
        """Return a participant by key, for a card that has waited.

        The key is safer than the actor's UUID, which changes if a token is given to a player.
        """
        if participant_key not in self.participants:
            raise Refusal("ml.not_in_conflict", who=who)
        return self.participants[participant_key]

    def require_unfinished(self) -> None:
        if self.status not in UNFINISHED:
            raise Refusal("ml.conflict_over")
