"""Projet Moonlight, as far as the surviving excerpts go. Ids cite docs/rules/moonlight.md."""
