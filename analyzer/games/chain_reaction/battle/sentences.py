"""The narrator's sentences, for events whose wording depends on one of their values.

`{dice}` is the dice that were rolled, such as " [3 5]", or nothing.
"""

from analyzer.games.chain_reaction.battle.log import Action, ShotManner
from analyzer.games.chain_reaction.battle.state import OrderKind
from analyzer.games.chain_reaction.data.vocabulary import (
    Ending,
    FireSituation,
    Fuse,
    Harm,
    Landing,
    Reaction,
)
from analyzer.language import mark_for_translation

ACTIONS = {
    Action.RECOVERS: mark_for_translation("{who} is no longer stunned{dice}."),
    Action.RELOADS: mark_for_translation("{who} reloads{dice}."),
    Action.RUNS_DRY: mark_for_translation("{who} is out of ammunition{dice}."),
    Action.READIES: mark_for_translation("{who} readies a grenade{dice}."),
    Action.DUCKS_BACK: mark_for_translation("{who} ducks back{dice}."),
    Action.GOES_PRONE: mark_for_translation("{who} goes prone{dice}."),
    Action.DODGES: mark_for_translation("{who} drops flat in time{dice}."),
    Action.FLEES: mark_for_translation("{who} runs from the battle{dice}."),
    Action.TENDS: mark_for_translation(
        "{who} is beside {whom}, to check them next activation{dice}."
    ),
    Action.RETREATS: mark_for_translation("{who} retreats from {whom}{dice}."),
    Action.DETONATES: mark_for_translation("{who} sets off the charge{dice}."),
    Action.IN_BACKBLAST: mark_for_translation("{who} is in the backblast of {whom}{dice}."),
}
# By the kind of the skilled order that was overruled.
LOOKS_AHEAD = {
    OrderKind.GO: mark_for_translation(
        "{who} looks ahead, and gains {gain}% on the skilled plan: to end its move at {spot}."
    ),
    OrderKind.ADVANCE: mark_for_translation(
        "{who} looks ahead, and gains {gain}% on the skilled plan: "
        "to advance on {whom}, as far as {spot}."
    ),
    OrderKind.CHARGE: mark_for_translation(
        "{who} looks ahead, and gains {gain}% on the skilled plan: to charge {whom}."
    ),
    OrderKind.TEND: mark_for_translation(
        "{who} looks ahead, and gains {gain}% on the skilled plan: to check {whom}."
    ),
    OrderKind.THROW: mark_for_translation(
        "{who} looks ahead, and gains {gain}% on the skilled plan: to throw a grenade."
    ),
}
# The result of a test, which follows the colon of its sentence as `{does}`.
REACTIONS = {
    Reaction.NOTHING: mark_for_translation("does nothing"),
    Reaction.FIRE: mark_for_translation("may fire"),
    Reaction.SNAP: mark_for_translation("may snap a shot"),
    Reaction.DUCK: mark_for_translation("gets down"),
    Reaction.RUN: mark_for_translation("runs"),
}
RECEIVED_FIRE = {
    FireSituation.PLAIN: mark_for_translation("  {who} tests Received Fire{dice}: {does}."),
    FireSituation.FLANKED: mark_for_translation(
        "  {who} tests Received Fire, flanked{dice}: {does}."
    ),
    FireSituation.OUTGUNNED: mark_for_translation(
        "  {who} tests Received Fire, outgunned{dice}: {does}."
    ),
}
FIRES = {
    ShotManner.STEADY: mark_for_translation("{who} fires: {weapon}."),
    ShotManner.SNAP: mark_for_translation("{who} fires: {weapon}, a snap shot."),
    ShotManner.ON_THE_RUN: mark_for_translation("{who} fires: {weapon}, on the run."),
}
# `{cause}` is the hit's Impact, such as ": Impact 2", or nothing.
HARMED = {
    Harm.UNAFFECTED: mark_for_translation("  {who} is unharmed{cause}{dice}."),
    Harm.KNOCKED_DOWN: mark_for_translation("  {who} is knocked down{cause}{dice}."),
    Harm.STUNNED: mark_for_translation("  {who} is stunned{cause}{dice}."),
    Harm.OUT: mark_for_translation("  {who} is out of the fight{cause}{dice}."),
    Harm.DEAD: mark_for_translation("  {who} is dead{cause}{dice}."),
}
FLASHED = {
    Harm.UNAFFECTED: mark_for_translation("  {who} faces the flash{dice} and is unharmed."),
    Harm.STUNNED: mark_for_translation("  {who} faces the flash{dice} and is stunned."),
    Harm.OUT: mark_for_translation("  {who} faces the flash{dice} and is out of the fight."),
    Harm.DEAD: mark_for_translation("  {who} faces the flash{dice} and is dead."),
}
THROWS = {
    Fuse.NONE: mark_for_translation("{who} throws at {spot}: {weapon}."),
    Fuse.TIMER: mark_for_translation("{who} throws at {spot}: {weapon} on a timer."),
    Fuse.REMOTE: mark_for_translation("{who} throws at {spot}: {weapon} with a remote detonator."),
    Fuse.ACTIVATION: mark_for_translation(
        "{who} throws at {spot}: {weapon} with a one-activation delay."
    ),
}
LANDS = {
    Landing.IN_HAND: mark_for_translation("  It goes off in the hand{dice}."),
    Landing.SHORT: mark_for_translation('  It lands {far}" short{dice}.'),
    Landing.LONG: mark_for_translation('  It lands {far}" long{dice}.'),
    Landing.LEFT: mark_for_translation('  It lands {far}" left{dice}.'),
    Landing.RIGHT: mark_for_translation('  It lands {far}" right{dice}.'),
    Landing.ON_TARGET: mark_for_translation("  It lands on target{dice}."),
}
MELEE_WINS = {
    Ending.WINS_LAST_DIE: mark_for_translation("  {winner} takes the last die of {loser}."),
    Ending.DECISIVE: mark_for_translation("  {winner} lands a decisive blow on {loser}."),
    Ending.KILLING: mark_for_translation("  {winner} lands a killing blow on {loser}."),
}
CHECKS = {
    Harm.UNAFFECTED: mark_for_translation("{who} checks {whom}{dice}, who returns."),
    Harm.OUT: mark_for_translation("{who} checks {whom}{dice}, who stays out."),
    Harm.DEAD: mark_for_translation("{who} checks {whom}{dice}, who dies."),
}
