"""The parts of `scripts/generate.py`. Each turns Python's types or tables into one kind of file."""
