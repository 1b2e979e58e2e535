"""The weights that each tactic plays by. A ruleset may change them, under `tactics`."""

from collections.abc import Mapping

from analyzer.skirmish.matchups import Styles, read_only

SKILLED = {
    # Attacking
    "next_turn": 0.5,  # of an attack, for being able to make it next turn
    "delay_cost": 0.7,  # for each further turn that it takes to get there
    "wound_share": 0.65,  # of a foe's worth that wounds take; the rest comes with the kill
    "danger_share": 0.3,  # how far a foe is valued by the harm that it does, and not by its price
    "reply_cost": 0.8,  # of the harm that the attack itself brings back
    # Markers
    "marker_worth": 1.0,  # of all the markers for a whole battle, in armies
    "marker_later": 0.6,  # how far it trusts that it will still be there for later scoring
    "marker_delay": 0.3,  # for each turn that it takes to get there
    "kill_worth": 1.0,  # of a kill at the start of a battle for markers, in its points
    "contester": 0.3,  # how much an enemy counts at a marker that it can still reach
    # Keeping safe
    "caution": 0.4,  # what being attacked costs, against attacking
    "crowd": 0.6,  # how far other targets are trusted to draw an enemy's attacks
    "cover_share": 0.75,  # of a shot's threat that is left in cover
    # How widely it looks
    "foes": 2.0,
    "plans": 2.0,  # whose ways round walls are worked out
    "bearings": 0.0,
}
_CAREFUL = {"foes": 6.0, "plans": 5.0, "bearings": 10.0}


def styles_with(own: Mapping[str, float]) -> Styles:
    skilled = SKILLED | dict(own)
    return read_only(
        {
            "stand": skilled,
            "charge": skilled,
            "skilled": skilled,
            "careful": skilled | _CAREFUL,
            "lookahead": skilled | {"rollouts": 32.0},  # in each round of halving its options
        }
    )
