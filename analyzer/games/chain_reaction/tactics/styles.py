"""The weights that each tactic plays by. Those of `skilled` come from self-play."""

from analyzer.skirmish.matchups import read_only

SKILLED = {
    "reactions": 1.7,  # the weight of the fire that a figure's own move draws
    "replies": 0.5,  # the weight of the return fire that its own shot draws
    "exposure": 0.4,  # the weight of what foes can do to it in their next activation
    "advance": 0.06,  # the value of a move toward the enemy, as a share of its own worth
    "advance_ahead": 0.008,  # replaces `advance` for a side that would win at the turn limit
    "impatience": 0.022,  # added to `advance` for each turn in which nobody falls
    "melee_advance": 0.7,  # how keenly it closes with a foe that it would rather fight than shoot
    "closing_caution": 0.3,  # the share of its usual fear of fire that it keeps while closing
    "rescue": 0.4,  # the value of bringing a figure back, as a share of that figure's worth
    "dangerous_target": 4.0,  # how much it prefers a target that is likely to fell it next
    "grenades": 1.0,  # the weight of a confined blast that a foe could throw, relative to a shot
    "ambush": 0.3,  # the chance that a foe walks into a remote charge that is laid on its way
    "spots": 0.0,  # how many extra places all round it are weighed
}
# The last three weights are shares of the figure's own worth.
CAREFUL = SKILLED | {
    "spots": 24.0,
    "led": 0.1,  # the gain for each point of Rep that it borrows from its group, or lends to it
    "bunched": 0.05,  # the cost of each friend who would test Man Down if it fell
    "masking": 0.05,  # the cost of each friend whose line of fire it blocks
}
NO_WEIGHTS = dict.fromkeys(SKILLED, 0.0)

STYLES = read_only(
    {
        "skilled": SKILLED,
        "careful": CAREFUL,
        "charge": NO_WEIGHTS,
        "stand": NO_WEIGHTS,
        "lookahead": SKILLED | {"rollouts": 64.0},  # in each round of halving its options
    }
)
