"""The common scale of the tactics: what a unit, and harm to it, are worth in points."""

from analyzer.compiled import inlined, routine
from analyzer.games.custom.battle.rules.estimates import expected_losses
from analyzer.games.custom.battle.rules.markers import highest_score, lead_of
from analyzer.games.custom.battle.rules.units import front_of
from analyzer.games.custom.battle.state import Battle, Unit
from analyzer.games.custom.tactics.state import Style, UnitEstimate
from analyzer.skirmish.records import NOBODY

FRIENDLY_FIRE = 1.8  # what harm that a side does to itself counts for, against harm to an enemy
_LEAST_KILL_SCALE = 0.03  # even a kill that wins nothing is better than standing idle
_LEAST_STRIDE = 1e-6
_MOST_COUNTER_HARM = 0.5  # the share of a unit's worth that one turn's counters can take
# A side that needs a fight is as bold as its style after so many rounds, and after so many with no
# attack it has no caution at all.
_ROUNDS_TO_BE_BOLD = 2


@inlined
def style_of(battle: Battle, i: int) -> Style:
    return battle.seats[battle.position.units[i].side].style


@inlined
def is_careful(battle: Battle, i: int) -> bool:
    """Return whether unit i's side searches widely, and takes none of `skilled`'s short cuts."""
    return style_of(battle, i).bearings > 0


@inlined
def is_learned(battle: Battle, i: int) -> bool:
    return style_of(battle, i).policy.is_on


@inlined
def stride_of(unit: Unit) -> float:
    """Return how far a unit moves in a turn. It is never 0, so it can be divided by."""
    return max(unit.pace.stride, _LEAST_STRIDE)


@routine
def set_scales(battle: Battle, s: int) -> None:
    """Ready the outlook for a decision of side s, and forget the last survey."""
    outlook, style = battle.outlook, battle.seats[s].style
    outlook.side = s
    outlook.unit = outlook.striker = outlook.struck = NOBODY
    outlook.least_nearness = 0.0
    outlook.rounds_left = battle.rules.turns - max(battle.position.progress.round, 1) + 1
    outlook.kill_scale = _kill_scale(battle, style)
    # Wounds that nobody has time to follow up are worth less: 45% in the last round.
    outlook.wound_share = style.wound_share * min(0.35 * outlook.rounds_left + 0.1, 1.0)
    boldness = stall = 0.0
    if needs_a_fight(battle, s):
        progress = battle.position.progress
        stall = min((progress.round - progress.last_attack_round) / _ROUNDS_TO_BE_BOLD, 1.0)
        boldness = style.boldness * min(max(progress.round - 1, 0) / _ROUNDS_TO_BE_BOLD, 1.0)
    outlook.caution = style.caution * (1 - max(boldness, stall))
    outlook.reply_cost = style.reply_cost * (1 - max(boldness, stall) / 2)
    outlook.first_blow = outlook.caution
    if not battle.position.progress.by_markers and stall < 1:
        outlook.first_blow = style.first_blow


@inlined
def _kill_scale(battle: Battle, style: Style) -> float:
    """Return what killing one point of the enemy is worth.

    Where markers decide, a kill is worth the markers that its victim would still have won.
    """
    rules = battle.rules
    if not battle.position.progress.by_markers:
        return 1.0
    share_left = (battle.outlook.rounds_left - 0.6) / rules.turns  # this round is partly over
    by_score = style.marker_worth * rules.kill_score / highest_score(battle)
    return style.kill_worth * share_left + by_score + _LEAST_KILL_SCALE


@inlined
def needs_a_fight(battle: Battle, s: int) -> bool:
    """Return whether kills decide, and side s is not ahead. Markers would draw it on anyway."""
    if battle.position.progress.by_markers:
        return False
    lead = lead_of(battle) if s == 0 else -lead_of(battle)
    return lead <= battle.rules.draw_margin


@inlined
def full_worth(battle: Battle, unit: Unit) -> float:
    return unit.model_points * unit.full_models * battle.outlook.kill_scale


@inlined
def worth_left(battle: Battle, unit: Unit) -> float:
    return unit.model_points * unit.models * battle.outlook.kill_scale


@inlined
def hp_worth(battle: Battle, unit: Unit) -> float:
    return unit.model_points / front_of(battle, unit).hp * battle.outlook.kill_scale


@inlined
def losses(estimate: UnitEstimate, attacks: int, hp: int) -> tuple[float, float]:
    """Return the HP that so many attacks take from a unit with `hp`, and the chance of all."""
    miss = estimate.miss if attacks == 1 else estimate.miss**attacks
    return expected_losses(attacks * estimate.mean, attacks * estimate.variance, miss, hp)


@inlined
def harm_done(battle: Battle, estimate: UnitEstimate, attacks: int, unit: Unit) -> float:
    """Return what so many attacks cost a unit."""
    lost, kill = losses(estimate, attacks, unit.hp)
    return full_worth(battle, unit) * share_of(battle, unit, lost, kill, attacks * estimate.harm)


@inlined
def share_of(battle: Battle, unit: Unit, lost: float, kill: float, harm: float) -> float:
    """Return the share of a unit's full worth that goes with `lost` HP and counters' `harm`.

    `kill` is the chance that it is destroyed. Wounds on a lone model count only in part.
    """
    wound_share = battle.outlook.wound_share
    by_counters = min(harm, _MOST_COUNTER_HARM) * (1 - kill)
    if unit.models > 1:
        by_wounds = lost / unit.full_hp * (1 - (1 - wound_share) / unit.models)
        return by_wounds + by_counters * unit.hp / unit.full_hp
    by_wounds = wound_share * lost / unit.full_hp
    return by_wounds + ((1 - wound_share) * kill + by_counters) / unit.full_models


@inlined
def value_of_attacks(once: float, most: float, attacks: int, most_attacks: int) -> float:
    """Interpolate the value of so many attacks, from that of one and that of `most_attacks`."""
    share = max(min(attacks, most_attacks) - 1, 0) / max(most_attacks - 1, 1)
    return once * min(attacks, 1) + share * (most - once)
