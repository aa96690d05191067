"""The SQLite journal of every outcome."""
