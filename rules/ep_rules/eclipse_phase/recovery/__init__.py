"""Healing, treatment and the passing of time."""
