"""Hides `rich`, which users do not have. structlog would import it, and slow every start."""

raise ImportError
