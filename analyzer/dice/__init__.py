"""Dice: notation, random generators, rolled samples and exact distributions."""
