"""What is legal, and what follows. Nothing here chooses."""
