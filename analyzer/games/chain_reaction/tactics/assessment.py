"""Assessing the enemy: once before a side's segment, and again before each figure chooses."""

from analyzer.compiled import inlined, routine
from analyzer.games.chain_reaction.battle.planning import MOST_FOES
from analyzer.games.chain_reaction.battle.rules.estimates import casualty_chance, gun_threat
from analyzer.games.chain_reaction.battle.rules.ground import inches_to, sees
from analyzer.games.chain_reaction.battle.rules.targeting import is_target
from analyzer.games.chain_reaction.battle.state import Battle, Life, lead_of
from analyzer.games.chain_reaction.data.vocabulary import Kind
from analyzer.games.chain_reaction.tactics.worth import charge_worth, melee_worth
from analyzer.table.geometry import FAR

_INVULNERABLE_PENALTY = 24.0  # a foe that the figure cannot hurt counts as so many inches farther
_UNSEEN_PENALTY = 8.0  # and so does a foe that does not see the figure
_ENOUGH_TARGETS = 16  # a foe's targets are counted no further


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
                if foe.targets_in_sight == _ENOUGH_TARGETS:
                    break
    style = side.style
    if lead_of(battle, s) > battle.setting.draw_margin:
        side.advance_weight = style.advance_ahead
    else:  # if nobody came out into the open, the battle would never be fought
        side.advance_weight = style.advance + style.impatience * battle.quiet_turns


@routine
def assess_foes(battle: Battle, i: int) -> None:
    """Note what the nearest foes could do to figure i, and choose the foe to move toward."""
    me, table, planning = battle.figures[i], battle.table, battle.planning
    _list_foes(battle, i)
    nearest = FAR
    for n in range(planning.foe_count):
        j = planning.foes[n]
        foe = battle.figures[j]
        dares = battle.chances.charges[foe.rep]
        foe.melee_threat = dares * max(charge_worth(battle, j, i), 0.0) / me.worth
        foe.reacted_on_route = False
        _assess_grenades(battle, i, j)
        inches = inches_to(battle, i, table.x[j], table.y[j])
        if inches < nearest:
            best_attack = max(_plain_shot(battle, i, j, 0.0), melee_worth(battle, i, j))
            if best_attack <= 0:
                inches += _INVULNERABLE_PENALTY
        if inches < nearest or n == 0:
            nearest = inches
            planning.foe = j
    planning.advance_value = battle.sides[me.side].advance_weight * me.worth
    _weigh_closing_in(battle, i, planning.foe)


@routine
def _list_foes(battle: Battle, i: int) -> None:
    """Fill in `planning.foes` with the MOST_FOES nearest to figure i, favouring any that see it."""
    table, planning = battle.table, battle.planning
    enemy = battle.sides[1 - battle.figures[i].side]
    planning.foe_count = 0
    farthest = 0  # the place in the list of the most remote foe, once the list is full
    for j in range(enemy.first, enemy.last):
        foe = battle.figures[j]
        if foe.life != Life.FIGHTING:
            continue
        remoteness = inches_to(battle, i, table.x[j], table.y[j])
        if not foe.saw_actor:
            remoteness += _UNSEEN_PENALTY
        if planning.foe_count < MOST_FOES:
            n = planning.foe_count
            planning.foe_count += 1
        elif remoteness < planning.remoteness[farthest]:
            n = farthest
        else:
            continue
        planning.foes[n] = j
        planning.remoteness[n] = remoteness
        if planning.foe_count == MOST_FOES:
            for k in range(MOST_FOES):
                if planning.remoteness[k] > planning.remoteness[farthest]:
                    farthest = k


@inlined
def _plain_shot(battle: Battle, i: int, j: int, distance: float) -> float:
    """The points that figure i's best gun would take from j, in the open at a distance."""
    fells = gun_threat(battle, i, j, distance, battle.rule_tables.to_hit.plain)
    return fells * battle.figures[j].worth


@routine
def _weigh_closing_in(battle: Battle, i: int, j: int) -> None:
    """Set how keen figure i is to close with j for melee, and how cautious it is on the way.

    It is keen in so far as a charge is worth more than its gun.
    """
    me, table, planning = battle.figures[i], battle.table, battle.planning
    style = battle.sides[me.side].style
    close_shot = _plain_shot(battle, i, j, 0.0)
    gain = battle.chances.charges[me.rep] * max(charge_worth(battle, i, j) - close_shot, 0.0)
    shot_from_here = _plain_shot(battle, i, j, inches_to(battle, i, table.x[j], table.y[j]))
    # The need to close is from 0 to 1. With no shot from here, it must cross that ground anyway.
    need = 0.0
    if gain > 0:
        need = gain / (gain + shot_from_here)
    if close_shot > 0:  # its gun will be in range before it reaches melee
        need = min(need, gain / (gain + close_shot / 2))
    planning.melee_advance_value = style.melee_advance * gain * need
    planning.caution = 1 - (1 - style.closing_caution) * need**2


@routine
def _assess_grenades(battle: Battle, i: int, j: int) -> None:
    """Note the worst confined blast that foe j could throw at figure i.

    Such a blast turns corners, so being unseen is no shelter from it.
    """
    me, foe = battle.figures[i], battle.figures[j]
    foe.grenade_threat = 0.0
    for slot in range(foe.weapon_count):
        weapon = battle.weapons[foe.weapons[slot]]
        if weapon.kind == Kind.THROWN and foe.uses_left[slot] > 0 and weapon.reach > weapon.radius:
            chance = casualty_chance(battle, weapon.impact[me.armour], me)
            if chance > foe.grenade_threat:
                foe.grenade_threat = chance
                foe.grenade_range = battle.rule_tables.move + weapon.range + weapon.radius
                # Only the narrowest corridor gives a blast its whole reach.
                foe.standing_range = weapon.range + weapon.reach / 2
