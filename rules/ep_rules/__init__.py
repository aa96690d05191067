"""The rules of each game as pure functions: no network, storage, clock or randomness in play."""
