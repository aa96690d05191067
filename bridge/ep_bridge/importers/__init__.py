"""Characters from books and other tools: each reader makes a `Draft`, and `build` an actor."""
