"""The battle loop. It can stop before a model acts, and go on from there."""

from analyzer.compiled import inlined, routine
from analyzer.dice.stream import derive_seed
from analyzer.games.urban.battle.activation import activate, interrupt
from analyzer.games.urban.battle.log import What, log_event
from analyzer.games.urban.battle.rules.blasts import set_off_charges
from analyzer.games.urban.battle.rules.effects import resolve_deaths
from analyzer.games.urban.battle.rules.fire import burn
from analyzer.games.urban.battle.rules.lasting import tick_lasting
from analyzer.games.urban.battle.rules.orders import begin_turn
from analyzer.games.urban.battle.rules.wounds import share_lost
from analyzer.games.urban.battle.state import Battle, Life, MovementUsed
from analyzer.games.urban.tactics.caution import update_caution
from analyzer.games.urban.tactics.formation import find_main_body
from analyzer.games.urban.tactics.learned.activation import order_models
from analyzer.skirmish.learning.choosing import note_mover
from analyzer.skirmish.outcome import last_standing, winner_on_losses
from analyzer.skirmish.records import NOBODY

SEEDS_A_TICK = 512  # each clock tick has this many labels to branch seeds by
_TURN_START = -1  # the labels of the dice that are no model's
_TURN_END = -2


@inlined
def is_over(battle: Battle) -> bool:
    return battle.sides[0].alive == 0 or battle.sides[1].alive == 0


@routine
def winner_of(battle: Battle) -> int:
    """The side that wins if the battle ends now, or NOBODY."""
    if is_over(battle):
        return last_standing(battle.sides[0].alive, battle.sides[1].alive)
    lead = share_lost(battle, 1) - share_lost(battle, 0)
    return winner_on_losses(lead, battle.setting.draw_margin)


@routine
def play_on(battle: Battle) -> bool:
    """Play to the end, or stop and return True when the next model to act is to look ahead."""
    while not take_turn(battle):
        log_positions(battle)
        if is_over(battle) or battle.clock == 2 * battle.setting.turns - 1:
            return False
        battle.clock += 1
        battle.acting = 1 - battle.acting
        battle.turn = battle.clock // 2 + 1
    return True


@routine
def take_turn(battle: Battle) -> bool:
    """Play the rest of the acting side's turn. Returns whether it stopped to look ahead."""
    side = battle.sides[battle.acting]
    count = side.last - side.first
    if battle.step == NOBODY:
        _open_turn(battle)
    # A rider acts once its carrier has, so a side with carriers is gone through twice.
    steps = count
    if side.has_carriers:
        steps = 2 * count
    for step in range(max(battle.step, 0), steps):
        riders_too = step >= count
        i = side.order[step % count]
        me = battle.models[i]
        if me.life == Life.DEAD or me.acted or (me.riding != NOBODY and not riders_too):
            continue
        if is_over(battle):
            break
        if side.style.rollouts > 0 and step != battle.step:
            battle.step = step
            return True
        _reseed(battle, i - side.first)
        activate(battle, i)
        if battle.charge_count > 0:
            set_off_charges(battle, False)
        if battle.may_interrupt:
            interrupt(battle)
    _close_turn(battle)
    return False


@inlined
def _open_turn(battle: Battle) -> None:
    """Start the acting side's turn: lasting effects, fires, and `turn-start` abilities."""
    side = battle.sides[battle.acting]
    log_event(battle, What.TURN, side.first, NOBODY, battle.turn, battle.acting, 0)
    _refresh_side(battle)
    _reseed(battle, _TURN_START)
    if battle.lasting_count > 0:
        tick_lasting(battle)
        resolve_deaths(battle)
    for i in range(side.first, side.last):
        if battle.models[i].life == Life.FIGHTING:
            begin_turn(battle, i)
    note_mover(battle.mind, battle.acting)
    if side.style.policy.is_on:
        order_models(battle)


@inlined
def _close_turn(battle: Battle) -> None:
    """Set off the charges that are due, burn those in a fire, and put out spent fires."""
    side = battle.sides[battle.acting]
    _reseed(battle, _TURN_END)
    if battle.charge_count > 0 and not is_over(battle):
        set_off_charges(battle, True)
    if battle.fire_count > 0 and not is_over(battle):
        for i in range(side.first, side.last):
            burn(battle, i)
    _put_out_fires(battle)
    battle.step = NOBODY


@inlined
def _reseed(battle: Battle, label: int) -> None:
    """Reseed the dice, so that what a model rolls does not depend on what was rolled before.

    `label` is the model's place in its side, or `_TURN_START` or `_TURN_END`.
    """
    battle.stream.state = derive_seed(battle.seed, SEEDS_A_TICK * (battle.clock + 1) + label)


@routine
def _refresh_side(battle: Battle) -> None:
    """Clear what the acting side's models did last turn, and set its caution for this one."""
    s = battle.acting
    side = battle.sides[s]
    enemy = battle.sides[1 - s]
    for i in range(side.first, side.last):
        me = battle.models[i]
        me.acted = me.exposed = me.burned = me.acts_alone = False
        me.movement_used = MovementUsed.NONE
        me.support_task = NOBODY
    # A foe is expected to attack as well as last turn, and at any one model only by chance.
    for j in range(enemy.first, enemy.last):
        foe = battle.models[j]
        foe.other_target_value = foe.last_attack_value * (1 - 1 / max(side.standing_count, 1))
    update_caution(battle, s)
    find_main_body(battle, s)
    if battle.has_out_of_turn_attacks:
        battle.may_interrupt = True


@inlined
def _put_out_fires(battle: Battle) -> None:
    kept = 0
    for n in range(battle.fire_count):
        if battle.fires[n].until > battle.clock:
            battle.fires[kept] = battle.fires[n]
            kept += 1
    battle.fire_count = kept


@routine
def log_positions(battle: Battle) -> None:
    """Log where every model stands, which ends a frame of the replay."""
    if not battle.log.is_on:
        return
    for i in range(battle.table.base_count):
        me = battle.models[i]
        log_event(battle, What.STANDS, i, NOBODY, me.stance, me.life, me.riding)
