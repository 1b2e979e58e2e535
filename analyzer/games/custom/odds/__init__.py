"""Attacks by themselves, rolled and solved."""
