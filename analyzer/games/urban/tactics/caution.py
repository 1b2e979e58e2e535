"""How a side sees the battle as its turn starts: how careful to be, and what safety is worth."""

from analyzer.compiled import inlined, routine
from analyzer.games.urban.battle.rules.abilities import half_of
from analyzer.games.urban.battle.rules.wounds import share_lost
from analyzer.games.urban.battle.state import Battle, Side
from analyzer.skirmish.records import NOBODY

_REAL_HARM = 0.02  # of the enemy's points. Scratches are no reason to go on waiting.
_DEADLY = 0.04  # the share of a model that fire must take in a turn, for it to lie in wait
_OUTRANGED = 8.0  # cm
_FAR_BEHIND = 0.75  # in the share of points lost
_LATE = 0.75  # of the turn limit
_TINY = 1e-9  # keeps a divisor above 0


@routine
def update_caution(battle: Battle, s: int) -> None:
    """Set side s's caution for this turn, by whether it is ahead and how strong it still is."""
    side = battle.sides[s]
    style = side.style
    harm_done = share_lost(battle, 1 - s)
    harm_taken = share_lost(battle, s)
    if harm_done > side.harm_done + _REAL_HARM:
        side.quiet_turns = 0
        side.harm_done = harm_done
    side.harm_done = min(side.harm_done, harm_done)  # wounds can heal

    margin = battle.setting.draw_margin
    side.is_ahead = harm_done - harm_taken > margin
    our_power = _power_of(battle, s)
    their_power = _power_of(battle, 1 - s) + _TINY
    odds = our_power * (1 - harm_taken) / (their_power * (1 - harm_done) + _TINY)
    side.is_outmatched = side.is_ahead and odds < style.outmatched
    side.defence_worth = min(our_power / their_power, 1.0)
    side.caution = style.caution
    if harm_taken - harm_done > margin:
        side.caution *= style.losing_caution
    # If nobody came out of cover or into range, the battle would never be fought.
    if side.quiet_turns > style.patience and not side.is_ahead:
        side.caution = 0.0
    side.quiet_turns += 1
    side.is_lurking = style.lurk_caution > 0 and _should_lurk(battle, s, harm_taken - harm_done)
    if side.is_lurking:
        side.caution = style.lurk_caution


@inlined
def _should_lurk(battle: Battle, s: int, deficit: float) -> bool:
    """Whether side s is down to a hero who must get close, and would be shot on the way there.

    It comes out if it is behind, and either far behind or short of time.
    """
    side, enemy = battle.sides[s], battle.sides[1 - s]
    is_late = battle.turn > _LATE * battle.setting.turns
    if side.standing_count != 1 or deficit > (
        battle.setting.draw_margin if is_late else _FAR_BEHIND
    ):
        return False
    me = battle.models[side.standing[0]]
    if me.main_weapon == NOBODY or me.speed <= 0 or 2 * me.points < side.points:
        return False
    reach = battle.weapons[me.main_weapon].range + half_of(me.speed) + _OUTRANGED
    fire = 0.0
    for n in range(enemy.standing_count):
        foe = battle.models[enemy.standing[n]]
        if foe.threat_range > reach:
            fire += foe.shot_power
    return fire > _DEADLY * me.worth


@inlined
def delay_cost_of(side: Side) -> float:
    return side.style.lurk_delay_cost if side.is_lurking else side.style.delay_cost


@inlined
def _power_of(battle: Battle, s: int) -> float:
    """The points a turn that a side can still take."""
    side = battle.sides[s]
    power = 0.0
    for n in range(side.standing_count):
        model = battle.models[side.standing[n]]
        if model.main_weapon == NOBODY:
            continue
        if battle.weapons[model.main_weapon].uses > 0:
            power += model.power
        else:
            power += model.melee_power
    return power
