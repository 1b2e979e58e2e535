"""How a side sees the battle as its turn starts: how careful to be, and what safety is worth."""

from analyzer.compiled import inlined, routine
from analyzer.games.urban.battle.rules.wounds import share_lost
from analyzer.games.urban.battle.state import Battle
from analyzer.skirmish.records import NOBODY

_REAL_HARM = 0.02  # of the enemy's points. Scratches are no reason to go on waiting.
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
