"""The weapons, armour, morphs and gear that a sheet can add, with the book's figures."""
