"""A designer's own game, whose rules are in its file."""
