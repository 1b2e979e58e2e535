"""The weights that each tactic plays by. Those of `skilled` come from self-play."""

SKILLED = {
    "reactions": 1.7,  # how much it minds fire that its own move draws
    "replies": 0.6,  # and fire that its own shot draws, from one who could shoot it anyway
    "exposure": 0.6,  # how much it minds what foes can do in their next activation
    "urge": 0.05,  # the worth of a move toward the enemy, as a share of its own
    "urge_ahead": 0.008,  # the same for a side that would win at the turn limit
    "impatience": 0.022,  # added to `urge` for each turn in which nobody falls
    "zeal": 0.7,  # how keenly it closes with one whom it would rather fight than shoot
    "dash": 0.3,  # how much of its fear of fire is left then, since it must cross that anyway
    "care": 0.45,  # the worth of bringing a figure back, as a share of its own
}

STYLES = {
    "skilled": SKILLED,
    "charge": {},
    "stand": {},
    "lookahead": SKILLED | {"rollouts": 64.0},  # in each round of halving its options
}
