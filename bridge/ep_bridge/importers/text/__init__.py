"""The parts of a printed character that several formats share."""
