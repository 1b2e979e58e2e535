"""The workbench in a browser. Pages are filled in here, and a small script swaps them in."""
