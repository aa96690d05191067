"""Psi sleights."""
