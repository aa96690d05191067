"""The `epbridge` command."""
