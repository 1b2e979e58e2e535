"""The side of `learned` that runs in a battle. `analysis/learning` trains its weights."""
