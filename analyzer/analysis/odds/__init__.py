"""Dice and damage, with no table: one rule, one attack, or a whole turn."""
