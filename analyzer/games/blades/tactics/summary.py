"""How each side stands as a turn begins, and whether the acting side waits or attacks."""

from analyzer.compiled import inlined, routine
from analyzer.games.blades.battle.ledger import share_lost
from analyzer.games.blades.battle.rules.model import has
from analyzer.games.blades.battle.state import Battle, Life, Side
from analyzer.games.blades.data.vocabulary import Stat
from analyzer.games.blades.tactics.plans import is_ranged
from analyzer.games.blades.tactics.worth import style_of

_OUTSHOT = 0.2  # the enemy's lead in shooters, as a share of its points, that rules out waiting
_OVERWHELMING = 2.0  # with so many times the enemy's points, a side does not wait


@routine
def summarise_sides(battle: Battle) -> None:
    """Fill in both sides' `Summary`, and decide whether the acting side waits or attacks."""
    for s in range(2):
        _summarise(battle, battle.sides[s])
    s = battle.acting
    ours, theirs = battle.sides[s].summary, battle.sides[1 - s].summary
    is_ahead = share_lost(battle, 1 - s) - share_lost(battle, s) > battle.setting.draw_margin
    patience = 2 * style_of(battle).patience  # in sides' turns
    if is_ahead:
        patience *= 2
    ours.must_attack = battle.quiet_turns > patience
    ours.urgency = 1.0
    if ours.must_attack and not is_ahead:  # or two sides that fear each other would never fight
        ours.urgency = battle.quiet_turns / max(patience, 1.0)
    is_outshot = theirs.ranged_points - ours.ranged_points > _OUTSHOT * theirs.points
    overwhelms = ours.points > _OVERWHELMING * theirs.points
    ours.can_wait = not (ours.must_attack or is_outshot or overwhelms)


@inlined
def _summarise(battle: Battle, side: Side) -> None:
    """Fill in the side's `Summary` from its models that are on the table."""
    summary = side.summary
    summary.x = summary.y = 0.0
    summary.points = summary.points_led = summary.ranged_points = 0.0
    summary.troops = 0
    summary.in_melee = False
    for i in range(side.first, side.last):
        me = battle.models[i]
        if me.life != Life.FIGHTING:
            continue
        summary.x += battle.table.x[i] / side.alive
        summary.y += battle.table.y[i] / side.alive
        summary.points += me.points
        if is_ranged(me):
            summary.ranged_points += me.points
        if me.contacts > 0:
            summary.in_melee = True
        if not has(me, Stat.LEADS):
            summary.troops += 1
            summary.points_led += me.points
    leaders = side.alive - summary.troops
    summary.points_led /= max(leaders, 1)
