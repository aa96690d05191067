"""Users do not have `rich`. structlog would import it, which pads both sides of a comparison."""

raise ImportError
