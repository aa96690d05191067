"""Makes names comparable however they were typed."""

import unicodedata


def folded(text: str) -> str:
    """Return the text trimmed, in lower case and without accents: " Réseau" gives "reseau"."""
    letters = unicodedata.normalize("NFKD", text.strip().casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))
