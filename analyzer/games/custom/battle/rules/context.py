"""Loading the frame with what formulas read: the situation, units' states, and active changes."""

from analyzer.compiled import inlined, routine
from analyzer.games.custom.battle.rules.payments import allowance_for
from analyzer.games.custom.battle.rules.procedures import (
    add_active,
    clear_changes,
    may_apply,
    select_stats,
)
from analyzer.games.custom.battle.rules.program import EffectRef, Profile, Span, Trait
from analyzer.games.custom.battle.rules.units import (
    front_of,
    group_hit,
    has_acted_in_round,
    is_engaging,
)
from analyzer.games.custom.battle.state import Battle, Response, Unit, has, has_bit, is_out
from analyzer.games.custom.data.vocabulary import (
    FIRST_COUNTER,
    FIRST_CROSSED,
    FIRST_POOL,
    FIRST_STANDING_IN,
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
    values[Fact.REACTING.value] = battle.scratch.is_in_reaction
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
    if battle.rules.reads_surroundings:
        _load_surroundings(battle, i, first_slot)


@inlined
def _load_surroundings(battle: Battle, i: int, first_slot: int) -> None:
    """Load the states of unit i's side and of its ground, and whether it has acted."""
    unit, values = battle.position.units[i], battle.frame.values
    side = battle.position.sides[unit.side]
    share_left = side.models / side.full_models
    values[first_slot + State.ACTED.value] = has_acted_in_round(battle, unit)
    values[first_slot + State.SIDE_MODELS.value] = side.models
    values[first_slot + State.SIDE_PERCENT_LEFT.value] = round(100 * share_left, 6)
    for n in range(battle.rules.pool_count):
        values[first_slot + FIRST_POOL + n] = side.pools[n]
    for n in range(battle.rules.terrain_count):
        values[first_slot + FIRST_STANDING_IN + n] = has_bit(unit.standing_in, n)
        values[first_slot + FIRST_CROSSED + n] = has_bit(unit.crossed, n)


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


@inlined
def begin_strike(
    battle: Battle, i: int, j: int, distance: float, cover: bool, is_back: bool
) -> None:
    """Load the facts and states that stay as they are through unit i's strike on unit j."""
    load_facts(battle, distance, cover, False, is_back)
    load_states(battle, i, Role.ATTACKER, j)
    load_states(battle, j, Role.TARGET, i)


@routine
def _activate(battle: Battle, ref: EffectRef, owner: int, scope: int) -> None:
    """Let a change of unit `owner` apply in `scope`, if it may and can be paid for."""
    program, frame = battle.program, battle.frame
    if not may_apply(program, frame, ref, scope):
        return
    payment = program.changes[ref.number].payment
    allowance = NOBODY
    if payment != NOBODY:
        allowance = allowance_for(battle, owner, payment)
        if allowance == NOBODY:
            return
        if ref.role == Role.TARGET and not program.payments[payment].is_optional:
            frame.allowances[allowance].is_a_shield = True
    add_active(program, frame, ref, owner, allowance)


@inlined
def _activate_own(battle: Battle, refs: Span, role: Role, owner: int, scope: int) -> None:
    """Activate the changes among `refs` that apply to unit `owner` in a role."""
    for n in range(refs.first, refs.last):
        if battle.program.effect_refs[n].role == role.value:
            _activate(battle, battle.program.effect_refs[n], owner, scope)


@inlined
def aura_reaches(battle: Battle, aura: EffectRef, owner: int, i: int) -> bool:
    """Return whether an aura of unit `owner` is for unit i, and reaches it."""
    is_friend = battle.position.units[owner].side == battle.position.units[i].side
    if is_friend != (aura.whom == Whom.FRIENDS):
        return False
    if i == owner:
        return True
    if owner == battle.scratch.probed_aura:
        return i == battle.scratch.aura_reaches
    return gap(battle.table, i, owner) <= aura.within + TOUCH


@routine
def _activate_auras(battle: Battle, i: int, role: int, scope: int) -> None:
    """Activate the auras that reach unit i in its `Role`, from other units or its own models."""
    program = battle.program
    for j in range(battle.table.base_count):
        source = battle.position.units[j]
        if is_out(source) or not has(source, Trait.AURAS):
            continue
        for g in range(source.front, source.last):
            auras = program.profiles[battle.position.groups[g].profile].auras
            for n in range(auras.first, auras.last):
                aura = program.effect_refs[n]
                if aura.role == role and aura_reaches(battle, aura, j, i):
                    _activate(battle, aura, j, scope)


@routine
def prepare_alone(battle: Battle, i: int, profile: Profile, scope: int) -> None:
    """Ready the frame for a procedure about one model of unit i. Load the facts first."""
    program, frame = battle.program, battle.frame
    frame.first_stat[Role.ATTACKER.value] = profile.first_stat
    load_states(battle, i, Role.ATTACKER, NOBODY)
    clear_changes(program, frame)
    _activate_own(battle, profile.changes, Role.ATTACKER, i, scope)
    if battle.position.has_auras:
        _activate_auras(battle, i, Role.ATTACKER.value, scope)


@routine
def prepare_response(battle: Battle, response: Response) -> None:
    """Ready the frame for a response. Its other unit, if any, is read as the target."""
    program, frame = battle.program, battle.frame
    procedure, j = program.procedures[response.procedure], response.other
    load_facts(battle, response.distance, False, response.melee, False)
    frame.values[Fact.LOST.value] = response.lost
    frame.values[Fact.DEALT.value] = response.dealt
    i, profile = response.unit, program.profiles[response.profile]
    if not procedure.reads_other:
        prepare_alone(battle, i, profile, procedure.scope)
        return
    if j == NOBODY:  # as for a death with no killer: all that is read of the other is 0
        frame.first_stat[Role.TARGET.value] = program.no_stats
        for n in range(STATES):
            frame.values[FIRST_STATE + STATES + n] = 0
        prepare_alone(battle, i, profile, procedure.scope)
        return
    other = front_of(battle, battle.position.units[j])
    frame.first_stat[Role.TARGET.value] = other.first_stat
    load_states(battle, j, Role.TARGET, i)
    prepare_alone(battle, i, profile, procedure.scope)
    _activate_own(battle, other.changes, Role.TARGET, j, procedure.scope)
    if battle.position.has_auras:
        _activate_auras(battle, j, Role.TARGET.value, procedure.scope)


@routine
def _load_hp_left(battle: Battle, j: int, g: int) -> None:
    """Load the target's `hp_left` as that of the next model of its group g."""
    unit, group = battle.position.units[j], battle.position.groups[g]
    wounds = unit.wounds if g == unit.front else group.wounds
    hp_left = battle.program.profiles[group.profile].hp - wounds
    battle.frame.values[FIRST_STATE + STATES + State.HP_LEFT.value] = hp_left


@inlined
def prepare_attack(battle: Battle, i: int, profile: int, w: int, j: int) -> None:
    """Ready the frame for an attack on unit j. Load the facts and states first.

    The attacker is one of unit i's models of this profile, and uses weapon w.
    """
    program, frame = battle.program, battle.frame
    g = battle.position.units[j].front
    if has(battle.position.units[i], Trait.PICKS_HERO):
        g = group_hit(battle, i, w, j)
        _load_hp_left(battle, j, g)
    target = battle.position.groups[g].profile
    scope = program.procedures[program.attack].scope
    select_stats(program, frame, profile, w, target)
    frame.values[Fact.MELEE.value] = program.weapons[w].is_melee
    clear_changes(program, frame)
    _activate_own(battle, program.profiles[profile].changes, Role.ATTACKER, i, scope)
    _activate_own(battle, program.weapons[w].changes, Role.ATTACKER, i, scope)
    _activate_own(battle, program.profiles[target].changes, Role.TARGET, j, scope)
    if battle.position.has_auras:
        _activate_auras(battle, i, Role.ATTACKER.value, scope)
        _activate_auras(battle, j, Role.TARGET.value, scope)
