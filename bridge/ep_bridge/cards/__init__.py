"""What the bridge knows of a chat card, and what each click on it does."""
