"""The players: how a side picks its units, moves and targets."""
