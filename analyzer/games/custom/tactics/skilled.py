"""`skilled`: its answers to the choices of a turn. `careful` is the same with wider weights."""

from analyzer.compiled import routine
from analyzer.games.custom.battle.rules.attacks import strikers
from analyzer.games.custom.battle.rules.context import begin_strike
from analyzer.games.custom.battle.rules.program import Trait
from analyzer.games.custom.battle.rules.targeting import bar_weapons, distance_between, has_cover
from analyzer.games.custom.battle.state import Battle, has
from analyzer.games.custom.tactics.actions import try_special_actions
from analyzer.games.custom.tactics.measures import set_scales
from analyzer.games.custom.tactics.moves import plan_turn, survey
from analyzer.games.custom.tactics.targets import attack_from_here, best_attack
from analyzer.games.custom.tactics.weapons import choose_weapons, price_weapons
from analyzer.skirmish.records import NOBODY


@routine
def plan_skilled(battle: Battle, i: int) -> None:
    """Put unit i's next action in `battle.order`."""
    outlook, order = battle.outlook, battle.order
    order.action = NOBODY
    if outlook.unit == i and outlook.is_in_place:
        attack_from_here(battle, i, order)
    if order.action == NOBODY:
        plan_turn(battle, i, 0.0)
    if has(battle.position.units[i], Trait.SPECIAL_ACTIONS):
        try_special_actions(battle, i)


@routine
def best_target(battle: Battle, i: int, kinds: int) -> int:
    """Return unit i's best target for one attack with these kinds of weapon, or `NOBODY`."""
    survey(battle, i)
    return best_attack(battle, i, kinds, 1)[0]


@routine
def plan_weapons(battle: Battle) -> None:
    """Put in `battle.order` the weapon that a group picks, and those that it holds back."""
    exchange, order = battle.position.exchange, battle.order
    i, j = strikers(battle)
    if battle.outlook.unit != i:
        set_scales(battle, battle.position.units[i].side)
        price_weapons(battle, i)
    distance = distance_between(battle, i, j)
    bar_weapons(battle, i, j, distance)
    begin_strike(battle, i, j, distance, has_cover(battle, i, j), exchange.is_back)
    group = battle.position.groups[battle.position.decision.group]
    order.weapon, order.withheld, _beside = choose_weapons(
        battle, i, group, j, exchange.kinds, distance
    )
