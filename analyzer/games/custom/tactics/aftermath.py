"""What follows an attack: the responses to it and to a death, such as a model that explodes."""

from analyzer.compiled import inlined, routine
from analyzer.games.custom.battle.rules.program import Trait
from analyzer.games.custom.battle.rules.units import front_of
from analyzer.games.custom.battle.state import MELEE, Battle, has
from analyzer.games.custom.data.vocabulary import Event
from analyzer.games.custom.tactics.responses import response_worth
from analyzer.games.custom.tactics.results import is_first_copy, suppose_response
from analyzer.games.custom.tactics.state import Band
from analyzer.games.custom.tactics.trials import WEIGHED


@inlined
def has_aftermath(battle: Battle, i: int, j: int) -> bool:
    units = battle.position.units
    return has(units[i], Trait.AFTERMATH) or has(units[j], Trait.AFTERMATH)


@routine
def aftermath_worth(battle: Battle, i: int, j: int, band: Band, lost: float, miss: float) -> float:
    """Return the worth to unit i's side of the responses to its attack on unit j from a band.

    The attack takes `lost` HP on average, and none with the chance `miss`.
    """
    target = battle.position.units[j]
    distance = 0.0 if band.kind == MELEE else band.reach
    deaths = lost / (target.hp if target.models == 1 else front_of(battle, target).hp)
    ours = deaths * _responses_to(battle, i, Event.KILL.value, j, distance, 0)
    theirs = deaths * _responses_to(battle, j, Event.DEATH.value, i, distance, 0)
    for chance, hp in ((miss, 0), (1 - miss, round(lost / max(1 - miss, 1e-9)))):
        if chance > 0:
            ours += chance * _responses_to(battle, i, Event.AFTER_ATTACK.value, j, distance, hp)
            theirs += chance * _responses_to(battle, j, Event.AFTER_ATTACKED.value, i, distance, hp)
    return ours - theirs


@routine
def _responses_to(
    battle: Battle, i: int, event: int, other: int, distance: float, hp: int
) -> float:
    """Return the worth to unit i's side of its responses to an attack in which `hp` were lost."""
    program, unit, response = battle.program, battle.position.units[i], battle.supposed[WEIGHED]
    last = unit.front + 1 if event == Event.DEATH else unit.last
    worth = 0.0
    for g in range(unit.front, last):
        events = program.profiles[battle.position.groups[g].profile].events
        for n in range(events.first, events.last):
            ref = program.effect_refs[n]
            if ref.event != event or not ref.is_foreseen:
                continue
            if event == Event.DEATH or is_first_copy(battle, i, g, ref):
                suppose_response(battle, response, i, g, ref, other, distance)
                response.lost *= hp
                response.dealt *= hp
                worth += response_worth(battle, response)
    return worth
