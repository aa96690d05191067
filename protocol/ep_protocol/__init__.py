"""The messages between the Foundry module and the bridge."""
