"""Undo by replay: a stored value is its standing changes and hand edits, replayed in order."""
