"""Weapons, defence, damage and area effects."""
