"""What to do. A tactic fills in an order, and the rules check it."""
