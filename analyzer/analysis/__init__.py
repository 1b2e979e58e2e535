"""Questions put to a game. DataFrames come out, and nothing is printed."""
