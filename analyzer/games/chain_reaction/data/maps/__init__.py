"""Drawn plans, and how a blast spreads over them."""
