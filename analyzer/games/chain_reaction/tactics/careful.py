"""What the tactic `careful` adds to the value of a place: its effect on the rest of the side."""

from analyzer.compiled import inlined, routine
from analyzer.games.chain_reaction.battle.rules.ground import distance_between
from analyzer.games.chain_reaction.battle.state import RADIUS, Battle, Life
from analyzer.table.geometry import toward

_MOST_REP_LENT = 2  # points of Rep that a figure gets credit for lending to its group


@routine
def worth_to_side(battle: Battle, i: int, risk: float) -> float:
    """The points that figure i's tentative place gains or costs its side.

    `risk` is the chance that i is felled there.
    """
    me, rules = battle.figures[i], battle.rule_tables
    side = battle.sides[me.side]
    best_rep = me.rep  # in its group
    rep_lent = 0  # to friends of a lower Rep, who activate along with it
    witnesses = 0  # friends who would test Man Down if it fell
    blocked = 0  # friends whose line of fire it stands in
    for k in range(side.first, side.last):
        friend = battle.figures[k]
        if k == i or friend.life != Life.FIGHTING:
            continue
        inches = distance_between(battle, i, k)
        if inches <= rules.group:
            best_rep = max(best_rep, friend.rep)
            rep_lent += max(me.rep - friend.rep, 0)
        if inches <= rules.man_down_range:
            witnesses += 1
        if _stands_between(battle, i, k, battle.planning.foe):
            blocked += 1
    style = side.style
    group_gain = style.led * (best_rep - me.rep + min(rep_lent, _MOST_REP_LENT))
    return (group_gain - style.bunched * witnesses * risk - style.masking * blocked) * me.worth


@inlined
def _stands_between(battle: Battle, i: int, shooter: int, target: int) -> bool:
    """Whether figure i's base is in the line from a shooter to its target."""
    table = battle.table
    dx, dy, distance = toward(table, shooter, target)
    to_x, to_y = table.x[i] - table.x[shooter], table.y[i] - table.y[shooter]
    along, aside = to_x * dx + to_y * dy, to_x * dy - to_y * dx
    return abs(aside) < RADIUS and 0 < along < distance
