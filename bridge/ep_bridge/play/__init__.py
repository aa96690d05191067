"""Answers the requests of one world."""
