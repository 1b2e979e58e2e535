"""A unit's built-in stats and its actions' formulas, as abilities leave them.

The ledger's count of the abilities that have changed something is kept here too.
"""

from analyzer.compiled import inlined, routine
from analyzer.games.custom.battle.rules.context import load_facts, load_states, prepare_alone
from analyzer.games.custom.battle.rules.formulas import evaluate
from analyzer.games.custom.battle.rules.payments import pay_for_changes
from analyzer.games.custom.battle.rules.procedures import clear_changes, run_question
from analyzer.games.custom.battle.rules.program import Op
from analyzer.games.custom.battle.state import Battle, Question
from analyzer.games.custom.data.vocabulary import Role
from analyzer.skirmish.accounts import count_use
from analyzer.skirmish.records import NOBODY


@inlined
def evaluate_question(battle: Battle, i: int, question: int) -> float:
    """Return a question's value for unit i, which answers as the model that dies last."""
    leader = battle.position.groups[battle.position.units[i].last - 1]
    return evaluate_for(battle, i, leader.profile, question)


@inlined
def evaluate_for_all(battle: Battle, i: int, question: Question) -> float:
    """Return what all of unit i can do, such as fly: the lower of its hero's answer and its own."""
    unit = battle.position.units[i]
    answer = evaluate_question(battle, i, question.value)
    if unit.is_joined and unit.models > 0:
        front = battle.position.groups[unit.front].profile
        answer = min(answer, evaluate_for(battle, i, front, question.value))
    return answer


@routine
def evaluate_for(battle: Battle, i: int, p: int, question: int) -> float:
    """Return a question's value for unit i's models of profile p."""
    program, frame = battle.program, battle.frame
    profile = program.profiles[p]
    procedure = program.procedures[question]
    if not procedure.is_plain:
        load_facts(battle, 0.0, False, False, False)
        prepare_alone(battle, i, profile, procedure.scope)
        return run_question(program, frame, procedure)
    frame.first_stat[Role.ATTACKER.value] = profile.first_stat
    frame.roll_count = 0
    clear_changes(program, frame)
    if procedure.reads_facts:
        load_facts(battle, 0.0, False, False, False)
        load_states(battle, i, Role.ATTACKER, NOBODY)
    # Most questions are a bare number or stat, which needs no call to the stack machine.
    start = program.steps[procedure.first].code
    instruction = program.code[start]
    if instruction.op == Op.NUMBER and program.code[start + 1].op == Op.END:
        return instruction.number
    if instruction.op == Op.STAT and program.code[start + 1].op == Op.END:
        return program.numbers[profile.first_stat + instruction.b]
    return evaluate(program, frame, start)


@inlined
def evaluate_and_count(battle: Battle, i: int, question: int) -> float:
    """Evaluate a question for unit i, and count a use of each ability that changed the answer.

    The rules call this when the answer takes effect. A tactic that only looks must not.
    """
    answer = evaluate_question(battle, i, question)
    count_changes(battle)
    return answer


@inlined
def count_changes(battle: Battle) -> None:
    """Count the abilities that have fired, and end the occasion: an attack, event or question."""
    count_changes_so_far(battle)
    battle.scratch.occasion += 1


@routine
def count_changes_so_far(battle: Battle) -> None:
    """Pay for the changes that have been made, and count each ability once an occasion."""
    frame, scratch = battle.frame, battle.scratch
    for n in range(frame.active_count):
        active = frame.active[n]
        if active.has_fired and active.use >= 0:
            if scratch.counted_until[active.use] <= scratch.occasion:
                scratch.counted_until[active.use] = scratch.occasion + 1
                count_use(battle.accounts, active.owner, active.use)
        active.has_fired = False
    if frame.allowance_count > 0:
        pay_for_changes(battle)


@inlined
def any_change_has_fired(battle: Battle) -> bool:
    for n in range(battle.frame.active_count):
        if battle.frame.active[n].has_fired:
            return True
    return False


@routine
def strike_rank(battle: Battle, i: int) -> float:
    """Return unit i's `strikes_first`. It overwrites the frame."""
    return evaluate_for_all(battle, i, Question.STRIKES_FIRST)


@inlined
def rank_after_a_charge(rank: float) -> float:
    """Return the rank in a shared phase of a unit that has charged: one higher, up to 1."""
    return max(rank, min(rank + 1, 1.0))


@routine
def melee_edge(battle: Battle, i: int) -> float:
    """Return the `melee_edge` of all unit i's living models together."""
    unit = battle.position.units[i]
    edge = 0.0
    for g in range(unit.front, unit.last):
        group = battle.position.groups[g]
        edge += group.alive * evaluate_for(battle, i, group.profile, Question.MELEE_EDGE.value)
    return edge


@routine
def update_control(battle: Battle, i: int) -> None:
    """Work out again how much unit i counts for at a marker."""
    unit = battle.position.units[i]
    unit.control = 0.0
    unit.is_control_stale = False
    if not battle.position.progress.by_markers:
        return
    for g in range(unit.front, unit.last):
        group = battle.position.groups[g]
        per_model = evaluate_for(battle, i, group.profile, Question.CONTROL.value)
        unit.control += group.alive * max(per_model, 0.0)
