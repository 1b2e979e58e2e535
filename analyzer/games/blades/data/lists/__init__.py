"""A warband as a player types or posts it."""
