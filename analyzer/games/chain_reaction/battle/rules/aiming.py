"""The aim point and fuse at which a grenade is expected to do most, for reactions and tactics."""

from analyzer.compiled import inlined, routine
from analyzer.games.chain_reaction.battle.planning import flag_and_rep
from analyzer.games.chain_reaction.battle.rules.estimates import FRIENDLY_LOSS_WEIGHT, blast_losses
from analyzer.games.chain_reaction.battle.rules.ground import (
    end_of_line,
    inches_to,
    is_rolled,
    walled_off,
)
from analyzer.games.chain_reaction.battle.rules.routes import point_toward
from analyzer.games.chain_reaction.battle.state import MOST_WAITING_GRENADES, Battle, Life, Weapon
from analyzer.games.chain_reaction.data.vocabulary import Fuse, Kind
from analyzer.table.geometry import SLACK, heading, length

_STAYS_FOR_REMOTE = 0.9  # the chance that the foe is still there when a remote is set off
_SHORT_BY = 2  # inches by which a typical scattered throw misses


@routine
def aim_grenade(battle: Battle, i: int, first: int, last: int, may_delay: bool) -> float:
    """Put in `battle.planned_throw` figure i's best throw at any of `range(first, last)`.

    Returns the throw's value in points, or 0 if there is none. `may_delay` allows a fuse.
    """
    me, table = battle.figures[i], battle.table
    battle.planned_throw.value = 0.0
    if me.running:
        return 0.0
    for slot in range(me.weapon_count):
        weapon = battle.weapons[me.weapons[slot]]
        if weapon.kind != Kind.THROWN or me.uses_left[slot] == 0:
            continue
        for j in range(first, last):
            inches = inches_to(battle, i, table.x[j], table.y[j])
            if battle.figures[j].life != Life.FIGHTING or inches > weapon.range + weapon.reach:
                continue
            if weapon.flash:  # a flash must land in front of the foe
                inches -= 1
            # Aim as far toward the foe as the figure can both throw and see.
            longest = min(weapon.range, inches)
            for shorter in range(int(longest)):
                x, y = point_toward(battle, i, j, longest - shorter)
                if can_throw_to(battle, i, weapon, x, y):
                    _weigh_throw(battle, i, slot, j, x, y, may_delay)
                    break
    return battle.planned_throw.value


@inlined
def can_throw_to(battle: Battle, i: int, weapon: Weapon, x: float, y: float) -> bool:
    """Whether a point is within the weapon's range of figure i, with no wall between."""
    table = battle.table
    in_range = length(x - table.x[i], y - table.y[i]) <= weapon.range + SLACK
    return in_range and not walled_off(battle, table.x[i], table.y[i], x, y)


@routine
def _weigh_throw(
    battle: Battle, i: int, slot: int, j: int, x: float, y: float, may_delay: bool
) -> None:
    """Plan figure i's throw at a point near foe j, with its best fuse, if it is the best so far.

    Its value is the points that foes expect to lose, minus those that friends and i itself do.
    """
    me, table, chances = battle.figures[i], battle.table, battle.chances
    weapon = battle.weapons[me.weapons[slot]]
    row = flag_and_rep(is_rolled(battle, i, x, y), me.rep)
    aimed = blast_losses(battle, i, weapon, x, y)
    if aimed.foes == 0:
        return
    # Half of the throws that scatter are counted as falling short, and half as on target.
    dx, dy, distance = heading(x - table.x[i], y - table.y[i])
    short_x, short_y = end_of_line(battle, table.x[i], table.y[i], dx, dy, distance - _SHORT_BY)
    short = blast_losses(battle, i, weapon, short_x, short_y)
    falls_short = (1 - chances.on_target[row] - chances.in_hand[row]) / 2
    lands = 1 - chances.in_hand[row] - falls_short
    gain = lands * aimed.foes + falls_short * short.foes
    friends_cost = FRIENDLY_LOSS_WEIGHT * (lands * aimed.friends + falls_short * short.friends)
    thrower_cost = FRIENDLY_LOSS_WEIGHT * (lands * aimed.attacker + falls_short * short.attacker)
    value = gain - friends_cost - thrower_cost
    fuse = Fuse.NONE.value

    if aimed.attacker > 0 and may_delay and battle.grenade_count < MOST_WAITING_GRENADES:
        # A delay gives the thrower a chance to get clear, and a timer gives the foe one too.
        foe_rep = battle.figures[j].rep
        escapes = chances.acts_first[me.rep]
        foe_stays = 1 - chances.acts_first[foe_rep]
        if battle.segments_left > 1:  # the foe has still to act in this turn
            escapes = 0.0
            foe_stays *= 1 - min(foe_rep / 6, 1.0)
        with_delay = gain - friends_cost - thrower_cost * (1 - escapes)
        with_timer = with_remote = 0.0
        if me.timer:
            with_timer = foe_stays * gain - friends_cost
        if me.remote:
            with_remote = _STAYS_FOR_REMOTE * gain - friends_cost
        for delayed_value, delayed_fuse in (
            (with_delay, Fuse.ACTIVATION.value),
            (with_timer, Fuse.TIMER.value),
            (with_remote, Fuse.REMOTE.value),
        ):
            if delayed_value > value + SLACK:
                value = delayed_value
                fuse = delayed_fuse

    keep_throw_if_best(battle, i, slot, x, y, fuse, value)


@routine
def keep_throw_if_best(
    battle: Battle, i: int, slot: int, x: float, y: float, fuse: int, value: float
) -> None:
    """Plan figure i's throw if it is the best so far, allowing for it going off in the hand."""
    me, table, chances = battle.figures[i], battle.table, battle.chances
    weapon = battle.weapons[me.weapons[slot]]
    in_hand = chances.in_hand[flag_and_rep(is_rolled(battle, i, x, y), me.rep)]
    fumble = blast_losses(battle, i, weapon, table.x[i], table.y[i])
    fails_to_dodge = max(1 - me.rep / 6, 0.0)
    value -= FRIENDLY_LOSS_WEIGHT * in_hand * fails_to_dodge * (fumble.friends + fumble.attacker)
    planned = battle.planned_throw
    if value > planned.value:
        planned.owner = i
        planned.slot = slot
        planned.weapon = me.weapons[slot]
        planned.x, planned.y = x, y
        planned.fuse = fuse
        planned.turns = 1
        planned.value = value
