"""A unit's built-in stats and its actions' formulas, as abilities leave them.

The ledger's count of the abilities that have changed something is kept here too.
"""

from analyzer.compiled import inlined, routine
from analyzer.games.custom.battle.rules.context import load_facts, load_states, prepare_alone
from analyzer.games.custom.battle.rules.formulas import evaluate
from analyzer.games.custom.battle.rules.procedures import clear_changes, run_question
from analyzer.games.custom.battle.rules.program import NO_SCOPE, Op, Profile
from analyzer.games.custom.battle.rules.units import leader_of
from analyzer.games.custom.battle.state import Battle, Question
from analyzer.games.custom.data.vocabulary import Role
from analyzer.skirmish.accounts import count_use
from analyzer.skirmish.records import NOBODY


@inlined
def evaluate_question(battle: Battle, i: int, question: int) -> float:
    """Return a value for unit i. `question` is a `Question`, or an action's move or condition."""
    return _evaluate_for(battle, i, leader_of(battle, battle.position.units[i]), question)


@routine
def _evaluate_for(battle: Battle, i: int, profile: Profile, question: int) -> float:
    """Return a question's value for unit i's models of one profile."""
    program, frame = battle.program, battle.frame
    procedure = program.procedures[question]
    if not procedure.is_plain:
        load_facts(battle, 0.0, False, False, False)
        prepare_alone(battle, i, profile, NO_SCOPE)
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
    """Count one use of each ability that has fired, unless it has been counted on this occasion."""
    frame, scratch = battle.frame, battle.scratch
    for n in range(frame.active_count):
        active = frame.active[n]
        if active.has_fired and active.use >= 0:
            if scratch.counted_until[active.use] <= scratch.occasion:
                scratch.counted_until[active.use] = scratch.occasion + 1
                count_use(battle.accounts, active.owner, active.use)
        active.has_fired = False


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
        profile = battle.program.profiles[group.profile]
        per_model = _evaluate_for(battle, i, profile, Question.CONTROL.value)
        unit.control += group.alive * max(per_model, 0.0)
