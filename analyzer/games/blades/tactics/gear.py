"""Skilled play's options for potions and traps. Values are in points."""

from analyzer.compiled import inlined, routine
from analyzer.games.blades.battle.rules.gear import mark_trap_site, may_disarm
from analyzer.games.blades.battle.rules.lengths import move_length
from analyzer.games.blades.battle.rules.model import Model, has, stat
from analyzer.games.blades.battle.state import Battle
from analyzer.games.blades.battle.tactics_state import Goal
from analyzer.games.blades.data.vocabulary import Stat
from analyzer.games.blades.tactics.plans import guards_a_trap, offer
from analyzer.games.blades.tactics.positions import READY_RANGE
from analyzer.games.blades.tactics.worth import style_of
from analyzer.skirmish.records import NOBODY

_MIGHT_SHARE = 0.06  # the share of a model's price that +1 in one melee is worth
_SIP_SHARE = 0.02  # the share of its price that a potion is worth, once ready in the mouth


@routine
def weigh_gear(battle: Battle, i: int) -> None:
    """Once an enemy is near model i, offer sipping a potion, and removing or setting a trap."""
    me = battle.models[i]
    if battle.plan.nearest_gap > READY_RANGE:
        return
    if me.mouth == NOBODY:
        _weigh_potions(battle, me)
    if has(me, Stat.TRAPS) and me.contacts <= 0:
        _weigh_traps(battle, i)


@inlined
def _weigh_potions(battle: Battle, me: Model) -> None:
    """Offer taking one of the model's potions into its mouth."""
    if has(me, Stat.MIGHT):
        value = _MIGHT_SHARE * stat(me, Stat.MIGHT) * me.points
        offer(battle, value, Goal.SIP, Stat.MIGHT.value, 0, 1, 0.0)
        return
    needs_its_voice = has(me, Stat.LEADS) or has(me, Stat.CASTS)
    if me.contacts != 0 or needs_its_voice:
        return
    foe = battle.models[battle.plan.nearest]
    if has(me, Stat.BREATH):
        offer(battle, 2 * _SIP_SHARE * me.points, Goal.SIP, Stat.BREATH.value, 0, 1, 0.0)
    elif has(me, Stat.VENOM) and stat(me, Stat.MELEE) >= stat(foe, Stat.MELEE):
        # A weaker model is too likely to fall, and so to poison itself.
        offer(battle, _SIP_SHARE * me.points, Goal.SIP, Stat.VENOM.value, 0, 1, 0.0)


@inlined
def _weigh_traps(battle: Battle, i: int) -> None:
    """Offer removing each enemy trap in reach, and setting one if the nearest foe could charge."""
    me, plan = battle.models[i], battle.plan
    value = style_of(battle).trap * me.points
    for k in range(battle.hazard_count):
        if battle.hazards[k].side != me.side and may_disarm(battle, i, k):
            offer(battle, value, Goal.DISARM, k, 0, 1, 0.0)
    foe = battle.models[plan.nearest]
    if foe.contacts == 0 and plan.nearest_gap < 2 * move_length(battle.rule_tables, foe):
        if not guards_a_trap(battle, i) and mark_trap_site(battle, i, plan.nearest):
            offer(battle, value, Goal.SET_TRAP, plan.nearest, 0, 1, 0.0)
