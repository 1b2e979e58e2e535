"""Blows, shots and spells."""

from analyzer.compiled import inlined, routine
from analyzer.dice.stream import below
from analyzer.games.blades.battle.log import Test, What, credit, note, note_scores
from analyzer.games.blades.battle.rules.ground import (
    COVERED,
    HIDDEN,
    OUT_OF_RANGE,
    band_of,
    is_lurking,
    take_test,
    touching,
    view,
    weapon_range,
)
from analyzer.games.blades.battle.rules.referee import Model, Referee, has, stat
from analyzer.games.blades.battle.rules.rolls import melee_roll, shot_roll
from analyzer.games.blades.battle.rules.special_rules import hits_friend
from analyzer.games.blades.battle.rules.wounds import suffer, try_poison
from analyzer.games.blades.battle.state import Act, Battle
from analyzer.games.blades.data.vocabulary import NOBODY, Crowd, Result, Stat
from analyzer.table.geometry import gap, toward


@routine
def strike(battle: Battle, i: int, j: int, power_blow: bool) -> None:
    referee = battle.referee
    result = melee_roll(referee, battle.models[i], battle.models[j], power_blow)
    note_scores(battle, i, j)
    for fighter, score in ((i, referee.attack), (j, referee.defence)):
        credit(battle, fighter, Stat.MELEE)
        model = battle.models[fighter]
        model.stats[Stat.MELEE.value] -= model.might
        model.might = 0
        if score.size != 0:
            credit(battle, fighter, Stat.SIZE)
    winner, loser = (i, j) if referee.attack.total >= referee.defence.total else (j, i)
    if abs(result) == Result.GRUESOME:
        credit(battle, winner, Stat.SAVAGE)
    dx, dy, _ = toward(battle.table, winner, loser)
    suffer(battle, loser, abs(result), dx, dy)
    if result != Result.NONE:
        try_poison(battle, winner, loser)


@inlined
def reach_of(referee: Referee, me: Model, act: int, actions: int) -> float:
    """One range of a ranged attack."""
    if act == Act.SHOOT:
        return weapon_range(referee, me)
    if act == Act.BREATHE:
        return referee.breath_range
    return referee.spell_ranges[actions - 1]


@inlined
def bands_of(referee: Referee, act: int) -> int:
    """How many times its range it carries."""
    if act == Act.TRANSFIX:
        return referee.transfix_ranges
    return 1 if act == Act.BREATHE else OUT_OF_RANGE


@inlined
def combat_of(me: Model, act: int, actions: int) -> int:
    if act == Act.SHOOT:
        return stat(me, Stat.COMBAT)
    return stat(me, Stat.BREATH) if act == Act.BREATHE else actions


@inlined
def may_pick(referee: Referee, me: Model, foe: Model, act: int) -> bool:
    """Whether a melee that the foe is in allows the attack."""
    if foe.foes == 0:
        return True
    return referee.transfix_into_melee if act == Act.TRANSFIX else has(me, Stat.EVIL)


@routine
def may_fire(battle: Battle, i: int, j: int, act: int, actions: int) -> bool:
    me, referee = battle.models[i], battle.referee
    band = band_of(gap(battle.table, i, j), reach_of(referee, me, act, actions))
    if me.foes > 0 or band >= bands_of(referee, act):
        return False
    return may_pick(referee, me, battle.models[j], act) and view(battle, i, j) != HIDDEN


@routine
def crowd_round(battle: Battle, j: int) -> tuple[int, int]:
    """The `Crowd` of the target's melee, as the shooter sees it, and one of its friends there."""
    table, foe = battle.table, battle.models[j]
    ours = battle.sides[1 - foe.side]
    enemies, size, friend = 1, stat(foe, Stat.SIZE), NOBODY
    for k in range(ours.first, ours.last):
        if touching(table, j, k):
            mate = battle.models[k]
            size = stat(mate, Stat.SIZE) if friend == NOBODY else max(size, stat(mate, Stat.SIZE))
            enemies, friend = max(enemies, mate.foes), k
    more = int(foe.foes > enemies) - int(foe.foes < enemies)
    bigger = int(size > stat(foe, Stat.SIZE)) - int(size < stat(foe, Stat.SIZE))
    if more + bigger == 0:
        return Crowd.EVEN.value, friend
    return Crowd.FRIENDS.value if more + bigger > 0 else Crowd.ENEMIES.value, friend


@routine
def _victim(battle: Battle, i: int, j: int) -> int:
    """Whom an Evil model's shot into a melee is resolved against."""
    referee, ours = battle.referee, battle.sides[battle.models[i].side]
    credit(battle, i, Stat.EVIL)
    crowd, victim = crowd_round(battle, j)[0], j
    if hits_friend(referee, crowd):
        lot = below(referee.stream, battle.models[j].foes)
        for k in range(ours.first, ours.last):
            if touching(battle.table, j, k):
                victim = k if lot == 0 else victim
                lot -= 1
    note(battle, What.STRAY_DIE, i, victim, referee.faces, referee.friend_hit_up_to[crowd])
    return victim


@routine
def fire(battle: Battle, i: int, j: int, act: int, actions: int) -> None:
    """A shot, a spell of either kind, or fire breath."""
    me, referee = battle.models[i], battle.referee
    if is_lurking(battle, j):
        credit(battle, i, Stat.IGNORES_STEALTH)
    if act == Act.TRANSFIX:
        credit(battle, i, Stat.CASTS)
        if take_test(battle, j, Test.TRANSFIX, 0, actions) < actions:
            battle.models[j].transfixed = battle.stirred = True
            note(battle, What.TRANSFIXED, j, j, 0, 0)
        return
    band = band_of(gap(battle.table, i, j), reach_of(referee, me, act, actions))
    covered, combat = view(battle, i, j) == COVERED, combat_of(me, act, actions)
    victim = _victim(battle, i, j) if battle.models[j].foes > 0 else j
    aimed = act == Act.SHOOT and actions > 1
    result = shot_roll(referee, combat, battle.models[victim], band, covered, aimed)
    note_scores(battle, i, victim)
    credit(battle, victim, Stat.EXPOSURE)
    credit(battle, victim, Stat.COMBAT)
    if act == Act.BREATHE:
        credit(battle, i, Stat.BREATH)
        me.stats[Stat.BREATH.value], me.mouth = 0, NOBODY
    else:
        credit(battle, i, Stat.SHOOTS if act == Act.SHOOT else Stat.CASTS)
    if referee.attack.total > referee.defence.total:
        dx, dy, _ = toward(battle.table, i, victim)
        suffer(battle, victim, result, dx, dy)
    else:
        note(battle, What.SUFFERS, victim, victim, result, 0)
    if result != Result.NONE and act == Act.SHOOT:
        try_poison(battle, i, victim)
