"""The special rules, as far as they need no table. Battles and single rules both use these."""

from analyzer.compiled import inlined, routine
from analyzer.games.blades.battle.rules.referee import Model, Referee, d6, has
from analyzer.games.blades.data.vocabulary import MOST_DICE, STATS, Shock, Stat
from analyzer.skirmish.records import NOBODY

BACKFIRES = -1  # in place of a trap's strength


@inlined
def is_unseen(me: Model, target: Model, by_cover: bool) -> bool:
    return by_cover and has(target, Stat.STEALTH) and not has(me, Stat.IGNORES_STEALTH)


@inlined
def hits_friend(referee: Referee, crowd: int) -> bool:
    """Roll for an Evil model's shot into a melee with this `Crowd`."""
    referee.faces = 0
    return d6(referee) <= referee.friend_hit_up_to[crowd]


@inlined
def is_executed(referee: Referee, failures: int, near_evil_leader: bool) -> bool:
    """Whether an Evil leader kills a model that has failed so many morale dice."""
    return near_evil_leader and failures >= referee.wrath_failures


@inlined
def trap_strength(dice: int, successes: int) -> int:
    """0 is no trap."""
    return BACKFIRES if dice - successes >= MOST_DICE else successes


@inlined
def causes_terror(source: Model, victim: Model) -> bool:
    """By having Terror, or by being of the kind that the victim has a Phobia of."""
    return has(source, Stat.TERROR) or source.kind == victim.feared_kind


@inlined
def ignores(me: Model, shock: int) -> bool:
    """Whether it takes no morale test for this `Shock`."""
    if shock == Shock.GRUESOME:
        return has(me, Stat.IGNORES_GORE)
    return shock == Shock.TERROR and has(me, Stat.IGNORES_TERROR)


@inlined
def pick_phobia(referee: Referee, me: Model) -> None:
    referee.faces = 0
    me.feared_kind = referee.phobias[d6(referee) - 1]


@routine
def pick_insanity(referee: Referee, me: Model) -> None:
    """Roll on the table. A later result replaces an earlier one only if it is worse."""
    referee.faces = 0
    face = d6(referee)
    if face > me.insanity:
        for which in range(STATS):
            me.stats[which] += referee.insanities[face].stats[which]
            me.stats[which] -= referee.insanities[me.insanity].stats[which]
        me.insanity = face


@inlined
def may_mutate(referee: Referee, me: Model, successes: int) -> bool:
    """Whether an activation with so many successes makes it roll to mutate."""
    return has(me, Stat.MUTATES) and successes >= referee.mutation_successes


@inlined
def roll_to_mutate(referee: Referee) -> bool:
    referee.faces = 0
    return d6(referee) >= referee.mutates_on


@routine
def mutate(referee: Referee, me: Model) -> tuple[int, int]:
    """Roll on the table. Returns the face, and the stat raised: NOBODY if it was at its most."""
    referee.faces = 0
    face = d6(referee)
    row = referee.mutations[face - 1]
    which = row.first
    if row.second != NOBODY and me.stats[row.second] < row.most:
        if me.stats[row.first] >= row.most or d6(referee) > 3:
            which = row.second
    if me.stats[which] >= row.most:
        return face, NOBODY
    me.stats[which] += 1
    if which == Stat.QUALITY:
        me.base_quality += 1
    return face, which


@inlined
def potion_actions(potion: int, in_mouth: bool) -> int:
    """The actions until it has had its effect: one to sip it, and one to breathe fire."""
    return int(not in_mouth) + int(potion == Stat.BREATH)


@inlined
def spill(me: Model) -> int:
    """A fall costs it the potion in its mouth. Returns the strength of any poison in that."""
    if me.mouth == NOBODY:
        return 0
    venom = me.stats[me.mouth] if me.mouth == Stat.VENOM else 0
    me.stats[me.mouth] = 0
    me.mouth = NOBODY
    return venom
