"""What a character's sheet and tokens show."""
