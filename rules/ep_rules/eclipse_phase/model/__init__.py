"""What a character, its Items and its conditions store, and the book's tables."""
