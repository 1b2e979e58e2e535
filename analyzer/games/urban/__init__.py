"""Lev Urban's skirmish game."""
