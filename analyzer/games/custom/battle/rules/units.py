"""Units on the table: where they stand, and what the formulas know of them."""

import math

from analyzer.compiled import inlined, routine
from analyzer.games.custom.battle.rules.formulas import evaluate
from analyzer.games.custom.battle.rules.procedures import (
    add_change,
    add_changes,
    answer,
    clear_changes,
)
from analyzer.games.custom.battle.rules.referee import Op, Profile
from analyzer.games.custom.battle.state import Battle, Question, Unit, is_out
from analyzer.games.custom.data.vocabulary import (
    FIRST_COUNTER,
    FIRST_STATE,
    STATES,
    Fact,
    Role,
    State,
    Whom,
)
from analyzer.skirmish.accounts import count_use
from analyzer.skirmish.records import NOBODY
from analyzer.table.geometry import TOUCH, gap


@inlined
def leader_of(battle: Battle, unit: Unit) -> Profile:
    """A unit moves and tests as the model that dies last."""
    return battle.referee.profiles[battle.position.groups[unit.last - 1].profile]


@inlined
def front_of(battle: Battle, unit: Unit) -> Profile:
    return battle.referee.profiles[battle.position.groups[min(unit.front, unit.last - 1)].profile]


@inlined
def radius_for(models: int, radius: float) -> float:
    """Of a circle that holds so many bases."""
    return radius if models <= 1 else radius * max(2.0, 1.3 * math.sqrt(models))


@inlined
def is_engaging(battle: Battle, distance: float) -> bool:
    return distance <= battle.rules.within + TOUCH


@routine
def count_engagements(battle: Battle, i: int, sign: int) -> None:
    """Take unit i out of its melees with -1, and put it into those where it stands with 1."""
    me = battle.position.units[i]
    enemies = battle.position.sides[1 - me.side]
    if sign < 0 and me.engaged == 0:
        return
    for j in range(enemies.first, enemies.last):
        if not is_out(battle.position.units[j]) and is_engaging(battle, gap(battle.table, i, j)):
            me.engaged += sign
            battle.position.units[j].engaged += sign


@inlined
def tell_states(battle: Battle, i: int, role: Role, opponent: int) -> None:
    if battle.rules.reads_states:
        _tell_states(battle, i, FIRST_STATE + role.value * STATES, opponent)


@routine
def _tell_states(battle: Battle, i: int, first: int, opponent: int) -> None:
    unit, values = battle.position.units[i], battle.referee.values
    is_one = unit.full_models == 1
    left = unit.hp / unit.full_hp if is_one else unit.models / unit.full_models
    values[first + State.MODELS.value] = unit.models
    values[first + State.PERCENT_LEFT.value] = round(100 * left, 6)
    values[first + State.MOVED.value] = unit.moved
    values[first + State.CHARGED.value] = unit.charged
    values[first + State.ENGAGED.value] = unit.engaged > 0
    friends = 0
    if (
        battle.rules.reads_friends
        and opponent != NOBODY
        and battle.position.units[opponent].engaged > 0
    ):
        friends = battle.position.units[opponent].engaged - is_engaging(
            battle, gap(battle.table, i, opponent)
        )
    values[first + State.FRIENDS.value] = friends
    _tell_blows(battle, unit, first)


@inlined
def tell_blows(battle: Battle, i: int, role: Role) -> None:
    """The states that change with each blow."""
    _tell_blows(battle, battle.position.units[i], FIRST_STATE + role.value * STATES)


@inlined
def _tell_blows(battle: Battle, unit: Unit, first: int) -> None:
    values = battle.referee.values
    values[first + State.HP_LEFT.value] = min(front_of(battle, unit).hp - unit.wounds, unit.hp)
    for n in range(battle.rules.counter_count):
        values[first + FIRST_COUNTER + n] = unit.counters[n]


@inlined
def tell_facts(battle: Battle, distance: float, cover: bool, melee: bool, back: bool) -> None:
    values = battle.referee.values
    values[Fact.DISTANCE.value] = distance
    values[Fact.COVER.value] = cover
    values[Fact.MELEE.value] = melee
    values[Fact.STRIKING_BACK.value] = back
    values[Fact.ROUND.value] = battle.position.progress.round
    values[Fact.LOST.value] = values[Fact.DEALT.value] = 0


@routine
def add_auras(battle: Battle, i: int, role: int, scope: int) -> None:
    """The changes that reach unit i from others, or from its own models."""
    referee = battle.referee
    for j in range(battle.table.base_count):
        source = battle.position.units[j]
        if is_out(source) or not source.has_auras:
            continue
        whom = Whom.FRIENDS if source.side == battle.position.units[i].side else Whom.ENEMIES
        distance = 0.0 if i == j else gap(battle.table, i, j)
        for g in range(source.front, source.last):
            auras = referee.profiles[battle.position.groups[g].profile].auras
            for n in range(auras.first, auras.last):
                aura = referee.holdings[n]
                if aura.role == role and aura.whom == whom and distance <= aura.within + TOUCH:
                    add_change(referee, aura, j, scope)


@routine
def prepare_alone(battle: Battle, i: int, profile: Profile, scope: int) -> None:
    """For a procedure that is about one model. The facts of the situation are already told."""
    referee = battle.referee
    referee.first_stat[Role.ATTACKER.value] = profile.first_stat
    tell_states(battle, i, Role.ATTACKER, NOBODY)
    clear_changes(referee)
    add_changes(referee, profile.changes, Role.ATTACKER.value, i, scope)
    if battle.position.has_auras:
        add_auras(battle, i, Role.ATTACKER.value, scope)


@inlined
def ask(battle: Battle, i: int, question: int) -> float:
    """A built-in stat, or a formula of an action."""
    return _ask_of(battle, i, leader_of(battle, battle.position.units[i]), question)


@routine
def _ask_of(battle: Battle, i: int, profile: Profile, question: int) -> float:
    referee = battle.referee
    procedure = referee.procedures[question]
    if procedure.is_plain:
        referee.first_stat[Role.ATTACKER.value] = profile.first_stat
        referee.roll_count = 0
        clear_changes(referee)
        if procedure.reads_facts:
            tell_facts(battle, 0.0, False, False, False)
            tell_states(battle, i, Role.ATTACKER, NOBODY)
        start = referee.steps[procedure.first].code
        first = referee.code[start]
        if first.op == Op.NUMBER and referee.code[start + 1].op == Op.END:
            return first.number
        if first.op == Op.STAT and referee.code[start + 1].op == Op.END:
            return referee.numbers[profile.first_stat + first.b]
        return evaluate(referee, start)
    tell_facts(battle, 0.0, False, False, False)
    prepare_alone(battle, i, profile, 0)
    return answer(referee, procedure)


@inlined
def ask_in_earnest(battle: Battle, i: int, question: int) -> float:
    """As the rules ask, and not a tactic, so the abilities that had a say are counted."""
    answer = ask(battle, i, question)
    count_changes(battle)
    return answer


@inlined
def count_changes(battle: Battle) -> None:
    """As a weapon's attack, an event or a question ends: one use of each ability that had a say."""
    count_changes_so_far(battle)
    battle.scratch.occasion += 1


@routine
def count_changes_so_far(battle: Battle) -> None:
    referee, scratch = battle.referee, battle.scratch
    for n in range(referee.active_count):
        active = referee.active[n]
        if active.has_fired and active.use >= 0:
            if scratch.counted_until[active.use] <= scratch.occasion:
                scratch.counted_until[active.use] = scratch.occasion + 1
                count_use(battle.accounts, active.owner, active.use)
        active.has_fired = False


@routine
def take_stock(battle: Battle, i: int) -> None:
    """Ask again how much unit i counts at a marker."""
    unit = battle.position.units[i]
    unit.control, unit.is_touched = 0.0, False
    for g in range(unit.front, unit.last if battle.position.progress.by_markers else 0):
        group = battle.position.groups[g]
        each = _ask_of(battle, i, battle.referee.profiles[group.profile], Question.CONTROL.value)
        unit.control += group.alive * max(each, 0.0)
