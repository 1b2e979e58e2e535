"""The weights that `skilled` plays by, from self-play. Most are shares of a model's price."""

from analyzer.skirmish.matchups import read_only

SKILLED = {
    "fall": 0.2,  # felling a model, against killing it
    "stumble": 0.4,  # what more its own fall costs, with no action left to get up
    "dread": 0.4,  # what a gruesome kill adds
    "panic": 0.15,  # each move that Terror makes a foe flee, if it stays on the table
    "venom": 1.0,  # a potion of poison at the end of a charge, against one used now
    "eager": 0.01,  # the loss that it accepts to keep a melee going
    "pace": 0.04,  # a Medium move toward where it wants to be
    "standoff": 1.05,  # where it waits, in the enemy's moves
    "ahead": 7.0,  # the cm that it may run ahead of its friends
    "support": 0.2,  # joining a friend's melee
    "silence": 0.06,  # tying down a shooter or a mage
    "reply": 0.3,  # the blow that the enemy may strike next turn, against one now
    "swamped": 0.07,  # each enemy by which it may then be outnumbered
    "flight": 0.2,  # the share of that blow that it escapes by disengaging
    "rise": 0.4,  # getting up, or breaking free, with enemies near
    "bind": 0.45,  # transfixing a model
    "command": 0.25,  # the share of its friends' worth that a leader stands for
    "behind": 6.0,  # the cm that a leader keeps behind their middle
    "shy": 0.04,  # a leader's or a shooter's dislike of melee
    "kite": 0.03,  # a shooter's step out of the enemy's reach
    "trap": 0.08,  # setting a trap on the enemy's way
    "patience": 3.0,  # quiet turns after which a side that is not ahead forces the fight
}

STYLES = read_only(
    {
        "stand": SKILLED,
        "charge": SKILLED,
        "skilled": SKILLED,
        "lookahead": SKILLED | {"rollouts": 128.0},  # in each round of halving its options
    }
)
