"""The worth of those results that take or restore HP at once, to the side of their recipient."""

from analyzer.compiled import inlined, routine
from analyzer.games.custom.battle.rules.effects import attack_by_effect
from analyzer.games.custom.battle.rules.estimates import NO_CAP, damage_cap_on, expected_losses
from analyzer.games.custom.battle.rules.events import any_group_has
from analyzer.games.custom.battle.rules.program import EffectRef, PackedStep
from analyzer.games.custom.battle.rules.targeting import distance_between, is_in_sight
from analyzer.games.custom.battle.state import UNSEEN, Battle, Response, is_away, is_out
from analyzer.games.custom.data.vocabulary import Event, Outcome
from analyzer.games.custom.tactics.measures import full_worth, harm_done, hp_worth, share_of
from analyzer.games.custom.tactics.trials import expect_result
from analyzer.games.custom.tactics.unit_estimates import estimate_unit
from analyzer.skirmish.records import NOBODY
from analyzer.table.geometry import TOUCH

_COMES_INTO_SIGHT = 0.4  # the chance that a hidden enemy's move shows it
_REVIVED = 0.7  # the share of its worth that a model has, when it comes back late
_LAST_BLOW = 0.15  # the worth of a dying model's attack, as a share of its own


@inlined
def is_direct(step: PackedStep) -> bool:
    """Return whether `direct_worth` values a result."""
    is_on_hp = step.outcome == Outcome.WOUND or step.outcome == Outcome.HEAL
    is_on_models = step.outcome == Outcome.REMOVE or step.outcome == Outcome.REVIVE
    return is_on_hp or is_on_models or step.outcome == Outcome.ATTACK


@routine
def direct_worth(battle: Battle, response: Response, at: int, j: int) -> float:
    """Return the worth of a response's result `at` on unit j, to that unit's side."""
    step, unit = battle.program.steps[at], battle.position.units[j]
    most = NO_CAP
    if step.outcome == Outcome.WOUND:
        most = damage_cap_on(battle, unit, unit.front)
    elif step.outcome == Outcome.HEAL:
        most = unit.wounds
    elif step.outcome == Outcome.REVIVE:
        most = unit.full_models - unit.models
    if step.outcome == Outcome.ATTACK and response.event == Event.DEATH and j == response.unit:
        last_blow = _LAST_BLOW * unit.model_points * battle.outlook.kill_scale
        return last_blow * expect_result(battle, response, at, most)[2]
    is_gone = is_out(unit) and step.outcome != Outcome.REVIVE
    if most == 0 or is_gone or is_away(unit):
        return 0.0
    mean, variance, chance = expect_result(battle, response, at, most)
    if mean <= 0:
        return 0.0
    if step.outcome == Outcome.WOUND:
        lost, kill = expected_losses(mean, variance, 1 - chance, unit.hp)
        return -full_worth(battle, unit) * share_of(battle, unit, lost, kill, 0.0)
    if step.outcome == Outcome.HEAL:
        return full_worth(battle, unit) * share_of(battle, unit, min(mean, most), 0.0, 0.0)
    if step.outcome == Outcome.REVIVE:
        return _REVIVED * min(mean, most) * unit.model_points * battle.outlook.kill_scale
    if step.outcome == Outcome.REMOVE:
        return -chance * full_worth(battle, unit) * share_of(battle, unit, unit.hp, 1.0, 0.0)
    return chance * _worth_of_attack(battle, response, step.kinds, j)


@inlined
def _worth_of_attack(battle: Battle, response: Response, kinds: int, j: int) -> float:
    """Return the worth to unit j's side of a `do: attack` that is for unit j."""
    attacker, target = attack_by_effect(battle, response, j)
    enemies = battle.position.sides[1 - battle.position.units[attacker].side]
    best = 0.0
    for k in range(enemies.first, enemies.last):
        if (target != NOBODY and k != target) or is_out(battle.position.units[k]):
            continue
        distance = distance_between(battle, attacker, k)
        if attacker == response.unit and k == response.other:
            distance = response.distance
        seen = 1.0
        if not is_in_sight(battle, attacker, k):
            seen = _COMES_INTO_SIGHT if response.event == Event.ENEMY_MOVED else 0.0
        best = max(best, strike_worth(battle, attacker, k, kinds, distance, seen))
    return best if attacker == j else -best


@routine
def strike_worth(battle: Battle, i: int, j: int, kinds: int, distance: float, seen: float) -> float:
    """Return the worth of one strike of unit i on unit j, with these kinds and from so far.

    `seen` is the chance that unit j is in sight.
    """
    unit = battle.position.units[i]
    best = 0.0
    for b in range(unit.band_count):
        band = unit.bands[b]
        if band.kind & kinds == 0 or not band.least - TOUCH <= distance <= band.reach + TOUCH:
            continue
        chance = 1.0 if band.kind & UNSEEN else seen
        if chance > 0:
            estimate = estimate_unit(battle, i, j, band, False)
            harm = harm_done(battle, estimate, 1, battle.position.units[j])
            best = max(best, chance * (harm - estimate.back * hp_worth(battle, unit)))
    return best


@inlined
def is_first_copy(battle: Battle, j: int, g: int, ref: EffectRef) -> bool:
    """Return whether unit j runs a response for its group g, and not for a later one."""
    return not any_group_has(battle, g + 1, battle.position.units[j].last, ref)


@routine
def suppose_response(
    battle: Battle, response: Response, j: int, g: int, ref: EffectRef, other: int, distance: float
) -> None:
    """Make `response` stand for one of unit j's group g, with another unit so far away."""
    response.event, response.unit, response.other = ref.event, j, other
    response.profile = battle.position.groups[g].profile
    response.procedure, response.use = ref.number, ref.use
    response.distance = distance
    response.melee = other != NOBODY and distance <= battle.rules.engagement_range + TOUCH
    response.lost = 1 if ref.event == Event.AFTER_ATTACKED else 0
    response.dealt = 1 if ref.event == Event.AFTER_ATTACK else 0
