"""Rulesets as YAML: reading, writing, and editing in place."""
