"""Throwing grenades, their fuses, and what a blast does."""

from analyzer.compiled import inlined, routine
from analyzer.games.chain_reaction.battle.log import (
    Action,
    What,
    log_action,
    log_event,
    log_event_at,
)
from analyzer.games.chain_reaction.battle.rules import rolls
from analyzer.games.chain_reaction.battle.rules.estimates import FRIENDLY_LOSS_WEIGHT, blast_losses
from analyzer.games.chain_reaction.battle.rules.ground import (
    end_of_line,
    is_confined,
    is_rolled,
    turn_to,
    walled_off,
)
from analyzer.games.chain_reaction.battle.rules.morale import take_man_down_tests
from analyzer.games.chain_reaction.battle.rules.targeting import is_caught
from analyzer.games.chain_reaction.battle.rules.wounds import apply_harm, wound
from analyzer.games.chain_reaction.battle.state import Battle, count_ability, is_free_to_act
from analyzer.games.chain_reaction.data.vocabulary import Ability, Fuse, Harm, Landing
from analyzer.skirmish.accounts import count_action, count_reaction, count_use
from analyzer.table.geometry import heading


@routine
def explode(battle: Battle, i: int, weapon_id: int, x: float, y: float, in_hand: bool) -> None:
    """Set off figure i's weapon at a point. If it is `in_hand`, its victims may dodge."""
    weapon, rules = battle.weapons[weapon_id], battle.rule_tables
    confined = is_confined(battle, weapon, x, y)
    if confined:
        count_ability(battle, i, Ability.CONFINED_BLAST)
    log_event_at(battle, What.BURSTS, i, i, weapon_id, int(confined), x, y)
    for j in range(battle.table.base_count):
        victim = battle.figures[j]
        if not is_caught(battle, weapon, i, x, y, j):
            continue
        if in_hand and rolls.dodges(rules, victim.rep):
            victim.prone = True
            log_action(battle, j, Action.DODGES, j)
        elif weapon.flash:
            harm = rolls.flash(rules, victim.rep, victim.dazzled)
            log_event(battle, What.FLASHED, j, i, harm, 0)
            if harm >= Harm.OUT:
                victim.beyond_help = True
            apply_harm(battle, i, j, harm)
        else:
            wound(battle, i, j, weapon_id)


@routine
def throw_grenade(battle: Battle) -> None:
    """Make `battle.planned_throw`. The grenade bursts where it lands, or waits there."""
    grenade = battle.planned_throw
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

    landing, inches = rolls.throw(battle.rule_tables, me.rep, rolled)
    x, y = _landing_point(battle, i, x, y, landing, inches)
    log_event_at(battle, What.LANDS, i, i, landing, inches, x, y)
    if grenade.fuse == Fuse.NONE or landing == Landing.IN_HAND:
        explode(battle, i, grenade.weapon, x, y, landing == Landing.IN_HAND)
        take_man_down_tests(battle)
    else:
        _leave_waiting(battle, x, y)


@inlined
def _landing_point(
    battle: Battle, i: int, x: float, y: float, landing: int, inches: int
) -> tuple[float, float]:
    """Where figure i's throw at (x, y) ends, given its `Landing` and the inches of scatter."""
    table = battle.table
    dx, dy, distance = heading(x - table.x[i], y - table.y[i])
    if landing == Landing.IN_HAND:
        return table.x[i], table.y[i]
    if landing == Landing.SHORT:
        return end_of_line(battle, x, y, -dx, -dy, min(inches, distance))
    if landing == Landing.LONG:
        return end_of_line(battle, x, y, dx, dy, float(inches))
    if landing == Landing.LEFT:
        return end_of_line(battle, x, y, -dy, dx, float(inches))
    if landing == Landing.RIGHT:
        return end_of_line(battle, x, y, dy, -dx, float(inches))
    return x, y


@inlined
def _leave_waiting(battle: Battle, x: float, y: float) -> None:
    """Add `battle.planned_throw`, which has a fuse, to the waiting grenades at a point."""
    grenade = battle.planned_throw
    if grenade.fuse == Fuse.TIMER:
        count_ability(battle, grenade.owner, Ability.TIMER)
    elif grenade.fuse == Fuse.REMOTE:
        count_ability(battle, grenade.owner, Ability.REMOTE_DETONATOR)
    else:
        count_ability(battle, grenade.owner, Ability.ONE_ACTIVATION_DELAY)
    grenade.x, grenade.y = x, y
    battle.grenades[battle.grenade_count] = grenade
    battle.grenade_count += 1


@routine
def _set_off(battle: Battle, n: int) -> None:
    """Explode the n-th waiting grenade, and take it off the list.

    The last grenade takes its place, so callers go through the list backward.
    """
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
        losses = blast_losses(battle, i, battle.weapons[grenade.weapon], x, y)
        if losses.attacker == 0 and losses.foes > FRIENDLY_LOSS_WEIGHT * losses.friends:
            if battle.acting == i:
                count_action(battle.accounts, i)
            log_action(battle, i, Action.DETONATES, i)
            _set_off(battle, n)
