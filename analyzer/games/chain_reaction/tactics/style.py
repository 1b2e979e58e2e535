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
    care: float  # the worth of bringing a figure back, as a share of its own


SKILLED = {
    "reactions": 1.4,
    "replies": 0.6,
    "exposure": 0.55,
    "urge": 0.05,
    "urge_ahead": 0.008,
    "impatience": 0.027,
    "zeal": 0.25,
    "care": 0.42,
}
