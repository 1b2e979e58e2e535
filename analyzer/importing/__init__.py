"""List builders' files, as ordinary rulesets. A reader gives `units`, and knows no ruleset."""
