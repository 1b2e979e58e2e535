"""Throwing grenades, their fuses, and what a blast does."""

from analyzer.compiled import routine
from analyzer.games.chain_reaction.battle.log import Deed, What, note, note_at, note_deed
from analyzer.games.chain_reaction.battle.rules import rolls
from analyzer.games.chain_reaction.battle.rules.ground import (
    is_confined,
    is_rolled,
    lob,
    turn_to,
    walled_off,
)
from analyzer.games.chain_reaction.battle.rules.targeting import is_caught
from analyzer.games.chain_reaction.battle.rules.wounds import suffer, wound
from analyzer.games.chain_reaction.battle.state import Battle, is_free_to_act
from analyzer.games.chain_reaction.data.vocabulary import Fuse, Harm, Landing, Use
from analyzer.games.chain_reaction.tactics.worth import OWN_LOSS, blast_toll
from analyzer.table.geometry import heading


@routine
def explode(battle: Battle, i: int, w: int, x: float, y: float, in_hand: bool) -> None:
    weapon, referee = battle.weapons[w], battle.referee
    confined = is_confined(battle, weapon, x, y)
    battle.uses[Use.CONFINED_BLAST.value] += confined
    note_at(battle, What.BURSTS, i, i, w, int(confined), x, y)
    for j in range(battle.table.base_count):
        victim = battle.figures[j]
        if not is_caught(battle, weapon, i, x, y, j):
            continue
        if in_hand and rolls.ducks(referee, victim.rep):
            victim.prone = True
            note_deed(battle, j, Deed.DODGES, j)
        elif weapon.flash:
            harm = rolls.flash(referee, victim.rep, victim.dazzled)
            note(battle, What.FLASHED, j, j, harm, 0)
            victim.beyond_help |= harm >= Harm.OUT
            suffer(battle, j, harm)
        else:
            wound(battle, j, w)


@routine
def throw(battle: Battle) -> None:
    """Make the throw that is planned in `battle.toss`."""
    toss, table = battle.toss, battle.table
    i, x, y = toss.owner, toss.x, toss.y
    me, rolled = battle.figures[i], is_rolled(battle, i, x, y)
    me.left[toss.arm] -= 1
    me.readied = False
    turn_to(battle, i, x, y)
    battle.uses[(Use.FLASHBANG if battle.weapons[toss.weapon].flash else Use.GRENADE).value] += 1
    battle.uses[Use.ROLLED_GRENADE.value] += rolled
    note_at(battle, What.THROWS, i, i, toss.weapon, toss.fuse, x, y)
    landing, inches = rolls.throw(battle.referee, me.rep, rolled)
    dx, dy, far = heading(x - table.x[i], y - table.y[i])
    if landing == Landing.IN_HAND:
        x, y = table.x[i], table.y[i]
    elif landing == Landing.SHORT:
        x, y = lob(battle, x, y, -dx, -dy, min(inches, far))
    elif landing == Landing.LONG:
        x, y = lob(battle, x, y, dx, dy, float(inches))
    elif landing != Landing.ON_TARGET:
        left = 1 if landing == Landing.LEFT else -1
        x, y = lob(battle, x, y, -dy * left, dx * left, float(inches))
    note_at(battle, What.LANDS, i, i, landing, inches, x, y)
    if toss.fuse == Fuse.NONE or landing == Landing.IN_HAND:
        explode(battle, i, toss.weapon, x, y, landing == Landing.IN_HAND)
        return
    battle.uses[Use.TIMER.value] += toss.fuse == Fuse.TIMER
    battle.uses[Use.REMOTE_DETONATOR.value] += toss.fuse == Fuse.REMOTE
    battle.uses[Use.ONE_ACTIVATION_DELAY.value] += toss.fuse == Fuse.ACTIVATION
    toss.x, toss.y = x, y
    battle.charges[battle.charge_count] = toss
    battle.charge_count += 1


@routine
def _set_off(battle: Battle, n: int) -> None:
    """The last charge takes its place, so go through them backward."""
    charge = battle.charges[n]
    explode(battle, charge.owner, charge.weapon, charge.x, charge.y, False)
    battle.charge_count -= 1
    battle.charges[n] = battle.charges[battle.charge_count]


@routine
def burn_fuses(battle: Battle, side: int) -> None:
    """At the start of a side's segment, whether or not any of it can act."""
    for n in range(battle.charge_count - 1, -1, -1):
        charge = battle.charges[n]
        own = battle.figures[charge.owner].side == side
        charge.turns -= own and charge.fuse == Fuse.TIMER
        if charge.turns == 0 or (charge.fuse == Fuse.ACTIVATION and not own):
            _set_off(battle, n)


@routine
def watch_remotes(battle: Battle) -> None:
    """A holder may fire at any time if it sees the charge, and else only while it acts."""
    table = battle.table
    for n in range(battle.charge_count - 1, -1, -1):
        charge = battle.charges[n]
        i, x, y = charge.owner, charge.x, charge.y
        holder = battle.figures[i]
        if charge.fuse != Fuse.REMOTE or not is_free_to_act(holder):
            continue
        if battle.acting != i and walled_off(battle, table.x[i], table.y[i], x, y):
            continue
        foes, friends, own = blast_toll(battle, i, battle.weapons[charge.weapon], x, y)
        if own == 0 and foes > OWN_LOSS * friends:
            note_deed(battle, i, Deed.DETONATES, i)
            _set_off(battle, n)
