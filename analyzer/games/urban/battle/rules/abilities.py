"""Finding the effects of abilities that bear on a model, and the stats that they give it."""

from analyzer.compiled import inlined, routine
from analyzer.games.urban.battle.log import What, log_event
from analyzer.games.urban.battle.state import (
    Battle,
    Life,
    Model,
    MovementUsed,
    PackedEffect,
    Stance,
)
from analyzer.games.urban.data.vocabulary import Action, Do, Fact, When, Whom
from analyzer.skirmish.accounts import count_use
from analyzer.skirmish.records import NOBODY
from analyzer.table.geometry import TOUCH, gap, within


@inlined
def can(model: Model, verb: Do) -> bool:
    """Whether any effect with this verb is on the model, or in an aura that may reach it."""
    return (model.verbs >> verb) & 1 != 0


@inlined
def has_trigger(model: Model, when: When) -> bool:
    """Whether any effect with this `when` is on the model, or in an aura that may reach it."""
    return (model.triggers >> when) & 1 != 0


@inlined
def touching(battle: Battle, i: int, j: int) -> bool:
    """Whether two bases are in contact, with both models on the ground."""
    table = battle.table
    if not within(table, i, table.x[j], table.y[j], table.radius[j]):
        return False
    return battle.models[i].stance != Stance.ALOFT and battle.models[j].stance != Stance.ALOFT


@routine
def is_engaged(battle: Battle, i: int) -> bool:
    """Whether model i is in contact with an enemy."""
    enemy = battle.sides[1 - battle.models[i].side]
    for n in range(enemy.standing_count):
        if touching(battle, i, enemy.standing[n]):
            return True
    return False


@inlined
def effect_count(battle: Battle, i: int, when: When) -> int:
    """How many effects `nth_effect` has to offer: the model's own, then its side's auras."""
    me = battle.models[i]
    if not has_trigger(me, when):
        return 0
    side = battle.sides[me.side]
    return me.first_aura - me.first_effect + side.last_aura - side.first_aura


@inlined
def nth_effect(battle: Battle, i: int, n: int) -> int:
    """The number of the n-th effect that may bear on model i. See `effect_count`."""
    me = battle.models[i]
    e = me.first_effect + n
    if e < me.first_aura:
        return e
    return battle.auras[battle.sides[me.side].first_aura + e - me.first_aura]


@routine
def applies(battle: Battle, e: int, i: int, other: int, weapon: int, facts: int) -> bool:
    """Whether effect e has uses left and its conditions hold for model i.

    `other`, `weapon` and `facts` are those of the attack, or NOBODY, NOBODY and 0 outside one.
    """
    effect = battle.effects[e]
    me = battle.models[i]
    if effect.uses <= 0 or facts & effect.facts != effect.facts:
        return False
    if me.hp > effect.most_hp or battle.turn < effect.from_turn:
        return False
    if effect.only_weapon != NOBODY and effect.only_weapon != weapon:
        return False
    if effect.other_tags != 0:
        if other == NOBODY or battle.models[other].tags & effect.other_tags == 0:
            return False
    if effect.other_living >= 0:
        if other == NOBODY or battle.models[other].living != effect.other_living:
            return False
    if effect.engaged >= 0 and is_engaged(battle, i) != effect.engaged:
        return False
    return not effect.aura or _first_aura_of_its_kind(battle, e, i)


@inlined
def is_for(effect: PackedEffect, model: Model) -> bool:
    """Whether a model has one of the tags that an effect asks of its recipients, if it asks."""
    return effect.whom_tags == 0 or model.tags & effect.whom_tags != 0


@inlined
def aura_reaches(battle: Battle, effect: PackedEffect, i: int) -> bool:
    """Whether an aura's bearer is on the table and near enough, and model i is open to it."""
    me = battle.models[i]
    bearer = battle.models[effect.owner]
    if bearer.life != Life.FIGHTING or (effect.whom == Whom.SQUAD and bearer.squad != me.squad):
        return False
    if not is_for(effect, me):
        return False
    if effect.do == Do.TAKE_HIT:
        same_height = (bearer.stance == Stance.ALOFT) == (me.stance == Stance.ALOFT)
        if effect.owner == i or not same_height:
            return False
    if effect.magic and can(me, Do.IGNORE) and ignores_magic(battle, i):
        return False
    return effect.uses > 0 and gap(battle.table, effect.owner, i) <= effect.within + TOUCH


@routine
def _first_aura_of_its_kind(battle: Battle, e: int, i: int) -> bool:
    """Whether aura e is the first of its kind to reach model i. Alike auras do not stack."""
    side = battle.sides[battle.models[i].side]
    for n in range(side.first_aura, side.last_aura):
        aura = battle.effects[battle.auras[n]]
        if aura.key == battle.effects[e].key and aura_reaches(battle, aura, i):
            return battle.auras[n] == e
    return False


@routine
def ignores_magic(battle: Battle, i: int) -> bool:
    """Whether model i ignores all magic attacks, which makes it immune to other magic too."""
    me = battle.models[i]
    for e in range(me.first_effect, me.first_aura):
        effect = battle.effects[e]
        if effect.do == Do.IGNORE and effect.facts == Fact.MAGIC and effect.uses > 0:
            return me.hp <= effect.most_hp and battle.turn >= effect.from_turn
    return False


@routine
def find_effect(
    battle: Battle, i: int, when: When, verb: Do, other: int, weapon: int, facts: int
) -> int:
    """The first effect on model i with this trigger and verb that applies, or NOBODY.

    `other`, `weapon` and `facts` are as for `applies`.
    """
    for n in range(effect_count(battle, i, when)):
        e = nth_effect(battle, i, n)
        effect = battle.effects[e]
        if (
            effect.do == verb
            and effect.when == when
            and applies(battle, e, i, other, weapon, facts)
        ):
            return e
    return NOBODY


@inlined
def find_trait(battle: Battle, i: int, verb: Do) -> int:
    """Model i's first `always` effect with this verb that applies now, or NOBODY."""
    if not can(battle.models[i], verb):
        return NOBODY
    return find_effect(battle, i, When.ALWAYS, verb, NOBODY, NOBODY, 0)


@routine
def spend(battle: Battle, e: int) -> None:
    """Spend and count one use of effect e. It does nothing if e is NOBODY."""
    if e != NOBODY:
        effect = battle.effects[e]
        effect.uses -= 1
        count_use(battle.accounts, effect.owner, effect.use)
        log_event(battle, What.ABILITY, effect.owner, NOBODY, effect.ability, effect.do, 0)


@inlined
def count_move(battle: Battle, i: int) -> None:
    count_use(battle.accounts, i, battle.models[i].first_action_use + Action.MOVE.value)


@inlined
def count_attack(battle: Battle, i: int) -> None:
    """Count in the ledger that model i attacked this activation, with however many weapons."""
    me = battle.models[i]
    action = Action.ATTACK.value
    if me.movement_used > MovementUsed.NONE:
        action = Action.MOVE_AND_ATTACK.value
    count_use(battle.accounts, i, me.first_action_use + action)


@routine
def _stat_bonus(battle: Battle, i: int, verb: Do) -> float:
    """The sum of what `always` effects with this verb add to one of model i's stats."""
    total = 0.0
    for n in range(effect_count(battle, i, When.ALWAYS)):
        e = nth_effect(battle, i, n)
        if battle.effects[e].do == verb and applies(battle, e, i, NOBODY, NOBODY, 0):
            total += battle.effects[e].amount
    return total


@inlined
def is_blind(battle: Battle, i: int) -> bool:
    return battle.models[i].blinded_until >= battle.clock


@routine
def is_rooted(battle: Battle, i: int) -> bool:
    """Whether model i cannot move this turn: it is blind, has just arrived, or is immobile."""
    if is_blind(battle, i) or battle.models[i].arrived_at == battle.clock:
        return True
    return find_trait(battle, i, Do.IMMOBILE) != NOBODY


@routine
def speed_of(battle: Battle, i: int) -> float:
    """The cm of model i's full move this turn, with abilities and statuses."""
    me = battle.models[i]
    if is_rooted(battle, i):
        return 0.0
    speed = me.speed
    if can(me, Do.ADD_SPEED):
        speed = max(speed + _stat_bonus(battle, i, Do.ADD_SPEED), 0.0)
    if me.slowed_until >= battle.clock:
        speed = float(round_down(speed * me.slowed_by))
    return speed


@inlined
def round_down(number: float) -> int:
    """Drop the fraction, but keep a whole number that floating point has left just short."""
    return int(number + 1e-9)


@inlined
def half_of(speed: float) -> float:
    """The cm of half a move, rounded down."""
    return float(int(speed / 2))


@routine
def defence_of(battle: Battle, i: int, magic: bool) -> int:
    """Model i's defence against magic or physical damage, with abilities, shield and statuses."""
    me = battle.models[i]
    if magic:
        defence = me.magic_defence
        verb = Do.ADD_MAGIC_DEFENCE
    else:
        defence = me.defence
        verb = Do.ADD_DEFENCE
    if can(me, verb):
        defence += int(_stat_bonus(battle, i, verb))
    if me.stance == Stance.SHIELDED:
        defence += int(battle.effects[find_trait(battle, i, Do.SHIELD)].amount)
    if me.weakened_until >= battle.clock and not magic:
        defence -= me.weakened_by
    return max(defence, 0)
