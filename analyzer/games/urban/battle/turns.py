"""The battle loop. It can stop before a model acts, and go on from there."""

from analyzer.compiled import inlined, routine
from analyzer.dice.stream import branch
from analyzer.games.urban.battle.activation import activate, interrupt
from analyzer.games.urban.battle.log import What, note
from analyzer.games.urban.battle.rules.attacks import burn
from analyzer.games.urban.battle.rules.orders import begin_turn
from analyzer.games.urban.battle.rules.wounds import share_lost
from analyzer.games.urban.battle.state import NOBODY, Battle, Life


@inlined
def is_over(battle: Battle) -> bool:
    return battle.sides[0].alive == 0 or battle.sides[1].alive == 0


@routine
def winner_of(battle: Battle) -> int:
    """The side that wins if the battle ends now, or NOBODY."""
    if is_over(battle):
        return 0 if battle.sides[0].alive > 0 else 1 if battle.sides[1].alive > 0 else NOBODY
    lead = share_lost(battle, 1) - share_lost(battle, 0)
    return NOBODY if abs(lead) <= battle.setting.draw_margin + 1e-9 else int(lead < 0)


@routine
def play_on(battle: Battle) -> bool:
    """Play to the end, or stop and return True when the next model to act is to look ahead."""
    while not take_turn(battle):
        note_places(battle)
        if is_over(battle) or battle.clock == 2 * battle.setting.turns - 1:
            return False
        battle.clock, battle.acting = battle.clock + 1, 1 - battle.acting
        battle.turn = battle.clock // 2 + 1
    return True


@routine
def take_turn(battle: Battle) -> bool:
    """The rest of the acting side's turn. Returns whether it stopped for a model to look ahead."""
    side = battle.sides[battle.acting]
    count = side.last - side.first
    if battle.step == NOBODY:
        _open_turn(battle)
    # A rider acts once its carrier has, so a side with carriers is gone through twice.
    for step in range(max(battle.step, 0), 2 * count if side.carriers else count):
        riders_too = step >= count
        i = side.order[step - count if riders_too else step]
        me = battle.models[i]
        if me.life == Life.DEAD or me.acted or (me.riding != NOBODY and not riders_too):
            continue
        if is_over(battle):
            break
        if side.style.rollouts > 0 and step != battle.step:
            battle.step = step
            return True
        _seed(battle, i - side.first)
        activate(battle, i)
        if battle.interrupts:
            interrupt(battle)
    _close_turn(battle)
    return False


@inlined
def _open_turn(battle: Battle) -> None:
    side = battle.sides[battle.acting]
    note(battle, What.TURN, side.first, NOBODY, battle.turn, battle.acting, 0)
    _take_stock(battle)
    _seed(battle, -1)
    for i in range(side.first, side.last):
        if battle.models[i].life == Life.FIGHTING:
            begin_turn(battle, i)


@inlined
def _close_turn(battle: Battle) -> None:
    side = battle.sides[battle.acting]
    _seed(battle, -2)
    for i in range(side.first, side.last if battle.pool_count > 0 and not is_over(battle) else 0):
        burn(battle, i)
    _put_out_pools(battle)
    battle.step = NOBODY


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
    if side.quiet > side.style.patience and lead <= margin:
        side.caution = 0.0
    side.quiet += 1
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
def note_places(battle: Battle) -> None:
    for i in range(battle.table.base_count if battle.logging else 0):
        me = battle.models[i]
        note(battle, What.STANDS, i, NOBODY, me.stance, me.life, me.riding)
