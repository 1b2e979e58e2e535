"""How far a model moves and shoots, and what a move costs it. Lengths are in cm."""

from analyzer.compiled import inlined, routine
from analyzer.games.blades.battle.rules.contact import touching
from analyzer.games.blades.battle.rules.model import Model, has, stat
from analyzer.games.blades.battle.rules.rule_tables import RuleTables
from analyzer.games.blades.battle.state import Battle
from analyzer.games.blades.data.vocabulary import LONG, MEDIUM, SHORT, Stat
from analyzer.table.geometry import SLACK

ACTIONS_TO_DISENGAGE = 2
MOST_BANDS = 3  # how many times its range a shot carries


@inlined
def move_length(rules: RuleTables, me: Model) -> float:
    return rules.lengths[_move_class(me)]


@inlined
def slowed_move_length(rules: RuleTables, me: Model) -> float:
    """The length of the model's move in broken ground: one length shorter, or half of Short."""
    if _move_class(me) > SHORT:
        return rules.lengths[_move_class(me) - 1]
    return rules.lengths[SHORT] / 2


@inlined
def _move_class(me: Model) -> int:
    """Which length the model moves: SHORT, MEDIUM or LONG."""
    return min(max(MEDIUM + stat(me, Stat.SPEED), SHORT), LONG)


@inlined
def weapon_range(rules: RuleTables, me: Model) -> float:
    """The range of the model's weapon, or 0 if it does not shoot."""
    if not has(me, Stat.SHOOTS):
        return 0.0
    return rules.lengths[min(stat(me, Stat.SHOOTS) - 1, LONG)]


@inlined
def range_band(distance: float, one_range: float) -> int:
    """The band that a distance is in: 0 within one range, 1 within two, and 2 within three.

    A distance that is out of range gives MOST_BANDS.
    """
    distance -= SLACK
    band = 0
    for multiple in range(1, MOST_BANDS + 1):
        if distance > multiple * one_range:
            band = multiple
    return band


@inlined
def may_move(me: Model) -> bool:
    """Whether the model may make another move. A Slow model moves only once a turn."""
    return not (me.moved and has(me, Stat.SLOW))


@routine
def actions_to_move(battle: Battle, i: int) -> int:
    """How many actions model i's next move takes.

    Leaving a melee takes two, unless the model has Free Disengage or flies from foes that cannot.
    """
    me = battle.models[i]
    if me.contacts == 0 or has(me, Stat.FREE_DISENGAGE):
        return 1
    if not has(me, Stat.FLIES):
        return ACTIONS_TO_DISENGAGE
    enemy = battle.sides[1 - me.side]
    for j in range(enemy.first, enemy.last):
        if has(battle.models[j], Stat.FLIES) and touching(battle.table, i, j):
            return ACTIONS_TO_DISENGAGE
    return 1
