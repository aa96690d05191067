"""Brings the histories of the values that a card touches in line with that card."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple, Protocol

from msgspec.structs import replace

from ep_bridge.cards.state import CardState
from ep_protocol.intents import Amend, Intent, Restore, Undo

from .changes import Change, Changes, Value, changes_of
from .fields import read_value
from .replay import State
from .value_history import Batch, ValueHistory


class Past(Protocol):
    """What the journal holds of one world's values."""

    def history_of(self, value: Value, now: int) -> ValueHistory: ...
    def nodes_by(self, card: str) -> Iterable[tuple[Value, str, int]]: ...
    def first_moment_of(self, card: str) -> int | None: ...


class Due(NamedTuple):
    """A value whose history is out of line with a card, and the changes that it should hold."""

    case: CardState
    value: Value
    goal: dict[str, Change]


class CardChanges:
    """One click's revisions. Its `moment` orders it among the journal's outcomes.

    A value is named as its card knows the actor. Its history is kept at its home, which is the
    same value under another of that actor's UUIDs if the history began there.
    """

    def __init__(self, past: Past, moment: int, intent: Intent) -> None:
        self._past, self.moment, self._intent = past, moment, intent
        self._homes: dict[Value, Value] = {}
        self._histories: dict[Value, ValueHistory] = {}
        self._batches: dict[str, dict[Value, list[tuple[int, Batch]]]] = {}
        self.opened: dict[Value, ValueHistory] = {}
        self.raised_costs: dict[Value, Change] = {}

    def standing(self, case: CardState) -> Changes:
        """The changes that the card has made and not taken back."""
        return {
            value: {c.key: c for _, batch in batches for c in batch.changes if c.standing}
            for value, batches in self._batches_of(case.card).items()
        }

    def landed(self, case: CardState) -> set[str]:
        """The actors who have had the card's result, and not just its costs."""
        standing = self.standing(case).items()
        return {v.actor for v, made in standing if any(not c.immediate for c in made.values())}

    def due(self, *cases: CardState) -> tuple[dict[str, list[Due]], bool]:
        """What these cards must now do to each actor, and whether more waits for the GM."""
        due: dict[str, list[Due]] = {}
        waiting: set[str] = set()
        for case in cases:
            # A new card has made no change, so it is spared the query.
            have, want = self.standing(case) if case.revision > 1 else {}, wanted(case)
            held = _waiting_parts(case, have, want)
            waiting |= held
            for value in have | want:
                old, new = have.get(value, {}), want.get(value, {})
                goal = {k: c for k, c in new.items() if c.immediate or c.part not in held}
                goal |= {k: c for k, c in old.items() if not c.immediate and c.part in held}
                if goal != old:
                    due.setdefault(value.actor, []).append(Due(case, value, goal))
        return due, bool(waiting)

    def continue_history(self, value: Value, aliases: Iterable[str]) -> None:
        """Go on with the history that the value has under the first of these UUIDs to have one."""
        homes = (value._replace(actor=alias) for alias in aliases)
        if home := next((home for home in homes if self._history_at(home).length), None):
            self._homes.setdefault(value, home)

    def open(self, value: Value, card: str, found: State) -> ValueHistory:
        """Note what this click finds, and with it any hand edit."""
        history = self.opened[value] = self.history_of(value)
        if not history.revised:
            history.open(Batch(self.moment, card, found))
        return history

    def revise(self, due: Due, found: State) -> None:
        """Replace the card's changes where they are, and give the new ones a place."""
        case, value, goal = due
        history = self.open(value, case.card, found)
        batches = self._batches_of(case.card).get(value, []) if case.revision > 1 else []
        made = {change.key: change for _, batch in batches for change in batch.changes}
        # An undo is never refused, even if its card still owes a cost from a write that failed.
        for key, change in () if isinstance(self._intent, Undo) else goal.items():
            if change.price > (made[key].price if key in made and made[key].standing else 0):
                self.raised_costs[value] = change
        if added := tuple(change for key, change in goal.items() if key not in made):
            moment = self._moment_for(case, value.actor)
            existing = next(((n, b) for n, b in batches if b.moment == moment), None)
            batches = [each for each in batches if each != existing]
            number, batch = existing or self._new_batch(case, value, moment, found)
            batches.append((number, replace(batch, changes=(*batch.changes, *added))))
        order = {key: place for place, key in enumerate(goal)}
        for number, batch in batches:
            changes = (goal.get(c.key) or replace(c, standing=False) for c in batch.changes)
            ordered = tuple(sorted(changes, key=lambda change: order.get(change.key, -1)))
            history.put(number, replace(batch, changes=ordered))

    def revised(self) -> Iterator[tuple[Value, str | None, ValueHistory]]:
        """The histories that the journal must store, each with its home and any alias."""
        homes = {self._homes.get(value, value): value for value in self.opened}
        for home, value in homes.items():
            yield home, None if value == home else value.actor, self.opened[value]

    def _moment_for(self, case: CardState, actor: str) -> int:
        """A correction's changes go where the card saw the actor. Any others are made now."""
        if not isinstance(self._intent, Amend | Restore):
            return self.moment
        return case.seen.get(actor) or self._past.first_moment_of(case.card) or self.moment

    def _new_batch(
        self, case: CardState, value: Value, moment: int, found: State
    ) -> tuple[int, Batch]:
        if moment != self.moment:
            found = read_value(case.landing_of(value.actor), value)
        return self.opened[value].locate(moment), Batch(moment, case.card, found)

    def history_of(self, value: Value) -> ValueHistory:
        return self._history_at(self._homes.get(value, value))

    def _history_at(self, home: Value) -> ValueHistory:
        if home not in self._histories:
            self._histories[home] = self._past.history_of(home, self.moment)
        return self._histories[home]

    def _batches_of(self, card: str) -> dict[Value, list[tuple[int, Batch]]]:
        """The card's stored batches, each with the number of its node."""
        if card not in self._batches:
            found = self._batches[card] = {}
            for value, kept_under, number in self._past.nodes_by(card):
                self._homes[value] = value._replace(actor=kept_under)
                for batch in self.history_of(value)[number].batches:
                    if batch.card == card and batch.changes:
                        found.setdefault(value, []).append((number, batch))
        return self._batches[card]


def wanted(case: CardState) -> Changes:
    return changes_of(case.card, (e for e in case.effects if not case.withdrawn(e.part)))


def _waiting_parts(case: CardState, have: Changes, want: Changes) -> set[str]:
    """On a held card, a part that only loses changes does not wait, as when Moxie avoids a hit.

    On a blind card it does, since a moving bar would give the result away.
    """
    if not case.held:
        return set()
    altered = _missing(want, have) + (_missing(have, want) if case.mode == "blind" else [])
    return {c.part for c in altered if not (c.immediate or case.withdrawn(c.part))}


def _missing(changes: Changes, others: Changes) -> list[Change]:
    return [
        change
        for value, each in changes.items()
        for key, change in each.items()
        if change != others.get(value, {}).get(key)
    ]
