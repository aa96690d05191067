"""Imports characters from books and other tools.

`decoding` turns a file into text, a reader in `formats` turns the text into a `Draft`, and `build`
turns the draft into an actor.
"""
