"""Fair prices, fitted to battles between mixed armies, and their verdicts."""
