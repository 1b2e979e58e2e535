"""Charts, tables and the page. DataFrames come in, and nothing is simulated."""
