"""Making units, before they are given a place."""

from analyzer.compiled import routine
from analyzer.games.custom.battle.log import What, log_event
from analyzer.games.custom.battle.rules.units import radius_for
from analyzer.games.custom.battle.state import Battle
from analyzer.skirmish.accounts import open_account
from analyzer.skirmish.records import NOBODY


@routine
def add_unit(battle: Battle, side: int, roster: int, model_points: float) -> None:
    """An empty one, for `add_models` to fill."""
    i = battle.table.base_count
    unit = battle.units[i]
    battle.table.base_count += 1
    unit.side, unit.roster, unit.model_points, unit.model_radius = side, roster, model_points, 0.0
    unit.front, unit.goal = battle.group_count, NOBODY
    unit.models = unit.hp = unit.wounds = unit.engaged = unit.actions_left = 0
    unit.is_out = unit.has_auras = unit.has_begun = unit.has_acted = False
    unit.skips = unit.moved = unit.charged = unit.is_touched = False
    for n in range(battle.setting.counter_count):
        unit.counters[n] = 0
    for n in range(battle.setting.action_count):
        unit.taken[n] = 0
    open_account(battle.accounts, i, side, roster)


@routine
def add_models(battle: Battle, p: int, count: int) -> None:
    """Of profile p, to the newest unit. They are hit after those that it has."""
    table, referee, i = battle.table, battle.referee, battle.table.base_count - 1
    unit, profile, group = battle.units[i], referee.profiles[p], battle.groups[battle.group_count]
    battle.group_count += 1
    group.profile, group.alive = p, count
    for w in range(profile.weapons.first, profile.weapons.last):
        group.uses[w - profile.weapons.first] = referee.weapons[w].uses
    unit.last = battle.group_count
    unit.full_models = unit.models = unit.models + count
    unit.full_hp = unit.hp = unit.hp + count * profile.hp
    unit.model_radius = max(unit.model_radius, profile.radius)
    unit.has_auras |= profile.auras.last > profile.auras.first
    battle.has_auras |= unit.has_auras
    table.radius[i], table.solid[i] = radius_for(unit.models, unit.model_radius), True
    log_event(battle, What.MODELS, i, NOBODY, p, count, 0)
