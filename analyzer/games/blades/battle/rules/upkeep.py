"""What the rules do by themselves: as a battle starts, as a turn starts, and on activation."""

from analyzer.compiled import inlined, routine
from analyzer.dice.stream import between, branch
from analyzer.games.blades.battle.log import Exit, Test, What, credit, note, write
from analyzer.games.blades.battle.rules.ground import count_contacts, is_lurking
from analyzer.games.blades.battle.rules.morale import roll_insanity
from analyzer.games.blades.battle.rules.referee import has, stat
from analyzer.games.blades.battle.rules.rolls import quality_roll
from analyzer.games.blades.battle.rules.special_rules import (
    may_mutate,
    mutate,
    mutates,
    pick_phobia,
)
from analyzer.games.blades.battle.rules.wounds import remove
from analyzer.games.blades.battle.state import Battle, Life
from analyzer.games.blades.data.vocabulary import NOBODY, Stat
from analyzer.table.geometry import MOST_BASES, is_free

_TRIES = 50


@inlined
def give_dice(battle: Battle, i: int, rising: bool) -> None:
    """Each model's turn has dice of its own, whatever was rolled before it."""
    side = battle.models[i].side
    label = 4 * (i - battle.sides[side].first) + 2 * side + rising
    battle.referee.stream.state = branch(battle.seed, 2 * MOST_BASES * (battle.clock + 2) + label)


@routine
def roll_flaws(battle: Battle, i: int) -> None:
    me = battle.models[i]
    give_dice(battle, i, False)
    if has(me, Stat.PHOBIA):
        pick_phobia(battle.referee, me)
        note(battle, What.PHOBIA_DIE, i, i, battle.referee.faces, 0)
    if has(me, Stat.INSANE):
        roll_insanity(battle, i)


@routine
def begin_turn(battle: Battle) -> None:
    side, enemy, shoots = battle.sides[battle.acting], battle.sides[1 - battle.acting], False
    for i in range(side.first, side.last):
        me = battle.models[i]
        me.acted = me.attacked = me.mutating = False
        me.head = NOBODY
        if me.life == Life.SLEEPING:
            _try_to_rise(battle, i)
        if me.life == Life.FIGHTING and not has(me, Stat.IGNORES_STEALTH):
            shoots |= has(me, Stat.SHOOTS) or has(me, Stat.CASTS)
    for j in range(enemy.first, enemy.last if shoots else 0):
        if battle.models[j].life == Life.FIGHTING and is_lurking(battle, j):
            credit(battle, j, Stat.STEALTH)


@routine
def _try_to_rise(battle: Battle, i: int) -> None:
    me, referee, table = battle.models[i], battle.referee, battle.table
    side = battle.sides[me.side]
    give_dice(battle, i, True)
    successes = quality_roll(referee, me.natural, referee.rising_dice)
    if battle.logging:
        why = Test.RISING.value
        write(battle, What.QUALITY_ROLL, i, i, why, referee.faces, me.natural, 0, 0, successes)
    for attempt in range(_TRIES if successes >= referee.rising_successes else 0):
        x = between(referee.stream, me.radius, table.width - me.radius)
        y = max(side.front * (1 - attempt / _TRIES) - me.radius, me.radius)
        y = y if me.side == 0 else table.depth - y
        if is_free(table, i, x, y, False):
            table.x[i], table.y[i], table.solid[i] = x, y, True
            me.life, me.stats[Stat.QUALITY.value] = Life.FIGHTING, me.natural
            me.fallen = me.transfixed = False
            side.alive += 1
            side.keepers += not has(me, Stat.ANIMAL)
            battle.unsettled = True  # an animal may find its keepers gone
            count_contacts(battle, i, 1)
            credit(battle, i, Stat.IMMORTAL)
            note(battle, What.RETURNS, i, i, 0, 0)
            return


@routine
def grant_actions(battle: Battle, i: int, successes: int) -> None:
    """Its successes are its actions, unless they make it mutate."""
    me, referee = battle.models[i], battle.referee
    me.actions = successes
    if not may_mutate(referee, me, successes):
        return
    me.mutating = mutates(referee)
    note(battle, What.MUTATION_DIE, i, i, referee.faces, 0)
    if me.mutating:
        credit(battle, i, Stat.MUTATES)
        me.actions = 0
        face, which = mutate(referee, me)
        if battle.logging:
            write(battle, What.MUTATES, i, i, referee.faces, face, which, me.stats[which], 0, 0)
        if stat(me, Stat.QUALITY) >= referee.dies_at:
            remove(battle, i, Exit.WASTED)
