"""Rosters in words, and the changes to try on them."""
