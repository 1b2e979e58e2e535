"""Why each price is what it is, and what to change."""
