"""The weights that each tactic plays by. A ruleset may change them, under `tactics`."""

from collections.abc import Mapping

from analyzer.skirmish.matchups import Styles, read_only

SKILLED = {
    # Attacking
    "next_turn": 0.5,  # the share of an attack's value for being able to make it next turn
    "delay_cost": 0.7,  # the discount on that for each further turn that it takes to get there
    "closing": 4.0,  # how far a unit that fights better than it shoots scorns to trade shots
    "wound_share": 0.65,  # the share of a foe's worth that wounds take; the rest needs the kill
    "danger_share": 0.3,  # how much the harm that a foe can do adds to its worth
    "reply_cost": 0.8,  # the weight of the harm that an attack brings back on the attacker
    # Markers
    "marker_worth": 1.0,  # the worth of all the markers for a whole battle, in armies
    "marker_later": 0.6,  # how far a unit trusts that it will still be there for later scoring
    "marker_delay": 0.3,  # the discount for each turn that it takes to reach a marker
    "kill_worth": 1.0,  # the worth of a kill at the start of a battle for markers, in its points
    "contester": 0.3,  # how much an enemy counts at a marker that it can still reach
    # Keeping safe
    "caution": 0.4,  # what being attacked costs, against attacking
    "first_blow": 0.8,  # the same, where kills decide, for joining a melee with no time to attack
    "crowd": 0.6,  # how far other targets are trusted to draw an enemy's attacks
    "cover_share": 0.75,  # the share of a shot's threat that is left in cover
    "boldness": 0.85,  # the share of its caution that a side loses, the longer it is not ahead
    # Abilities
    "guard": 0.6,  # what harm that is prevented counts for, against harm that is done
    "lost_turn": 2.5,  # what giving up a turn costs, against the attack that it would have had
    "patience": 0.7,  # the share of a better gain that a limited use is kept for
    # How widely a unit looks
    "foes": 2.0,  # how many enemies it tries moving toward
    "plans": 2.0,  # how many of the best moves have their routes round walls worked out
    "bearings": 0.0,  # how many directions it also tries, each with a long and a short move
}
_CAREFUL = {"foes": 6.0, "plans": 5.0, "bearings": 10.0}
_LEARNED = {
    "foes": 3.0,
    "ring": 4.0,  # how many full moves all round it tries with each plan
    "moves": 12.0,  # how many of the best moves the net is shown
}
# Where a whole side moves before the enemy can answer, the very spot matters more.
_LEARNED_BY_SIDES = _LEARNED | {"foes": 5.0, "bearings": 3.0, "moves": 20.0}


def styles_with(overrides: Mapping[str, float], turn_order: str) -> Styles:
    """Return each tactic's weights, with the ruleset's overrides."""
    skilled = SKILLED | dict(overrides)
    return read_only(
        {
            "stand": skilled,
            "charge": skilled,
            "skilled": skilled,
            "careful": skilled | _CAREFUL,
            "learned": skilled | (_LEARNED_BY_SIDES if turn_order == "sides" else _LEARNED),
            "lookahead": skilled | {"rollouts": 32.0},  # for each round of halving
        }
    )
