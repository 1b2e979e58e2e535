"""A price formula that a designer can publish, fitted to generated profiles."""
