"""Which actions of its menu a unit may take, and on whom."""

from analyzer.compiled import inlined, routine
from analyzer.games.custom.battle.rules.context import prepare_response
from analyzer.games.custom.battle.rules.payments import UNLIMITED, times_affordable
from analyzer.games.custom.battle.rules.procedures import run_question
from analyzer.games.custom.battle.rules.program import Action, Engaged
from analyzer.games.custom.battle.rules.stats import evaluate_for
from analyzer.games.custom.battle.rules.targeting import distance_between, is_in_sight
from analyzer.games.custom.battle.rules.units import holder_of
from analyzer.games.custom.battle.state import (
    Battle,
    Presence,
    Response,
    action_of,
    entry_of,
    has_bit,
    is_away,
    menu_size,
)
from analyzer.games.custom.data.vocabulary import Whom
from analyzer.skirmish.records import NOBODY
from analyzer.table.geometry import TOUCH


@inlined
def has_holder(battle: Battle, i: int, a: int) -> bool:
    """Return whether a model that can take action a is still alive in unit i."""
    unit = battle.position.units[i]
    front = battle.position.groups[min(unit.front, unit.last - 1)]
    entry, last = entry_of(battle, i, a), battle.position.groups[unit.last - 1]
    return front.profile <= entry.profile and entry.first_holder <= last.profile


@inlined
def times_left(battle: Battle, i: int, a: int, actions_left: int) -> int:
    """Return how often unit i could take action a with so many actions, its condition aside."""
    action = action_of(battle, i, a)
    times = action.most - battle.position.units[i].times_taken[a]
    if action.cost > 0:
        times = min(times, actions_left // action.cost)
    if not action.is_plain:
        times = min(times, times_payable(battle, i, action))
    return times


@routine
def times_payable(battle: Battle, i: int, action: Action) -> int:
    """Return how often unit i could pay for an action."""
    times = UNLIMITED
    for payment in (action.payment, action.shared_payment):
        times = min(times, times_affordable(battle, i, payment))
    return times


@inlined
def is_on_offer(battle: Battle, i: int, a: int, phase: int, actions_left: int) -> bool:
    """Return whether unit i may take action a in a phase, leaving aside whether it is engaged."""
    action = action_of(battle, i, a)
    if action.cost > actions_left or not has_bit(action.phases, phase):
        return False
    if battle.position.units[i].times_taken[a] >= action.most or not has_holder(battle, i, a):
        return False
    if not action.is_plain and times_payable(battle, i, action) == 0:
        return False
    return meets_condition(battle, i, a)


@inlined
def meets_condition(battle: Battle, i: int, a: int) -> bool:
    condition = action_of(battle, i, a).condition
    return condition < 0 or evaluate_for(battle, i, holder_of(battle, i, a), condition) != 0


@inlined
def suits(action: Action, is_engaged: bool) -> bool:
    """Return whether an action is open to a unit that is, or is not, in a melee."""
    if is_engaged:
        return action.engaged != Engaged.NEVER
    return action.engaged != Engaged.ONLY


@routine
def may_take(battle: Battle, i: int, a: int, actions_left: int) -> bool:
    """Return whether unit i may take action a now, if it has so many actions left."""
    is_suited = suits(action_of(battle, i, a), battle.position.units[i].engaged > 0)
    return is_suited and is_on_offer(battle, i, a, battle.position.progress.phase, actions_left)


@routine
def may_take_any(battle: Battle, i: int, actions_left: int) -> bool:
    for a in range(menu_size(battle.position.units[i])):
        if may_take(battle, i, a, actions_left):
            return True
    return False


@inlined
def possible_targets(battle: Battle, i: int, action: Action) -> tuple[int, int]:
    """Return the range of units on the side that one of unit i's actions targets."""
    s = battle.position.units[i].side
    side = battle.position.sides[s if action.target == Whom.FRIENDS else 1 - s]
    return side.first, side.last


@routine
def is_fit_target(battle: Battle, i: int, a: int, j: int, distance: float) -> bool:
    """Return whether unit j could be the target of unit i's action a, if it were so far away."""
    action, presence = action_of(battle, i, a), battle.position.units[j].presence
    first, last = possible_targets(battle, i, action)
    if not first <= j < last or is_away(battle.position.units[j]):
        return False
    if presence == Presence.DESTROYED and not action.revives:
        return False
    if action.target_condition == NOBODY:
        return True
    question = battle.scratch.question
    describe_effects(battle, question, i, a, j)
    question.procedure, question.distance = action.target_condition, distance
    prepare_response(battle, question)
    procedure = battle.program.procedures[action.target_condition]
    return run_question(battle.program, battle.frame, procedure) != 0


@routine
def may_target(battle: Battle, i: int, a: int, j: int) -> bool:
    """Return whether unit j can be the target of unit i's action a now. It may be unit i."""
    distance = distance_between(battle, i, j)
    if distance > action_of(battle, i, a).within + TOUCH or not is_in_sight(battle, i, j):
        return False
    return is_fit_target(battle, i, a, j, distance)


@routine
def describe_effects(battle: Battle, response: Response, i: int, a: int, target: int) -> None:
    """Make `response` stand for the effects of unit i's action a on a target, which may be -1."""
    action = action_of(battle, i, a)
    response.event = response.use = NOBODY
    response.unit = i
    response.other = NOBODY if action.target == Whom.SELF else target
    response.profile, response.procedure = holder_of(battle, i, a), action.effects
    response.melee = False
    response.lost = response.dealt = 0
    response.distance = 0.0
    if response.other != NOBODY:
        response.distance = distance_between(battle, i, target)
