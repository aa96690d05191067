"""Dice and game systems as pure functions: no I/O in play, no clock, no randomness."""
