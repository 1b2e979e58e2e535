"""What losses and Terror set off: tests, flight, straying animals, and swarms that close up."""

from analyzer.compiled import inlined, routine
from analyzer.games.blades.battle.log import Exit, Gait, Test, What, credit, note
from analyzer.games.blades.battle.rules.ground import near, stride, take_test
from analyzer.games.blades.battle.rules.hazards import SHUN_ALL, plot
from analyzer.games.blades.battle.rules.movement import travel
from analyzer.games.blades.battle.rules.referee import has, is_bound, stat
from analyzer.games.blades.battle.rules.special_rules import go_mad, ignores, is_slain_for_cowardice
from analyzer.games.blades.battle.rules.swarms import fill_gap
from analyzer.games.blades.battle.rules.wounds import is_fighting, remove
from analyzer.games.blades.battle.state import Battle
from analyzer.games.blades.data.vocabulary import NOBODY, Shock, Stat

_SHOCKS = len(Shock)


@inlined
def is_over(battle: Battle) -> bool:
    return battle.sides[0].alive == 0 or battle.sides[1].alive == 0


@routine
def settle(battle: Battle) -> None:
    """One flight may set off more tests, so go round until none is owed. The victims go first."""
    while battle.unsettled and not is_over(battle):
        battle.unsettled = False
        for s in (1 - battle.acting, battle.acting):
            side = battle.sides[s]
            for i in range(side.first, side.last):
                me = battle.models[i]
                if is_over(battle):
                    return
                if side.kept and side.keepers == 0 and is_fighting(battle, i):
                    credit(battle, i, Stat.ANIMAL)
                    remove(battle, i, Exit.STRAYS)
                for shock in range(_SHOCKS if me.shocks else 0):
                    if me.shocks >> shock & 1:
                        me.shocks &= ~(1 << shock)
                        check_morale(battle, i, shock)
                if me.left_a_gap:
                    me.left_a_gap = False
                    fill_gap(battle, i)


@routine
def check_morale(battle: Battle, i: int, shock: int) -> None:
    me, referee = battle.models[i], battle.referee
    if ignores(me, shock):
        credit(battle, i, Stat.IGNORES_GORE)
        return
    note(battle, What.SHOCKED, i, i, shock, 0)
    credit(battle, i, Stat.MORALE)
    dice = referee.morale_dice
    failures = dice - take_test(battle, i, Test.MORALE, stat(me, Stat.MORALE), dice)
    if failures == 0:
        return
    tyrant = _evil_leader_near(battle, i)
    if is_slain_for_cowardice(referee, failures, tyrant != NOBODY):
        credit(battle, tyrant, Stat.EVIL)
        remove(battle, i, Exit.EXECUTED)
    elif failures == dice:
        remove(battle, i, Exit.ROUTED)
    else:
        if shock == Shock.TERROR and referee.mad_again and has(me, Stat.INSANE):
            roll_insanity(battle, i)
        for _ in range(failures):
            if is_fighting(battle, i) and not is_bound(me):
                _flee(battle, i)


@routine
def roll_insanity(battle: Battle, i: int) -> None:
    me = battle.models[i]
    go_mad(battle.referee, me)
    credit(battle, i, Stat.INSANE)
    note(battle, What.INSANITY_DIE, i, i, battle.referee.faces, me.madness)


@inlined
def _evil_leader_near(battle: Battle, i: int) -> int:
    side = battle.sides[battle.models[i].side]
    for n in range(side.leader_count):
        k = side.leaders[n]
        if k != i and has(battle.models[k], Stat.EVIL):
            if near(battle.table, i, k, battle.referee.wrath_range):
                return k
    return NOBODY


@routine
def _flee(battle: Battle, i: int) -> None:
    """One move toward the edge. A fallen model spends it on getting up."""
    me = battle.models[i]
    battle.stirred = True
    if me.fallen:
        me.fallen = False
        note(battle, What.MOVES, i, i, Gait.FLEES.value, NOBODY)
        return
    x, y = way_out(battle, i)
    route = plot(battle, i, x, y, 0.0, stride(battle.referee, me), SHUN_ALL)
    leaves = route.arrived
    if travel(battle, i, route, Gait.FLEES) and leaves:
        remove(battle, i, Exit.OFF_THE_EDGE)


@routine
def way_out(battle: Battle, i: int) -> tuple[float, float]:
    """The spot at the table's edge that it would flee to."""
    me, table = battle.models[i], battle.table
    x, y = table.x[i], table.y[i]
    edge_x = me.radius if x < table.width / 2 else table.width - me.radius
    at_home = y < table.depth / 2
    if battle.referee.flees_to_own_edge:
        at_home = me.side == 0
    edge_y = me.radius if at_home else table.depth - me.radius
    if abs(edge_x - x) < abs(edge_y - y) and not battle.referee.flees_to_own_edge:
        x = edge_x
    else:
        y = edge_y
    return x, y
