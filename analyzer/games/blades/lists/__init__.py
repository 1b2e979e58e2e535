"""A warband as a player types it: one model a line."""

from analyzer.games.blades.lists.warband import read_list

__all__ = ["read_list"]
