"""Changing cells in a user's spreadsheet, and nothing else in it. Start at `sheets.py`."""
