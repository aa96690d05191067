"""Applies an action's effects to a sheet, with no journal."""

from ep_bridge.undo.changes import changes_of
from ep_bridge.undo.fields import read_value, with_values
from ep_bridge.undo.replay import replay


def states_after(sheet, effects, card):
    return {
        value: replay(read_value(sheet, value), (change.step for change in changes.values()))
        for value, changes in changes_of(card, effects).items()
    }


def sheet_after(sheet, effects, card="card"):
    return with_values(sheet, states_after(sheet, effects, card))


def moved(sheet, effects):
    """How far each counter moves, by its name. Those that stay as they were are left out."""
    counters = {effect.path[-1] for effect in effects if hasattr(effect, "ceiling")}
    moves = {
        name: state[name] - read_value(sheet, value).get(name, 0)
        for value, state in states_after(sheet, effects, "card").items()
        for name in counters & state.keys()
        if read_value(sheet, value) is not None
    }
    return {name: by for name, by in moves.items() if by}
