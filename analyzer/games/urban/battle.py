"""The battle loop, and the kernel that plays a list of matchups with it."""

import numpy as np

from analyzer.compiled import inlined, kernel, routine
from analyzer.dice.stream import branch
from analyzer.games.tally import Tally
from analyzer.games.urban.activation import activate, interrupt
from analyzer.games.urban.muster import Array, Catalogue, muster, set_up
from analyzer.games.urban.rules.attacks import burn
from analyzer.games.urban.rules.log import What, note
from analyzer.games.urban.rules.orders import begin_turn
from analyzer.games.urban.rules.wounds import share_lost
from analyzer.games.urban.state import NOBODY, Battle, Life


@kernel
def play(
    battle: Battle, catalogue: Catalogue, prices: Array, a: Array, b: Array, runs: Array, out: Array
) -> bool:
    """For each row of `runs` (seed, first battle, battles), count results in that row of `out`.

    Side a goes first in even battles. Returns False if an army does not fit the table.
    """
    for m in range(len(runs)):
        muster(battle, catalogue, a[m], b[m], prices)
        for index in range(runs[m, 1], runs[m, 1] + runs[m, 2]):
            if not set_up(battle, branch(np.uint64(runs[m, 0]), index)):
                return False
            first = index % 2
            winner = fight(battle, first)
            out[m, Tally.WINS] += winner == 0
            out[m, Tally.LOSSES] += winner == 1
            out[m, Tally.DRAWS] += winner == NOBODY
            out[m, Tally.FIRST_WINS] += winner == first
            out[m, Tally.AT_LIMIT] += not is_over(battle)
            out[m, Tally.TURNS] += battle.turn
    return True


@inlined
def is_over(battle: Battle) -> bool:
    return battle.sides[0].alive == 0 or battle.sides[1].alive == 0


@routine
def fight(battle: Battle, first: int) -> int:
    """Returns the side that wins, or NOBODY."""
    _note_places(battle)
    for clock in range(2 * battle.setting.turns):
        battle.clock, battle.turn, battle.acting = clock, clock // 2 + 1, (first + clock) % 2
        take_turn(battle)
        _note_places(battle)
        if is_over(battle):
            standing_a, standing_b = battle.sides[0].alive > 0, battle.sides[1].alive > 0
            return 0 if standing_a else 1 if standing_b else NOBODY
    lead = share_lost(battle, 1) - share_lost(battle, 0)
    return NOBODY if abs(lead) <= battle.setting.draw_margin + 1e-9 else int(lead < 0)


@routine
def take_turn(battle: Battle) -> None:
    side = battle.sides[battle.acting]
    note(battle, What.TURN, side.first, NOBODY, battle.turn, battle.acting, 0)
    _take_stock(battle)
    _seed(battle, -1)
    for i in range(side.first, side.last):
        if battle.models[i].life == Life.FIGHTING:
            begin_turn(battle, i)
    for riders_too in (False, True):  # a rider acts once its carrier has
        for n in range(side.last - side.first if side.carriers or not riders_too else 0):
            i = side.order[n]
            me = battle.models[i]
            if me.life == Life.DEAD or me.acted or (me.riding != NOBODY and not riders_too):
                continue
            if is_over(battle):
                return
            _seed(battle, i - side.first)
            activate(battle, i)
            if battle.interrupts:
                interrupt(battle)
    _seed(battle, -2)
    for i in range(side.first, side.last if battle.pool_count > 0 and not is_over(battle) else 0):
        burn(battle, i)
    _put_out_pools(battle)


@inlined
def _seed(battle: Battle, label: int) -> None:
    """Each model's turn has dice of its own, whatever was rolled before it."""
    battle.stream.state = branch(battle.seed, 512 * (battle.clock + 1) + label)


@routine
def _take_stock(battle: Battle) -> None:
    s = battle.acting
    side, enemy = battle.sides[s], battle.sides[1 - s]
    for i in range(side.first, side.last):
        me = battle.models[i]
        me.acted = me.exposed = me.burned = me.loose = False
        me.strain, me.errand = 0, NOBODY
    for j in range(enemy.first, enemy.last):
        foe = battle.models[j]
        foe.tempted = foe.recent * (1 - 1 / max(side.standing_count, 1))
    # If nobody came out of cover or into range, the battle would never be fought.
    lead, margin = share_lost(battle, 1 - s) - share_lost(battle, s), battle.setting.draw_margin
    side.caution = side.style.caution * (side.style.behind if lead < -margin else 1.0)
    if battle.quiet > 2 * side.style.patience and lead <= margin:
        side.caution = 0.0
    battle.quiet += 1
    battle.interrupts |= battle.watchers


@inlined
def _put_out_pools(battle: Battle) -> None:
    kept = 0
    for n in range(battle.pool_count):
        if battle.pools[n].until > battle.clock:
            battle.pools[kept] = battle.pools[n]
            kept += 1
    battle.pool_count = kept


@routine
def _note_places(battle: Battle) -> None:
    for i in range(battle.table.base_count if battle.logging else 0):
        me = battle.models[i]
        note(battle, What.STANDS, i, NOBODY, me.stance, me.life, me.riding)
