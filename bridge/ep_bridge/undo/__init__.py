"""Undo by replay: a stored value is its standing changes and hand edits, replayed in order.

Deal 4, heal 4, deal 4: undoing the first replays "heal 4, deal 4" from 0, which gives 4.
Subtracting would give 0. A change is "standing" until it is undone or amended away.

`changes` turns effects into steps, `replay` runs them, and `value_history` and `step_tree` store
them. `card_changes` edits the histories when a card changes, and `patches` writes the result.
"""
