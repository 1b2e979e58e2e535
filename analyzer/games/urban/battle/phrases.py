"""The sentences and words that the narrator looks up by a code in the log."""

from analyzer.games.urban.battle.log import Placing
from analyzer.games.urban.battle.state import Stance
from analyzer.games.urban.data.vocabulary import Do
from analyzer.language import mark_for_translation

STANCE_CHANGES: dict[tuple[int, int], str] = {  # by the old stance and the new
    (Stance.PLAIN, Stance.ALOFT): mark_for_translation("{who} takes off"),
    (Stance.PLAIN, Stance.SHIELDED): mark_for_translation("{who} raises its shield"),
    (Stance.ALOFT, Stance.PLAIN): mark_for_translation("{who} lands"),
    (Stance.ALOFT, Stance.SHIELDED): mark_for_translation("{who} lands and raises its shield"),
    (Stance.SHIELDED, Stance.PLAIN): mark_for_translation("{who} drops its shield"),
    (Stance.SHIELDED, Stance.ALOFT): mark_for_translation("{who} drops its shield and takes off"),
}
PLACINGS = {
    Placing.PUSHED: mark_for_translation("{who} is knocked back to {spot}"),
    Placing.LEAPS: mark_for_translation("{who} leaps to {spot}"),
    Placing.ARRIVES: mark_for_translation("{who} arrives at {spot}"),
    Placing.BOARDS: mark_for_translation("{who} gets on at {spot}"),
    Placing.ALIGHTS: mark_for_translation("{who} gets off at {spot}"),
    Placing.RESTORED: mark_for_translation("{who} rises again at {spot}"),
}
STATUSES = {
    Do.SLOW: mark_for_translation("{who} is slowed"),
    Do.WEAKEN: mark_for_translation("{who} is weakened"),
    Do.BLIND: mark_for_translation("{who} is blinded"),
    Do.CURE: mark_for_translation("{who} is cured"),
}
EFFECTS: dict[int, str] = {  # for the verbs whose own names are not plain words
    Do.ADD_SPEED: mark_for_translation("more speed"),
    Do.ADD_DEFENCE: mark_for_translation("more defence"),
    Do.ADD_MAGIC_DEFENCE: mark_for_translation("more magic defence"),
    Do.ADD_DICE: mark_for_translation("more dice"),
    Do.ADD_TOTAL: mark_for_translation("a bonus to the total"),
    Do.FLOOR_DICE: mark_for_translation("low dice are raised"),
    Do.KEEP_BEST: mark_for_translation("it rolls twice, and keeps the better"),
    Do.STEADY: mark_for_translation("no penalty for moving"),
    Do.GRACE: mark_for_translation("one penalty for moving is waived"),
    Do.MAXIMUM_ROLL: mark_for_translation("every die counts as its highest face"),
    Do.IGNORE: mark_for_translation("no effect on it"),
    Do.SCALE_DAMAGE: mark_for_translation("the damage is multiplied"),
    Do.REFLECT_SHOT: mark_for_translation("the shot is sent back"),
    Do.REFLECT_DAMAGE: mark_for_translation("the damage is sent back"),
}
