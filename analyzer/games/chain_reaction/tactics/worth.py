"""What tactics take a shot or a charge to be worth, in points, and which foe is nearest."""

from analyzer.compiled import inlined, routine
from analyzer.games.chain_reaction.battle.planning import WIDEST_LEAD
from analyzer.games.chain_reaction.battle.rules.estimates import (
    best_gun,
    casualty_chance,
    gun_threat,
)
from analyzer.games.chain_reaction.battle.rules.ground import distance_between, inches_to, sees
from analyzer.games.chain_reaction.battle.rules.melee_rounds import melee_score
from analyzer.games.chain_reaction.battle.rules.targeting import (
    is_blocked_by_friend,
    is_target,
    total_needed,
)
from analyzer.games.chain_reaction.battle.state import Battle, Figure, Life, is_free_to_act
from analyzer.games.chain_reaction.data.vocabulary import Kind
from analyzer.skirmish.records import NOBODY
from analyzer.table.geometry import FAR

NEAR_MOVES = 3  # a foe within so many moves counts as near


@inlined
def chance_to_act(figure: Figure) -> float:
    """The chance that a figure acts in the next turn on its own Rep, with no help from a group."""
    if figure.stunned:
        return 0.0
    return min(figure.rep / 6, 1.0)


@routine
def best_shot(battle: Battle, i: int) -> tuple[float, int, int]:
    """The value of the shot that figure i would take, the gun's slot, and the target.

    The slot and the target are NOBODY if it has no shot. It prefers a target that is likely to fell
    it, though that adds nothing to the value.
    """
    me = battle.figures[i]
    enemy = battle.sides[1 - me.side]
    style = battle.sides[me.side].style
    best_priority = best_value = 0.0
    best_slot = target = NOBODY
    for j in range(enemy.first, enemy.last):
        foe = battle.figures[j]
        if is_target(foe) and sees(battle, i, j):
            distance = distance_between(battle, i, j)
            threat = gun_threat(battle, j, i, distance, total_needed(battle, j, i, 1))
            value, slot = best_gun(battle, i, j, style.replies * threat * me.worth)
            priority = value * (1 + style.dangerous_target * threat * chance_to_act(foe))
            if priority > best_priority and not is_blocked_by_friend(battle, i, j):
                best_priority = priority
                best_value = value
                best_slot = slot
                target = j
    return best_value, best_slot, target


@routine
def melee_worth(battle: Battle, i: int, j: int) -> float:
    """The points that i expects to gain by charging j, minus those that it expects to lose."""
    me, foe = battle.figures[i], battle.figures[j]
    chances, rules = battle.chances, battle.rule_tables
    impact_dealt = me.melee_impact[foe.armour]
    impact_taken = foe.melee_impact[me.armour]
    outnumbered = foe.melee_centre != NOBODY
    lead = melee_score(rules, me.rep, impact_dealt, me.mounted, False, False)
    lead -= melee_score(rules, foe.rep, impact_taken, False, outnumbered, foe.prone)
    lead = min(max(lead, -WIDEST_LEAD), WIDEST_LEAD)
    my_row, foe_row = WIDEST_LEAD + lead, WIDEST_LEAD - lead
    wins = chances.lands_blow[my_row] * casualty_chance(battle, impact_dealt, foe)
    wins += chances.takes_last_die[my_row]
    loses = chances.lands_blow[foe_row] * casualty_chance(battle, impact_taken, me)
    loses += chances.takes_last_die[foe_row]
    # A melee that pauses goes on, so a slow one counts for somewhat more than its first activation.
    return (wins * foe.worth - loses * me.worth) / (wins + loses + 1) * 2


@routine
def charge_worth(battle: Battle, i: int, j: int) -> float:
    """The net points of figure i's charge on j, who may first run or fire at the charger."""
    me, foe, chances = battle.figures[i], battle.figures[j], battle.chances
    melee = melee_worth(battle, i, j)
    if not is_free_to_act(foe):
        return melee
    flees = chances.flees_when_charged[foe.rep]
    threat = gun_threat(battle, j, i, 1.0, battle.rule_tables.to_hit.charging)
    felled = chances.fires_when_charged[foe.rep] * threat
    return flees * foe.worth - felled * me.worth + (1 - flees - felled) * melee


@routine
def nearest_foe(battle: Battle, i: int) -> tuple[int, float]:
    """The foe nearest to figure i on foot, and the inches to it; or NOBODY and FAR."""
    table = battle.table
    enemy = battle.sides[1 - battle.figures[i].side]
    nearest = NOBODY
    least = FAR
    for j in range(enemy.first, enemy.last):
        if battle.figures[j].life == Life.FIGHTING:
            inches = inches_to(battle, i, table.x[j], table.y[j])
            if inches < least:
                nearest = j
                least = inches
    return nearest, least


@routine
def has_grenade(battle: Battle, i: int) -> bool:
    """Whether figure i has any thrown weapon left."""
    me = battle.figures[i]
    for slot in range(me.weapon_count):
        if battle.weapons[me.weapons[slot]].kind == Kind.THROWN and me.uses_left[slot] > 0:
            return True
    return False
