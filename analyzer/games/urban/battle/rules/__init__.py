"""What is legal and what follows from it. Nothing here chooses, and nothing names a unit."""
