"""What to do. Tactics only choose; the rules check and resolve the choice."""
