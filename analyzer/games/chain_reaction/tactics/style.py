"""The weights of skilled play. They were tuned by playing it against itself and simpler tactics."""

from analyzer.compiled import Record


class Style(Record):
    reactions: float  # how much it minds fire that its own move or shot draws
    exposure: float  # how much it minds what foes can do in their next activation
    urge: float  # the worth of a move toward the enemy, as a share of its own
    urge_ahead: float  # the same for a side that would win at the turn limit
    impatience: float  # added to `urge` for each turn in which nobody falls
    zeal: float  # how keenly it closes with one whom it would rather fight than shoot
    company: float  # the worth of acting on one more face of the die, beside a better figure
    care: float  # the worth of a figure that is brought back, for each activation that it takes


SKILLED = {
    "reactions": 0.8,
    "exposure": 0.6,
    "urge": 0.05,
    "urge_ahead": 0.0,
    "impatience": 0.03,
    "zeal": 0.3,
    "company": 0.03,
    "care": 0.35,
}
