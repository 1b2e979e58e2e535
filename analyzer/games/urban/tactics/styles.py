"""The weights that each tactic plays by. Those of `skilled` come from self-play."""

SKILLED = {
    "future": 0.25,  # what a turn's delay in reaching the quarry costs, against an attack now
    "horizon": 2.0,  # the turns that it expects to use a weapon, once it has walked into range
    "haste": 8.0,  # how much a near foe is preferred to a better one that is a turn farther off
    "caution": 0.9,  # what being attacked next turn costs, against attacking now
    "brawling": 0.35,  # the share of that caution kept by one who fights hand to hand
    "behind": 0.7,  # and the share kept by a side that is losing
    "outranged": 0.85,  # the share of that which counts for enemies that it cannot outreach
    "crowd": 1.0,  # how far other targets are trusted to draw an enemy's fire
    "walled": 0.27,  # the share of a shooter's threat that is left behind a wall
    "risk": 0.5,  # what a reaction costs
    "blood": 0.4,  # what its own HP costs when spent on an attack
    "thrift": 0.35,  # what using up a limited weapon costs
    "friends": 1.0,  # what harm to friends costs
    "patience": 2.0,  # quiet turns after which a side that is not ahead drops its caution
}
HEEDLESS = dict.fromkeys(SKILLED, 0.0) | {"horizon": 1.0, "haste": 1.0}

STYLES = {"stand": HEEDLESS, "charge": HEEDLESS, "skilled": SKILLED}
