"""What a 5150 ruleset may say, and checking it."""
