"""What pricing and advice ask of a roster: its description, dials, profile space and probes."""
