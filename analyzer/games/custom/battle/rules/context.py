"""Loading the frame with what formulas read: the situation, units' states, and active changes."""

from analyzer.compiled import inlined, routine
from analyzer.games.custom.battle.rules.procedures import (
    activate_change,
    activate_changes,
    clear_changes,
    select_stats,
)
from analyzer.games.custom.battle.rules.program import Profile
from analyzer.games.custom.battle.rules.units import front_of, is_engaging
from analyzer.games.custom.battle.state import Battle, Unit, is_out
from analyzer.games.custom.data.vocabulary import (
    FIRST_COUNTER,
    FIRST_STATE,
    STATES,
    Fact,
    Role,
    State,
    Whom,
)
from analyzer.skirmish.records import NOBODY
from analyzer.table.geometry import TOUCH, gap


@inlined
def load_facts(battle: Battle, distance: float, cover: bool, melee: bool, is_back: bool) -> None:
    """Load the facts of the situation. `is_back` says that the attack is a strike back."""
    values = battle.frame.values
    values[Fact.DISTANCE.value] = distance
    values[Fact.COVER.value] = cover
    values[Fact.MELEE.value] = melee
    values[Fact.STRIKING_BACK.value] = is_back
    values[Fact.ROUND.value] = battle.position.progress.round
    values[Fact.LOST.value] = values[Fact.DEALT.value] = 0


@inlined
def load_states(battle: Battle, i: int, role: Role, opponent: int) -> None:
    """Load unit i's states for a role. `opponent` is the unit that it fights, or `NOBODY`."""
    if battle.rules.reads_states:
        _load_states(battle, i, FIRST_STATE + role.value * STATES, opponent)


@routine
def _load_states(battle: Battle, i: int, first_slot: int, opponent: int) -> None:
    unit = battle.position.units[i]
    values = battle.frame.values
    share_left = unit.hp / unit.full_hp if unit.full_models == 1 else unit.models / unit.full_models
    values[first_slot + State.MODELS.value] = unit.models
    values[first_slot + State.PERCENT_LEFT.value] = round(100 * share_left, 6)
    values[first_slot + State.MOVED.value] = unit.moved
    values[first_slot + State.CHARGED.value] = unit.charged
    values[first_slot + State.ENGAGED.value] = unit.engaged > 0
    friends = 0  # the other units that are engaged with the opponent
    if battle.rules.reads_friends and opponent != NOBODY:
        friends = battle.position.units[opponent].engaged
        if friends > 0 and is_engaging(battle, gap(battle.table, i, opponent)):
            friends -= 1
    values[first_slot + State.FRIENDS.value] = friends
    _load_blow_states(battle, unit, first_slot)


@inlined
def load_blow_states(battle: Battle, i: int, role: Role) -> None:
    """Load only those of unit i's states that each blow can change: HP and counters."""
    _load_blow_states(battle, battle.position.units[i], FIRST_STATE + role.value * STATES)


@inlined
def _load_blow_states(battle: Battle, unit: Unit, first_slot: int) -> None:
    values = battle.frame.values
    values[first_slot + State.HP_LEFT.value] = min(front_of(battle, unit).hp - unit.wounds, unit.hp)
    for n in range(battle.rules.counter_count):
        values[first_slot + FIRST_COUNTER + n] = unit.counters[n]


@routine
def _activate_auras(battle: Battle, i: int, role: int, scope: int) -> None:
    """Activate the auras that reach unit i in its `Role`, from other units or its own models."""
    program = battle.program
    for j in range(battle.table.base_count):
        source = battle.position.units[j]
        if is_out(source) or not source.has_auras:
            continue
        whom = Whom.FRIENDS if source.side == battle.position.units[i].side else Whom.ENEMIES
        distance = 0.0 if i == j else gap(battle.table, i, j)
        for g in range(source.front, source.last):
            auras = program.profiles[battle.position.groups[g].profile].auras
            for n in range(auras.first, auras.last):
                aura = program.effect_refs[n]
                if aura.role == role and aura.whom == whom and distance <= aura.within + TOUCH:
                    activate_change(program, battle.frame, aura, j, scope)


@routine
def prepare_alone(battle: Battle, i: int, profile: Profile, scope: int) -> None:
    """Ready the frame for a procedure about one model of unit i. Load the facts first."""
    program, frame = battle.program, battle.frame
    frame.first_stat[Role.ATTACKER.value] = profile.first_stat
    load_states(battle, i, Role.ATTACKER, NOBODY)
    clear_changes(program, frame)
    activate_changes(program, frame, profile.changes, Role.ATTACKER.value, i, scope)
    if battle.position.has_auras:
        _activate_auras(battle, i, Role.ATTACKER.value, scope)


@inlined
def prepare_attack(battle: Battle, i: int, profile: int, w: int, j: int) -> None:
    """Ready the frame for an attack on unit j's front model. Load the facts and states first.

    The attacker is one of unit i's models of this profile, and uses weapon w.
    """
    program, frame = battle.program, battle.frame
    target = battle.position.groups[battle.position.units[j].front].profile
    scope = program.procedures[program.attack].scope
    as_attacker, as_target = Role.ATTACKER.value, Role.TARGET.value
    select_stats(program, frame, profile, w, target)
    frame.values[Fact.MELEE.value] = program.weapons[w].is_melee
    clear_changes(program, frame)
    activate_changes(program, frame, program.profiles[profile].changes, as_attacker, i, scope)
    activate_changes(program, frame, program.weapons[w].changes, as_attacker, i, scope)
    activate_changes(program, frame, program.profiles[target].changes, as_target, j, scope)
    if battle.position.has_auras:
        _activate_auras(battle, i, Role.ATTACKER.value, scope)
        _activate_auras(battle, j, Role.TARGET.value, scope)
