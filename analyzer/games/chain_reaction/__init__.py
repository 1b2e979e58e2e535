"""5150, a game of Two Hour Wargames' Chain Reaction system, with its supplement."""
