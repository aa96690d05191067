"""Breaking into systems, and what can be done inside them."""
