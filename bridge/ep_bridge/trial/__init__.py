"""`epbridge trial`: a browser plays the main path in a user's own Foundry, for a bug report."""
