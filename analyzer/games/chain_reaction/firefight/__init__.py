"""The battle kernel."""
