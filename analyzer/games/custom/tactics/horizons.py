"""How long something lasts for a unit, and which enemies could attack it in that time."""

from analyzer.compiled import inlined, routine
from analyzer.games.custom.battle.rules.units import has_acted_in_round
from analyzer.games.custom.battle.state import Battle, Step, TurnOrder, Unit, is_out
from analyzer.games.custom.data.vocabulary import Event, Lasts, Outcome
from analyzer.games.custom.tactics.measures import stride_of, style_of
from analyzer.games.custom.tactics.results import is_first_copy, suppose_response
from analyzer.games.custom.tactics.state import MOST_RIVALS
from analyzer.games.custom.tactics.trials import FORESEEN, counter_after, usual_amount, would_reach
from analyzer.skirmish.records import NOBODY
from analyzer.table.geometry import FAR, TOUCH, gap

_MOST_TURNS = 2.5  # nothing is foreseen further
_AMMUNITION_TURNS = 0.5  # a shot that is kept for later is worth less than one that is fired now
_AFTER_A_MOVE = 0.8  # the nearness of a target that a unit must move to reach
_IN_A_LATER_TURN = 0.6  # the same, if that move is not quite enough


@inlined
def is_of_every_turn(event: int) -> bool:
    return event <= Event.ROUND_END or event >= Event.ARMY_ROUND_START


@inlined
def nearness(battle: Battle, unit: Unit, beyond: float, step: float) -> tuple[float, float]:
    """Return from 0 to 1 how sure a unit is of an attack in its next turn, and in later ones.

    Its target is `beyond` its weapon's reach, and it can move `step` and still attack.
    """
    soon = later = 1.0
    if beyond > step + TOUCH:
        soon = 0.0
        later = _IN_A_LATER_TURN / (1 + (beyond - step) / stride_of(unit))
    elif beyond > TOUCH:
        soon = later = _AFTER_A_MOVE
    least = battle.outlook.least_nearness
    return max(soon, least), max(later, least)


@inlined
def over_turns(turns: float, soon: float, later: float) -> float:
    """Return the sum over so many turns of what is `soon` in the first and `later` in the rest."""
    return min(turns, 1.0) * soon + max(turns - 1, 0.0) * later


@routine
def has_turn_ahead(battle: Battle, j: int) -> bool:
    """Return whether unit j has yet to use its actions in this round."""
    unit, progress = battle.position.units[j], battle.position.progress
    if j == progress.actor:
        return progress.step == Step.GIVE_ACTIONS
    if not has_acted_in_round(battle, unit):
        return True
    is_in_turn = unit.has_begun
    return is_in_turn and (not unit.has_acted or progress.phase < battle.rules.phase_count - 1)


@inlined
def is_still_to_attack(battle: Battle, j: int) -> bool:
    """Return whether unit j may yet attack in this round, with what is left of its turn."""
    if j != battle.position.progress.actor:
        return has_turn_ahead(battle, j)
    if battle.position.progress.step == Step.ATTACK:
        return True
    is_last_phase = battle.position.progress.phase == battle.rules.phase_count - 1
    return battle.position.units[j].actions_left > 0 or not is_last_phase


@inlined
def set_horizon(battle: Battle, turns: float, waiting_turns: float, done_turns: float) -> None:
    horizon = battle.outlook.horizon
    horizon.turns, horizon.waiting_turns, horizon.done_turns = turns, waiting_turns, done_turns
    horizon.ends_a_turn = False
    horizon.counts_turns = horizon.counts_harm = True


@routine
def cover_next_turn(battle: Battle, j: int) -> None:
    """Make the horizon unit j's next turn, and the enemy's turns that come before it."""
    if has_turn_ahead(battle, j):
        waiting_turns = 0.5
        if battle.rules.order == TurnOrder.SIDES:
            waiting_turns = 0.0 if battle.position.units[j].has_begun else 1.0
        set_horizon(battle, 1.0, waiting_turns, 0.0)
    elif battle.outlook.rounds_left == 1:
        set_horizon(battle, 0.0, 1.0, 0.0)
    else:
        set_horizon(battle, 1.0, 1.0, 1.0 if battle.rules.order == TurnOrder.SIDES else 0.5)


@routine
def cover_counter(battle: Battle, j: int, n: int, value: int) -> None:
    """Make the horizon the time for which it matters that unit j's counter n becomes `value`."""
    counter, unit = battle.rules.counters[n], battle.position.units[j]
    horizon = battle.outlook.horizon
    is_ahead = has_turn_ahead(battle, j)
    is_in_turn = j == battle.position.progress.actor and not is_ahead
    this_turn = 1.0 if is_ahead else 0.0
    later_rounds = float(battle.outlook.rounds_left - 1)
    if counter.lasts == Lasts.ROUNDS:
        rounds = counter.rounds - 1
        if value < unit.counters[n]:
            rounds = unit.last_rounds[n] - battle.position.progress.round
        more = min(max(rounds, 0), later_rounds, _MOST_TURNS - 1)
        set_horizon(battle, this_turn + more, 1 + more, more)
    elif counter.lasts == Lasts.TURN and is_in_turn:
        set_horizon(battle, 0.0, 0.0, 0.0)
    elif counter.lasts == Lasts.TURN or counter.lasts == Lasts.NEXT_TURN:
        cover_next_turn(battle, j)
        if counter.lasts == Lasts.NEXT_TURN:
            horizon.turns = 0.0
    else:
        most = 1 / max(unit.pace.shots, unit.pace.melee_attacks, 1)  # one attack uses it up
        if counter.lasts == Lasts.BATTLE:
            most = _turns_to_wear_off(battle, j, n, max(value, unit.counters[n]))
        turns = min(this_turn + later_rounds, most)
        if counter.is_ammunition:
            turns = min(turns, _AMMUNITION_TURNS)
        set_horizon(battle, turns, min(1 + later_rounds, most), min(later_rounds, most))
    horizon.ends_a_turn = is_in_turn
    horizon.counts_turns, horizon.counts_harm = counter.changes_turns, counter.changes_harm


@inlined
def _turns_to_wear_off(battle: Battle, j: int, n: int, value: int) -> float:
    unit = battle.position.units[j]
    before = unit.counters[n]
    unit.counters[n] = value
    drift = drift_of(battle, j, n)
    unit.counters[n] = before
    if drift >= 0:
        return _MOST_TURNS
    return min(max(value / -drift, 1.0), _MOST_TURNS)


@routine
def drift_of(battle: Battle, j: int, n: int) -> float:
    """Return how unit j's own responses change its counter n in a round, on average."""
    program, unit, response = battle.program, battle.position.units[j], battle.supposed[FORESEEN]
    drift = 0.0
    for g in range(unit.front, unit.last):
        events = program.profiles[battle.position.groups[g].profile].events
        for r in range(events.first, events.last):
            ref = program.effect_refs[r]
            if not (is_of_every_turn(ref.event) and is_first_copy(battle, j, g, ref)):
                continue
            suppose_response(battle, response, j, g, ref, NOBODY, 0.0)
            procedure = program.procedures[ref.number]
            for at in range(procedure.first_result, procedure.last):
                step = program.steps[at]
                is_on_counter = step.outcome == Outcome.ADD or step.outcome == Outcome.SET
                if is_on_counter and step.counter == n and would_reach(battle, response, step, j):
                    amount, chance = usual_amount(battle, response, at)
                    drift += chance * (counter_after(battle, j, step, amount) - unit.counters[n])
    return drift


@routine
def find_rivals(battle: Battle, j: int) -> None:
    """List in the horizon the few enemies that matter most to unit j."""
    horizon = battle.outlook.horizon
    enemies = battle.position.sides[1 - battle.position.units[j].side]
    horizon.rival_count = 0
    last_rank, last = -FAR, NOBODY
    while horizon.rival_count < MOST_RIVALS:
        best_rank, best = FAR, NOBODY
        for k in range(enemies.first, enemies.last):
            if not is_out(battle.position.units[k]):
                rank = _rank_of(battle, j, k)
                if (last_rank, last) < (rank, k) and rank < best_rank:
                    best_rank, best = rank, k
        if best == NOBODY:
            return
        rival = horizon.rivals[horizon.rival_count]
        horizon.rival_count += 1
        rival.unit = best
        rival.attention = _attention_of(battle, best, j)
        last_rank, last = best_rank, best


@inlined
def is_about_to_strike(battle: Battle, k: int, j: int) -> bool:
    return k == battle.outlook.striker and j == battle.outlook.struck


@inlined
def _rank_of(battle: Battle, j: int, k: int) -> float:
    """Return a number that is low for an enemy k that is near unit j, or shoots far."""
    if is_about_to_strike(battle, k, j):
        return -FAR / 2
    distance = gap(battle.table, j, k)
    return distance - min(battle.position.units[k].reach, distance) / 2


@inlined
def _attention_of(battle: Battle, k: int, j: int) -> float:
    """Return the share of enemy k's attacks that is expected to fall on unit j."""
    enemy = battle.position.units[k]
    distance = gap(battle.table, j, k)
    if enemy.engaged > 0:
        return 1 / enemy.engaged if distance <= battle.rules.engagement_range + TOUCH else 0.1
    reach = max(enemy.reach + max(enemy.pace.shot_step, enemy.pace.melee_step), distance)
    friends = battle.position.sides[1 - enemy.side]
    others = 0
    for f in range(friends.first, friends.last):
        if f != j and not is_out(battle.position.units[f]) and gap(battle.table, f, k) <= reach:
            others += 1
    return 1 / (1 + style_of(battle, j).crowd * others)
