"""What pricing and advice ask of a roster: its description, dials, formula terms and probes."""
