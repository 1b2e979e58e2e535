"""A warband as a player types it: one model a line."""
