"""What is legal, and what follows. Battles and single rules both roll with these routines.

A reaction or a detonation needs a choice in the middle of a rule, so a few ask `tactics` for one.
"""
