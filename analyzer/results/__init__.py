"""What an analysis returns: a table of a declared kind, and how its figures are written."""
