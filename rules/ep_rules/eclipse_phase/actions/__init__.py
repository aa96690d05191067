"""What can be asked from Foundry: each action puts the rules together and tells the result."""
