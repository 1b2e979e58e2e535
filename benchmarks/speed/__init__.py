"""The groups of rows that `run.py` prints. Each is a module with a function `rows`."""
