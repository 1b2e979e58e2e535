"""A battle in machine code: its record, set-up, turns, rules, log and narration."""
