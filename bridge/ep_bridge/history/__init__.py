"""A world's history, read from the journal: recap, tables, dice and verification."""
