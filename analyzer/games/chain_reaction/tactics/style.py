"""The weights of skilled play. They were tuned by playing it against itself and simpler tactics."""

from analyzer.compiled import Record


class Style(Record):
    reactions: float  # how much it minds fire that its own move draws
    replies: float  # and fire that its own shot draws, from one who could shoot it anyway
    exposure: float  # how much it minds what foes can do in their next activation
    urge: float  # the worth of a move toward the enemy, as a share of its own
    urge_ahead: float  # the same for a side that would win at the turn limit
    impatience: float  # added to `urge` for each turn in which nobody falls
    zeal: float  # how keenly it closes with one whom it would rather fight than shoot
    dash: float  # how much of its fear of fire is left then, since it must cross that anyway
    care: float  # the worth of bringing a figure back, as a share of its own


SKILLED = {
    "reactions": 1.7,
    "replies": 0.6,
    "exposure": 0.6,
    "urge": 0.05,
    "urge_ahead": 0.008,
    "impatience": 0.022,
    "zeal": 0.7,
    "dash": 0.3,
    "care": 0.45,
}
