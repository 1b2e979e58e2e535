"""The weights that `skilled` plays by, from self-play. Most are shares of a model's price."""

from analyzer.skirmish.matchups import read_only

# "It" is the model that is choosing.
SKILLED = {
    "knockdown": 0.2,  # making a model fall, against killing it
    "own_fall": 0.4,  # the extra cost of its own fall, with no action left to get up
    "gruesome_kill": 0.4,  # what a gruesome kill adds
    "forced_flight": 0.15,  # each move that Terror makes a foe flee, if it stays on the table
    "venom_later": 1.0,  # a potion of poison used after a charge, as a share of one used now
    "accepted_loss": 0.01,  # the loss that it accepts to keep a melee going
    "advance": 0.04,  # a Medium move toward where it wants to be
    "waiting_distance": 1.05,  # how far from the enemy it waits, in the enemy's moves
    "most_ahead": 7.0,  # the cm that it may run ahead of its friends
    "join_melee": 0.2,  # joining a friend's melee
    "gang_up": 0.5,  # starting a melee, as a share of its blow once the friends nearby have joined
    "engage_shooter": 0.06,  # tying down a shooter or a mage
    "counterattack": 0.3,  # the enemy's blow next turn, as a share of one struck now
    "outnumbered": 0.07,  # each enemy by which it may then be outnumbered
    "disengage": 0.2,  # the share of the enemy's blow that it escapes by disengaging
    "get_up": 0.4,  # getting up, or breaking free, with enemies near
    "transfix": 0.45,  # transfixing a model
    "leadership": 0.25,  # the share of its friends' points that a leader is worth on top
    "leader_behind": 6.0,  # the cm that a leader keeps behind their middle
    "avoid_melee": 0.04,  # what being in a melee costs a leader or a shooter
    "keep_away": 0.03,  # a shooter's step out of the enemy's reach
    "trap": 0.08,  # setting a trap on the enemy's way
    "patience": 3.0,  # quiet turns after which a side that is not ahead forces the fight
    "spots": 0.0,  # how many spots round it a model weighs, besides where its plan leads
}

CAREFUL = SKILLED | {
    "spots": 16.0,
    "progress": 0.06,  # the cost of ending a Medium move from where skilled play would go
    "charged": 0.2,  # a blow that an enemy could strike it there
    "mobbed": 0.03,  # times the square of the number of enemies that could charge it there
    "shot_at": 0.3,  # a shot that an enemy could take at it there
    "reach": 1.2,  # its own best attack from there, next turn
    "company": 0.01,  # each friend within Short
    "led": 0.02,  # each friend that it leads there, or being led
    "near_edge": 0.06,  # the cost of each move by which it is nearer than two to an edge
}

STYLES = read_only(
    {
        "stand": SKILLED,
        "charge": SKILLED,
        "skilled": SKILLED,
        "careful": CAREFUL,
        "lookahead": SKILLED | {"rollouts": 128.0},  # in each round of halving its options
    }
)
