"""Making units, before they are given a place."""

from analyzer.compiled import routine
from analyzer.games.custom.battle.log import What, log_event
from analyzer.games.custom.battle.rules.units import radius_for
from analyzer.games.custom.battle.state import Battle, Presence
from analyzer.skirmish.accounts import open_account
from analyzer.skirmish.records import NOBODY


@routine
def add_unit(battle: Battle, side: int, roster: int, model_points: float) -> None:
    """Add an empty unit to the battle, for `add_models` to fill."""
    i = battle.table.base_count
    unit = battle.position.units[i]
    battle.table.base_count += 1
    unit.side, unit.roster = side, roster
    unit.model_points = model_points
    unit.model_radius = 0.0
    unit.front = battle.position.group_count
    unit.goal = NOBODY
    unit.models = unit.hp = unit.wounds = unit.engaged = unit.actions_left = 0
    unit.presence = Presence.ON_TABLE.value
    unit.has_auras = unit.has_begun = unit.has_acted = False
    unit.skips = unit.moved = unit.charged = unit.is_control_stale = False
    for n in range(battle.rules.counter_count):
        unit.counters[n] = 0
    for n in range(battle.rules.action_count):
        unit.times_taken[n] = 0
    open_account(battle.accounts, i, side, roster)


@routine
def add_models(battle: Battle, p: int, count: int) -> None:
    """Add a group of `count` models of profile p to the newest unit. They are hit last."""
    table, program = battle.table, battle.program
    i = table.base_count - 1
    unit = battle.position.units[i]
    profile = program.profiles[p]
    group = battle.position.groups[battle.position.group_count]
    battle.position.group_count += 1
    group.profile = p
    group.alive = count
    for w in range(profile.weapons.first, profile.weapons.last):
        group.uses[w - profile.weapons.first] = program.weapons[w].uses
    unit.last = battle.position.group_count
    unit.full_models = unit.models = unit.models + count
    unit.full_hp = unit.hp = unit.hp + count * profile.hp
    unit.model_radius = max(unit.model_radius, profile.radius)
    if profile.auras.last > profile.auras.first:
        unit.has_auras = battle.position.has_auras = True
    table.radius[i] = radius_for(unit.models, unit.model_radius)
    table.solid[i] = True
    log_event(battle, What.MODELS, i, NOBODY, p, count, 0)
