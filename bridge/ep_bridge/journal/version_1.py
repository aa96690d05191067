"""Works out the histories of values from a version 1 journal, which kept only differences."""

from collections.abc import Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from ep_bridge.cards.state import CardState
from ep_bridge.undo.card_changes import CardChanges, Due, wanted
from ep_bridge.undo.changes import Change, Value, changes_of
from ep_bridge.undo.fields import read_value, with_values
from ep_bridge.undo.replay import State, replay
from ep_rules.action import Sheet
from ep_rules.dice import Dice, NeverRolled
from ep_rules.phrases import Refusal

from .entry import Entry

AppliedChange = dict[str, Any]
"""An `effect`, how much of it was `wanted` and `applied`, and what a value was `before`."""


def enter_click(
    ledger: CardChanges, entry: Entry, moves: Sequence[AppliedChange], missed: set[str]
) -> None:
    """Enter the changes that one click made, to every actor but those whose write it `missed`."""
    case = entry.case
    have, want = ledger.standing(case), wanted(case)
    written = {(p.uuid, write.path): write.value for p in entry.outcome.patches for write in p.set}

    def waited(change: Change) -> bool:
        return case.held and not (change.immediate or case.withdrawn(change.part))

    for value in have | want:
        old, new = have.get(value, {}), want.get(value, {})
        goal = {key: change for key, change in new.items() if not waited(change)}
        goal |= {key: change for key, change in old.items() if waited(change)}
        if goal != old and value.actor not in missed:
            found = _found(_last_known(ledger, case, value), value, moves, written)
            ledger.revise(Due(case, value, goal), found)
    for value, history in ledger.opened.items():
        history.close(_as_stored(case, value, history.settle()))
    for patch in entry.outcome.patches:
        for pruned in (Value(patch.uuid, path, whole=True) for path in patch.unset):
            if pruned not in ledger.opened and patch.uuid not in missed:
                ledger.open(pruned, case.card, ledger.history_of(pruned).left).settle()


def as_meant(case: CardState) -> CardState:
    """Version 1 recorded "heal 2" for a healing of 10 that found 2 damage.

    Today's rules say what was meant. They are believed if they leave the same values.
    """
    try:
        meant = replace(case, effects=case.resolve(Dice.recorded(case.dice)).effects)
    except (Refusal, NeverRolled):
        return case
    old, new = (changes_of(case.card, each.effects) for each in (case, meant))

    def result(value: Value, changes: Mapping[Value, dict[str, Change]]) -> State:
        steps = (change.step for change in changes.get(value, {}).values())
        return _as_stored(case, value, replay(read_value(_sheet(case, value), value), steps))

    return meant if all(result(value, old) == result(value, new) for value in old | new) else case


def _sheet(case: CardState, value: Value) -> Sheet:
    """A target that an amendment has dropped has no sheet on the card. Any of its game will do."""
    sheets = {each.who.uuid: each.sheet for each in case.cast.everyone}
    return sheets.get(value.actor, case.cast.actors[0].sheet)


def _as_stored(case: CardState, value: Value, state: State) -> State:
    """With the defaults that an entry gains on a sheet."""
    if not value.whole or state is None:
        return state
    return read_value(with_values(_sheet(case, value), {value: state}), value)


def _last_known(ledger: CardChanges, case: CardState, value: Value) -> State:
    history = ledger.history_of(value)
    if case.revision > 1 and history.length:
        return history.left
    return read_value(_sheet(case, value), value)


def _found(
    known: State,
    value: Value,
    moves: Sequence[AppliedChange],
    written: Mapping[tuple[str, Any], Any],
) -> State:
    """What the click found is worked back from what it wrote."""
    found = dict(known or {})
    for field in found:
        place = (value.actor, (*value.path, field) if value.whole else value.path)
        own = [
            m for m in moves if (m["effect"]["who"]["uuid"], tuple(m["effect"]["path"])) == place
        ]
        if own and place in written:
            if own[0]["effect"]["type"] == "add":
                found[field] = written[place] - sum(move["applied"] for move in own)
            elif own[0]["wanted"] > 0 and "before" in own[0]:
                found[field] = own[0]["before"]
    return known and found
