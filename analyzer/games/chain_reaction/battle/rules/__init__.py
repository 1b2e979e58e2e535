"""What is legal, and what follows. Battles and single rules both roll with these routines.

Nothing here asks a tactic. Where a rule needs a choice, such as the weapon that a figure reacts
with, every side makes it in the same way, by the expected losses of `estimates.py`.
"""
