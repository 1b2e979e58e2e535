"""The ruleset as it is written, and its rosters resolved into profiles."""
