"""Answers one world's requests: actions, changes to cards, and questions."""
