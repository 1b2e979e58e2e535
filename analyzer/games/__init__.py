"""The games. `game.py` is what each implements, and `registry.py` lists and loads them."""
