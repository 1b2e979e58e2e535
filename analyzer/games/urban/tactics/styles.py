"""The weights that each tactic plays by. Those of `skilled` come from self-play."""

from analyzer.skirmish.matchups import read_only

SKILLED = {
    # Choosing a foe
    "delay_cost": 0.25,  # of a turn's delay in reaching the best foe, against an attack now
    "weapon_turns": 2.0,  # the turns that it expects to use a weapon, once it is in range
    "near_foe_bias": 8.0,  # how much a near foe is preferred to a better one a turn farther off
    "power_share": 0.5,  # how far a foe is valued by the harm that it does, and not by its price
    "attacker_bonus": 0.45,  # how much more a foe is worth that attacked in its last turn
    "heavy_blow": 0.05,  # the share of a heavy blow's value that counts, if its foe can walk away
    "plan_turns": 3.0,  # the turns of fighting over which it compares its weapons
    "turn_cost": 0.04,  # the share of its worth that a turn of fighting costs, beside harm taken
    "kiting_foe": 0.3,  # the share of a weapon's value that counts, if its foe can shoot and run
    "poor_act": 0.2,  # the least share of a weak act's value that counts after its discount
    # Keeping safe
    "caution": 0.8,  # what being attacked next turn costs, against attacking now
    "melee_caution": 0.35,  # the share of that caution kept by one who fights hand to hand
    "losing_caution": 0.7,  # the share of that caution kept by a side that is losing
    "outranged": 0.85,  # the share of a threat that counts, if it has the longer reach
    "out_of_reach": 0.16,  # the share of that which counts while the model is beyond that reach
    "kill_trust": 0.45,  # how far it trusts its own attack to kill the threat first
    "other_targets": 1.0,  # how far other targets are trusted to draw an enemy's fire
    "on_the_move": 0.8,  # the share of a shooter's threat that is left if it must move first
    "behind_wall": 0.27,  # the share of a shooter's threat that is left behind a wall
    "overkill": 0.1,  # how far threats overlap as their sum nears the model's whole worth
    "lone_cost": 0.05,  # the share of its worth that it costs to be a stride ahead of the main body
    "escort": 0.5,  # the share of a healing that it is worth to be at hand before it is needed
    "bunching_cost": 0.15,  # the share of a blast's harm that each friend within it costs
    # What else an attack costs or gains
    "reaction_cost": 0.5,  # the weight of the harm that the target's reaction would do
    "own_hp_cost": 0.2,  # the weight of its own HP, when they are spent on an attack
    "limited_use_cost": 0.65,  # the share of a typical attack that using a limited weapon costs
    "friendly_fire_cost": 0.67,  # the weight of harm to friends
    "fire": 0.3,  # the turns of burning that are counted on one who can walk out of a fire
    "undodged": 0.1,  # the share of a charge's harm that is counted on one who can walk away
    # When to take risks
    "volley_edge": 2.0,  # how much a volley must beat single shots, for a line to march into danger
    "outmatched": 0.7,  # the odds below which a side that is ahead keeps out of melee
    "patience": 2.0,  # turns of no real harm done before a side that is not ahead drops its caution
    # What only `careful` weighs
    "bearings": 0.0,
    "ready": 0.0,
    "near_ready": 0.0,
    "straggling_cost": 0.0,
}
CAREFUL = SKILLED | {
    "bearings": 8.0,  # the number of directions in which it tries a half and a full move
    "ready": 0.15,  # the share of an attack that it is worth to end with a foe in range and sight
    "near_ready": 0.1,  # the same, if half a move is still needed
    "straggling_cost": 0.035,  # as `lone_cost`, for being a stride behind the main body
    "near_foe_bias": 12.0,
    "kill_trust": 0.7,
    "other_targets": 2.2,
    "on_the_move": 0.65,
    "behind_wall": 0.1,
    "overkill": 0.2,
}
# The scores that its nets start from. Tuned against `careful`, with no training.
LEARNED = CAREFUL | {
    "delay_cost": 0.13,
    "weapon_turns": 1.4,
    "power_share": 0.36,
    "attacker_bonus": 0.57,
    "caution": 1.15,
    "melee_caution": 0.48,
    "outranged": 0.5,
    "out_of_reach": 0.1,
    "kill_trust": 0.95,
    "other_targets": 2.8,
    "on_the_move": 0.6,
    "behind_wall": 0.06,
    "lone_cost": 0.04,
    "bunching_cost": 0.1,
    "ready": 0.08,
    "near_ready": 0.06,
    "straggling_cost": 0.06,
    # For a lone model that lies in wait for shooters, in place of the usual weights
    "lurk_delay_cost": 0.6,
    "lurk_caution": 0.48,
    "lurk_outranged": 8.5,
    "lurk_out_of_reach": 0.6,
    "lurk_peeking": 0.22,  # the share of a threat that counts if a step aside would let it see
    # How widely it looks
    "bearings": 16.0,
    "foes": 2.0,  # how many it tries to close with
    "bold": 0.3,  # the factor on risk by which it scouts for one more spot
    "timid": 3.0,  # and for another
    "barricade": 0.15,  # the share of the shots at it that scouting expects past a barricade
}
SIMPLE = dict.fromkeys(SKILLED, 0.0) | {
    "weapon_turns": 1.0,
    "near_foe_bias": 1.0,
    "heavy_blow": 1.0,
    "fire": 1.2,
}

STYLES = read_only(
    {
        "stand": SIMPLE,
        "charge": SIMPLE,
        "skilled": SKILLED,
        "careful": CAREFUL,
        "learned": LEARNED,
        "lookahead": SKILLED | {"rollouts": 32.0},  # in each round of halving its options
    }
)
