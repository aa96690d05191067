"""What actions share to roll dice and build a card."""
