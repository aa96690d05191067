"""Rebuilds the history of each value from a version 1 journal, which stored only differences."""

from collections.abc import Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from ep_bridge.cards.state import CardState
from ep_bridge.undo.card_changes import CardChanges, changes_to_make, intended_changes
from ep_bridge.undo.changes import Change, ValueRef, changes_of
from ep_bridge.undo.fields import read_value, with_values
from ep_bridge.undo.replay import State, replay
from ep_rules.action import Sheet
from ep_rules.dice import Dice, NeverRolled
from ep_rules.phrases import Refusal

from .entry import Entry

AppliedChange = dict[str, Any]
"""A row of `moves`: an `effect`, how much was `wanted` and `applied`, and the value `before`."""


def add_to_histories(
    card_changes: CardChanges, entry: Entry, applied: Sequence[AppliedChange], missed: set[str]
) -> None:
    """Enters one click's changes in the histories, except for actors whose write it `missed`."""
    card = entry.card
    standing, intended = card_changes.standing(card), intended_changes(card)
    written = {(p.uuid, write.path): write.value for p in entry.outcome.patches for write in p.set}
    # In version 1, every part of a held card waited, unless it had been undone.
    changes = (
        change for each in (*standing.values(), *intended.values()) for change in each.values()
    )
    waiting = {change.part for change in changes if card.held and not card.is_undone(change.part)}
    for pending in changes_to_make(card, standing, intended, waiting):
        if (value := pending.value).actor not in missed:
            found = _found(_last_known(card_changes, card, value), value, applied, written)
            card_changes.revise(pending, found)
    for value, history in card_changes.opened.items():
        history.close(_as_stored(card, value, history.recompute()))
    for patch in entry.outcome.patches:
        for pruned in (ValueRef(patch.uuid, path, whole=True) for path in patch.unset):
            if pruned not in card_changes.opened and patch.uuid not in missed:
                card_changes.open(pruned, card.id, card_changes.history_of(pruned).left).recompute()


def with_intended_effects(card: CardState) -> CardState:
    """The card with effects that say what was meant, and not only what happened.

    Version 1 recorded "heal 2" for a healing of 10 that found 2 damage. Running today's rules gives
    "heal 10". Their effects are taken only if they leave the same values as the recorded ones.
    """
    try:
        rerun = replace(card, effects=card.resolve(Dice.recorded(card.dice)).effects)
    except (Refusal, NeverRolled):
        return card
    old, new = (changes_of(card.id, each.effects) for each in (card, rerun))

    def result(value: ValueRef, changes: Mapping[ValueRef, dict[str, Change]]) -> State:
        steps = (change.step for change in changes.get(value, {}).values())
        return _as_stored(card, value, replay(read_value(_sheet(card, value), value), steps))

    return rerun if all(result(value, old) == result(value, new) for value in old | new) else card


def _sheet(card: CardState, value: ValueRef) -> Sheet:
    """The sheet of the value's actor, as the card has it.

    A target that an amendment dropped is no longer on the card. The acting character's sheet stands
    in, since it is of the same game and so has the same fields.
    """
    sheets = {each.who.uuid: each.sheet for each in card.participants.everyone}
    return sheets.get(value.actor, card.participants.actors[0].sheet)


def _as_stored(card: CardState, value: ValueRef, state: State) -> State:
    """The state as a sheet would store it, with defaults for the fields that it lacks."""
    if not value.whole or state is None:
        return state
    return read_value(with_values(_sheet(card, value), {value: state}), value)


def _last_known(card_changes: CardChanges, card: CardState, value: ValueRef) -> State:
    """The value's last recorded state before this click."""
    history = card_changes.history_of(value)
    if card.revision > 1 and history.length:
        return history.left
    return read_value(_sheet(card, value), value)


def _found(
    known: State,
    value: ValueRef,
    applied: Sequence[AppliedChange],
    written: Mapping[tuple[str, Any], Any],
) -> State:
    """The state that a click found, worked back from what it wrote.

    If it added 4 damage and wrote 11, it found 7. Fields that it did not write stay as `known`.
    """
    found = dict(known or {})
    for field in found:
        place = (value.actor, (*value.path, field) if value.whole else value.path)
        own = [
            c for c in applied if (c["effect"]["who"]["uuid"], tuple(c["effect"]["path"])) == place
        ]
        if own and place in written:
            if own[0]["effect"]["type"] == "add":
                found[field] = written[place] - sum(change["applied"] for change in own)
            elif own[0]["wanted"] > 0 and "before" in own[0]:
                found[field] = own[0]["before"]
    return known and found
