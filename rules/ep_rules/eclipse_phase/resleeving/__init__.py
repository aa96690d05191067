"""Moving an ego into another morph."""
