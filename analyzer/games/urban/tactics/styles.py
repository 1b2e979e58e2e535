"""The weights that each tactic plays by. Those of `skilled` come from self-play."""

from analyzer.skirmish.matchups import read_only

SKILLED = {
    "future": 0.25,  # what a turn's delay in reaching the quarry costs, against an attack now
    "horizon": 2.0,  # the turns that it expects to use a weapon, once it has walked into range
    "haste": 8.0,  # how much a near foe is preferred to a better one that is a turn farther off
    "disarm": 0.5,  # how far a foe is valued by the harm that it does, and not by its price
    "urgent": 0.45,  # how much more a foe is worth that attacked in its last turn
    "ponderous": 0.05,  # what is left of a blow that allows no move, if its foe can walk away
    "caution": 0.8,  # what being attacked next turn costs, against attacking now
    "brawling": 0.35,  # the share of that caution kept by one who fights hand to hand
    "behind": 0.7,  # and the share kept by a side that is losing
    "outranged": 0.85,  # the share of that which counts for enemies that it cannot outreach
    "distant": 0.16,  # and the share of that, while it is still out of their reach
    "first_blow": 0.45,  # how far it trusts its own attack to kill the threat first
    "crowd": 1.0,  # how far other targets are trusted to draw an enemy's fire
    "walled": 0.27,  # the share of a shooter's threat that is left behind a wall
    "spread": 0.15,  # what it costs to stand where one blast would catch a friend too
    "risk": 0.5,  # what a reaction costs
    "blood": 0.2,  # what its own HP costs when spent on an attack
    "thrift": 0.65,  # what using up a limited weapon costs
    "friends": 0.67,  # what harm to friends costs
    "fire": 0.3,  # what a pool under one who can walk away is worth, in turns of burning
    "drill": 2.0,  # how much a volley must beat single shots, for a line to march into danger
    "patience": 2.0,  # turns without a hit after which a side that is not ahead drops its caution
}
HEEDLESS = dict.fromkeys(SKILLED, 0.0) | {
    "horizon": 1.0,
    "haste": 1.0,
    "ponderous": 1.0,
    "fire": 1.2,
}

STYLES = read_only(
    {
        "stand": HEEDLESS,
        "charge": HEEDLESS,
        "skilled": SKILLED,
        "lookahead": SKILLED | {"rollouts": 32.0},  # in each round of halving its options
    }
)
