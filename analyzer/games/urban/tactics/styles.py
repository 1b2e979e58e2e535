"""The weights that each tactic plays by."""

SKILLED = {
    "future": 0.8,  # what a turn's delay in reaching the quarry costs, against an attack now
    "caution": 0.6,  # what being attacked next turn costs, against attacking now
    "outranged": 0.4,  # the share of that which counts for enemies that it cannot outreach
    "crowd": 1.0,  # how far other targets are trusted to draw an enemy's fire
    "walled": 0.4,  # the share of a shooter's threat that is left behind a wall
    "risk": 0.5,  # what a reaction costs
    "blood": 0.35,  # what its own HP costs when spent on an attack
    "thrift": 0.35,  # what using up a limited weapon costs
    "friends": 1.0,  # what harm to friends costs
    "patience": 2.0,  # quiet turns after which a side that is not ahead drops its caution
}
HEEDLESS = dict.fromkeys(SKILLED, 0.0)

STYLES = {"stand": HEEDLESS, "charge": HEEDLESS, "skilled": SKILLED}
