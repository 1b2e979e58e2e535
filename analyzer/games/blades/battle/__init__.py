"""A battle in machine code: its record, set-up, turns, rules, ledger, log and narration."""
