"""From a ruleset to a fair one, and what changed between the two."""
