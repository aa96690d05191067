"""Each command's options, in a file of its name. Their help is `cli.<command>.<option>`."""
