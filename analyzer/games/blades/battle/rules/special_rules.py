"""The special rules, as far as they need no table. Battles and single rules both use these."""

from analyzer.compiled import inlined, routine
from analyzer.games.blades.battle.rules.model import Model, has, stat
from analyzer.games.blades.battle.rules.rule_tables import RuleTables, d6
from analyzer.games.blades.data.vocabulary import MOST_DICE, STATS, Shock, Stat
from analyzer.skirmish.records import NOBODY

BACKFIRES = -1  # in place of a trap's strength


@inlined
def is_unseen(me: Model, target: Model, by_cover: bool) -> bool:
    """Whether Stealth hides the target from the model. It works only `by_cover`."""
    return by_cover and has(target, Stat.STEALTH) and not has(me, Stat.IGNORES_STEALTH)


@inlined
def hits_friend(rules: RuleTables, crowd: int) -> bool:
    """Roll whether an Evil model's shot into a melee with this `Crowd` hits a friend."""
    rules.faces = 0
    return d6(rules) <= rules.friend_hit_up_to[crowd]


@inlined
def is_executed(rules: RuleTables, failures: int, near_evil_leader: bool) -> bool:
    """Whether an Evil leader kills a model that has failed so many morale dice."""
    return near_evil_leader and failures >= rules.wrath_failures


@inlined
def trap_strength(dice: int, successes: int) -> int:
    """The strength of a trap that is set with this roll: 0 for no trap, or BACKFIRES."""
    if dice - successes >= MOST_DICE:
        return BACKFIRES
    return successes


@inlined
def causes_terror(source: Model, victim: Model) -> bool:
    """Whether the source has Terror, or is of the kind that the victim has a Phobia of."""
    return has(source, Stat.TERROR) or source.kind == victim.feared_kind


@inlined
def ignores_shock(me: Model, shock: int) -> bool:
    """Whether the model takes no morale test for this `Shock`."""
    if shock == Shock.GRUESOME:
        return has(me, Stat.IGNORES_GORE)
    return shock == Shock.TERROR and has(me, Stat.IGNORES_TERROR)


@inlined
def pick_phobia(rules: RuleTables, me: Model) -> None:
    """Roll for the kind of model that this one fears."""
    rules.faces = 0
    me.feared_kind = rules.phobias[d6(rules) - 1]


@routine
def pick_insanity(rules: RuleTables, me: Model) -> None:
    """Roll on the Insanity table. A later result replaces an earlier one only if it is worse."""
    rules.faces = 0
    face = d6(rules)
    if face > me.insanity:
        for which in range(STATS):
            me.stats[which] += rules.insanities[face].stats[which]
            me.stats[which] -= rules.insanities[me.insanity].stats[which]
        me.insanity = face


@inlined
def may_mutate(rules: RuleTables, me: Model, successes: int) -> bool:
    """Whether an activation with so many successes makes the model roll to mutate."""
    return has(me, Stat.MUTATES) and successes >= rules.mutation_successes


@inlined
def roll_to_mutate(rules: RuleTables) -> bool:
    rules.faces = 0
    return d6(rules) >= rules.mutates_on


@routine
def mutate(rules: RuleTables, me: Model) -> tuple[int, int]:
    """Roll on the table of mutations, and apply the result.

    Returns the face, and the stat that was raised. That is NOBODY if it was already at its limit.
    """
    rules.faces = 0
    face = d6(rules)
    row = rules.mutations[face - 1]
    which = row.first
    if row.second != NOBODY and me.stats[row.second] < row.most:
        # If either stat can rise, a die picks between them.
        if me.stats[row.first] >= row.most or d6(rules) > 3:
            which = row.second
    if me.stats[which] >= row.most:
        return face, NOBODY
    me.stats[which] += 1
    if which == Stat.QUALITY:
        me.base_quality += 1
    return face, which


@inlined
def potion_actions(potion: int, in_mouth: bool) -> int:
    """How many actions it takes to use a potion: one to sip it, and one to breathe fire."""
    actions = 0
    if not in_mouth:
        actions += 1
    if potion == Stat.BREATH:
        actions += 1
    return actions


@inlined
def spill(me: Model) -> int:
    """The model loses the potion in its mouth. Returns its strength if it is poison, or else 0."""
    if me.mouth == NOBODY:
        return 0
    venom = 0
    if me.mouth == Stat.VENOM:
        venom = stat(me, Stat.VENOM)
    me.stats[me.mouth] = 0
    me.mouth = NOBODY
    return venom
