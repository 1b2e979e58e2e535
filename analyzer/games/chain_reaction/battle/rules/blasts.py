"""Throwing grenades, their fuses, and what a blast does."""

from analyzer.compiled import routine
from analyzer.games.chain_reaction.battle.log import (
    Action,
    What,
    log_action,
    log_event,
    log_event_at,
)
from analyzer.games.chain_reaction.battle.rules import rolls
from analyzer.games.chain_reaction.battle.rules.ground import (
    end_of_line,
    is_confined,
    is_rolled,
    turn_to,
    walled_off,
)
from analyzer.games.chain_reaction.battle.rules.nerve import take_man_down_tests
from analyzer.games.chain_reaction.battle.rules.targeting import is_caught
from analyzer.games.chain_reaction.battle.rules.wounds import apply_harm, wound
from analyzer.games.chain_reaction.battle.state import Battle, count_ability, is_free_to_act
from analyzer.games.chain_reaction.data.vocabulary import Ability, Fuse, Harm, Landing
from analyzer.games.chain_reaction.tactics.worth import OWN_LOSS, blast_losses
from analyzer.skirmish.accounts import count_action, count_reaction, count_use
from analyzer.table.geometry import heading


@routine
def explode(battle: Battle, i: int, w: int, x: float, y: float, in_hand: bool) -> None:
    """Figure i's weapon w bursts at a point. Its victims may duck only if it is `in_hand`."""
    weapon, referee = battle.weapons[w], battle.referee
    confined = is_confined(battle, weapon, x, y)
    if confined:
        count_ability(battle, i, Ability.CONFINED_BLAST)
    log_event_at(battle, What.BURSTS, i, i, w, int(confined), x, y)
    for j in range(battle.table.base_count):
        victim = battle.figures[j]
        if not is_caught(battle, weapon, i, x, y, j):
            continue
        if in_hand and rolls.ducks(referee, victim.rep):
            victim.prone = True
            log_action(battle, j, Action.DODGES, j)
        elif weapon.flash:
            harm = rolls.flash(referee, victim.rep, victim.dazzled)
            log_event(battle, What.FLASHED, j, i, harm, 0)
            if harm >= Harm.OUT:
                victim.beyond_help = True
            apply_harm(battle, i, j, harm)
        else:
            wound(battle, i, j, w)


@routine
def throw_grenade(battle: Battle) -> None:
    """Make `battle.planned_throw`. The grenade bursts where it lands, or waits there."""
    grenade, table = battle.planned_throw, battle.table
    i = grenade.owner
    me = battle.figures[i]
    x, y = grenade.x, grenade.y
    rolled = is_rolled(battle, i, x, y)
    me.uses_left[grenade.slot] -= 1
    me.grenade_ready = False
    turn_to(battle, i, x, y)
    is_flash = battle.weapons[grenade.weapon].flash
    count_use(battle.accounts, i, me.weapon_use[grenade.slot])
    count_reaction(battle.accounts, i)
    count_ability(battle, i, Ability.FLASHBANG if is_flash else Ability.GRENADE)
    if rolled:
        count_ability(battle, i, Ability.ROLLED_GRENADE)
    log_event_at(battle, What.THROWS, i, i, grenade.weapon, grenade.fuse, x, y)

    landing, inches = rolls.throw(battle.referee, me.rep, rolled)
    dx, dy, distance = heading(x - table.x[i], y - table.y[i])
    if landing == Landing.IN_HAND:
        x, y = table.x[i], table.y[i]
    elif landing == Landing.SHORT:
        x, y = end_of_line(battle, x, y, -dx, -dy, min(inches, distance))
    elif landing == Landing.LONG:
        x, y = end_of_line(battle, x, y, dx, dy, float(inches))
    elif landing == Landing.LEFT:
        x, y = end_of_line(battle, x, y, -dy, dx, float(inches))
    elif landing == Landing.RIGHT:
        x, y = end_of_line(battle, x, y, dy, -dx, float(inches))
    log_event_at(battle, What.LANDS, i, i, landing, inches, x, y)

    if grenade.fuse == Fuse.NONE or landing == Landing.IN_HAND:
        explode(battle, i, grenade.weapon, x, y, landing == Landing.IN_HAND)
        take_man_down_tests(battle)
        return
    if grenade.fuse == Fuse.TIMER:
        count_ability(battle, i, Ability.TIMER)
    elif grenade.fuse == Fuse.REMOTE:
        count_ability(battle, i, Ability.REMOTE_DETONATOR)
    else:
        count_ability(battle, i, Ability.ONE_ACTIVATION_DELAY)
    grenade.x, grenade.y = x, y
    battle.grenades[battle.grenade_count] = grenade
    battle.grenade_count += 1


@routine
def _set_off(battle: Battle, n: int) -> None:
    """The last waiting grenade takes the place of the n-th, so callers go through them backward."""
    grenade = battle.grenades[n]
    explode(battle, grenade.owner, grenade.weapon, grenade.x, grenade.y, False)
    take_man_down_tests(battle)
    battle.grenade_count -= 1
    battle.grenades[n] = battle.grenades[battle.grenade_count]


@routine
def burn_fuses(battle: Battle, side: int) -> None:
    """As a side's segment starts, its own timers count down and the enemy's delays run out."""
    for n in range(battle.grenade_count - 1, -1, -1):
        grenade = battle.grenades[n]
        is_own = battle.figures[grenade.owner].side == side
        if is_own and grenade.fuse == Fuse.TIMER:
            grenade.turns -= 1
        if grenade.turns == 0 or (grenade.fuse == Fuse.ACTIVATION and not is_own):
            _set_off(battle, n)


@routine
def check_remotes(battle: Battle) -> None:
    """Set off each remote grenade that would spare its holder and cost the enemy more than friends.

    A holder may do so at any time if it sees the grenade, and else only while it acts.
    """
    table = battle.table
    for n in range(battle.grenade_count - 1, -1, -1):
        grenade = battle.grenades[n]
        i = grenade.owner
        x, y = grenade.x, grenade.y
        if grenade.fuse != Fuse.REMOTE or not is_free_to_act(battle.figures[i]):
            continue
        if battle.acting != i and walled_off(battle, table.x[i], table.y[i], x, y):
            continue
        foes, friends, own = blast_losses(battle, i, battle.weapons[grenade.weapon], x, y)
        if own == 0 and foes > OWN_LOSS * friends:
            if battle.acting == i:
                count_action(battle.accounts, i)
            log_action(battle, i, Action.DETONATES, i)
            _set_off(battle, n)
