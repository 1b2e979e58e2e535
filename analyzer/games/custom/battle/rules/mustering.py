"""Making units, before they are given a place."""

from analyzer.compiled import inlined, routine
from analyzer.games.custom.battle.log import What, log_event
from analyzer.games.custom.battle.rules.program import Trait
from analyzer.games.custom.battle.rules.units import radius_for
from analyzer.games.custom.battle.state import Battle, Presence, has, menu_size
from analyzer.skirmish.accounts import open_account
from analyzer.skirmish.records import NOBODY


@routine
def add_unit(battle: Battle, side: int, kind: int, roster: int) -> None:
    """Add an empty unit of this kind, for `add_models` to fill. It counts in a roster's ledger."""
    i = battle.table.base_count
    unit = battle.position.units[i]
    battle.table.base_count += 1
    unit.side, unit.kind = side, kind
    unit.model_points = unit.model_radius = 0.0
    unit.carrier = NOBODY
    unit.has_got_out = unit.may_get_in = False
    unit.first = unit.front = battle.position.group_count
    unit.goal = NOBODY
    unit.models = unit.hp = unit.wounds = unit.engaged = unit.actions_left = 0
    unit.presence = Presence.ON_TABLE.value
    unit.traits = unit.standing_in = unit.crossed = 0
    unit.has_begun = unit.has_acted = False
    unit.skips = unit.moved = unit.charged = unit.is_control_stale = False
    for n in range(battle.rules.counter_count):
        counter = battle.rules.counters[n]
        unit.counters[n] = counter.start
        unit.last_rounds[n] = counter.rounds
        unit.counter_harm[n] = counter.harm
    open_account(battle.accounts, i, side, roster)


@routine
def add_models(battle: Battle, p: int, count: int, model_points: float) -> None:
    """Add a group of `count` models of profile p to the newest unit. They are hit last."""
    table, program = battle.table, battle.program
    i = table.base_count - 1
    unit = battle.position.units[i]
    profile = program.profiles[p]
    group = battle.position.groups[battle.position.group_count]
    battle.position.group_count += 1
    group.profile = p
    group.alive = group.full = count
    group.model_points = model_points
    group.barred = group.withheld = group.wounds = 0
    for w in range(profile.weapons.first, profile.weapons.last):
        group.uses[w - profile.weapons.first] = program.weapons[w].uses
    unit.last = battle.position.group_count
    unit.full_models = unit.models = unit.models + count
    unit.model_points += (model_points - unit.model_points) * (count / max(unit.models, 1))
    unit.is_joined = (
        profile.member != program.profiles[battle.position.groups[unit.first].profile].member
    )
    unit.carries = profile.carries
    unit.full_hp = unit.hp = unit.hp + count * profile.hp
    unit.model_radius = max(unit.model_radius, profile.radius)
    unit.traits |= profile.traits
    if has(unit, Trait.AURAS):
        battle.position.has_auras = True
    unit.menu, unit.payments = profile.menu, profile.payments
    if has(unit, Trait.SPECIAL_ACTIONS) or unit.payments.last > unit.payments.first:
        battle.position.has_choices = True
    _reset_actions_and_payments(battle, i)
    table.radius[i] = radius_for(unit.models, unit.model_radius)
    table.solid[i] = True
    log_event(battle, What.MODELS, i, NOBODY, p, count, 0)


@inlined
def _reset_actions_and_payments(battle: Battle, i: int) -> None:
    unit, purse = battle.position.units[i], battle.purses[i]
    for a in range(menu_size(unit)):
        unit.times_taken[a] = 0
        if has(unit, Trait.SPECIAL_ACTIONS):
            purse.action_gains[a] = 0.0
    for n in range(unit.payments.last - unit.payments.first):
        state = purse.states[n]
        state.period = state.paid_in = state.asked_in = state.accepted_in = NOBODY
        state.used = state.declined = state.declined_in = 0
        state.usual_gain = state.seen_gain = 0.0


@inlined
def clear_table(battle: Battle) -> None:
    """Forget the last battle's units, and anything that it left unfinished."""
    position = battle.position
    battle.table.base_count = position.group_count = 0
    position.has_auras = position.has_choices = position.exchange.is_on = False
    position.weighed_in = 0
    position.progress.moment = position.progress.strikes = position.progress.last_attack_round = 0
    clear_tasks(battle)
    for s in range(2):
        for n in range(battle.rules.pool_count):
            position.sides[s].pools[n] = battle.rules.pools[n].start


@inlined
def clear_tasks(battle: Battle) -> None:
    scratch = battle.scratch
    scratch.task_count = scratch.tasks_stacked = scratch.depth = 0
    scratch.is_asking = scratch.is_in_reaction = False
    battle.frame.focus = battle.frame.probed = scratch.open_owner = scratch.probed_aura = NOBODY
