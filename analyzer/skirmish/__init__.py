"""What the battles of every game have in common.

Validation must not load numba, and kernels must not import `language`, so nothing is imported here.
"""
