"""Edits to a ruleset's tree: making, comparing and merging them."""
