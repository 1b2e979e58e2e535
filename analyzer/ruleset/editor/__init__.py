"""Changing values in a user's own files, and nothing else in them. `copies.py` is the way in."""
