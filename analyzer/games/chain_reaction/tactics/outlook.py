"""What a side takes in before its segment, and a figure before it chooses."""

from analyzer.compiled import routine
from analyzer.games.chain_reaction.battle.rules.ground import inches_to, sees
from analyzer.games.chain_reaction.battle.rules.targeting import is_target
from analyzer.games.chain_reaction.battle.state import Battle, Life, lead_of
from analyzer.games.chain_reaction.data.vocabulary import Kind
from analyzer.games.chain_reaction.tactics.worth import casualty_chance, gun_threat, melee_worth
from analyzer.skirmish.records import NOBODY
from analyzer.table.geometry import FAR

_NOT_WORTH_THE_WALK = 24.0  # inches that it would rather go than face one whom it cannot hurt


@routine
def prepare_segment(battle: Battle, s: int) -> None:
    """Count each foe's targets, and decide how keen side s is to advance.

    A foe with many targets is less of a danger to each.
    """
    side, enemy = battle.sides[s], battle.sides[1 - s]
    for j in range(enemy.first, enemy.last):
        foe = battle.figures[j]
        foe.targets_in_sight = 0
        if not is_target(foe):
            continue
        for i in range(side.first, side.last):
            if is_target(battle.figures[i]) and sees(battle, j, i):
                foe.targets_in_sight += 1
    style = side.style
    if lead_of(battle, s) > battle.setting.draw_margin:
        side.advance_weight = style.advance_ahead
    else:  # if nobody came out into the open, the battle would never be fought
        side.advance_weight = style.advance + style.impatience * battle.quiet_turns


@routine
def assess_foes(battle: Battle, i: int) -> None:
    """Note what each foe could do to i, and choose whom i makes for, and how keenly."""
    me, table, planning = battle.figures[i], battle.table, battle.planning
    side, enemy = battle.sides[me.side], battle.sides[1 - me.side]
    planning.foe = NOBODY
    nearest = FAR
    for j in range(enemy.first, enemy.last):
        foe = battle.figures[j]
        if foe.life != Life.FIGHTING:
            continue
        foe.melee_threat = max(melee_worth(battle, j, i), 0.0) / me.worth
        foe.reacted_on_route = False
        _assess_grenades(battle, i, j)
        inches = inches_to(battle, i, table.x[j], table.y[j])
        if inches >= nearest:
            continue
        shot = gun_threat(battle, i, j, 0.0, battle.referee.to_hit.plain) * foe.worth
        blow = melee_worth(battle, i, j)
        if max(shot, blow) <= 0:
            inches += _NOT_WORTH_THE_WALK
        if inches < nearest:
            nearest = inches
            planning.foe = j
            planning.melee_advance_value = side.style.melee_advance * max(blow - shot, 0.0)
    planning.advance_value = side.advance_weight * me.worth


@routine
def _assess_grenades(battle: Battle, i: int, j: int) -> None:
    """Note j's worst confined blast for i. It turns corners, so being unseen is no shelter."""
    me, foe = battle.figures[i], battle.figures[j]
    foe.grenade_threat = 0.0
    for slot in range(foe.weapon_count):
        weapon = battle.weapons[foe.weapons[slot]]
        if weapon.kind == Kind.THROWN and foe.uses_left[slot] > 0 and weapon.reach > weapon.radius:
            chance = casualty_chance(battle, weapon.impact[me.armour], me)
            if chance > foe.grenade_threat:
                foe.grenade_threat = chance
                foe.grenade_range = battle.referee.move + weapon.range + weapon.radius
