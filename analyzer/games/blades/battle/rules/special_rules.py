"""The special rules, as far as they need no table. Battles and single rules both use these."""

from analyzer.compiled import inlined, routine
from analyzer.games.blades.battle.rules.referee import Model, Referee, d6, has
from analyzer.games.blades.data.vocabulary import MOST_DICE, NOBODY, STATS, Shock, Stat

BACKFIRES = -1


@inlined
def is_unseen(me: Model, target: Model, by_cover: bool) -> bool:
    return by_cover and has(target, Stat.STEALTH) and not has(me, Stat.IGNORES_STEALTH)


@inlined
def hits_friend(referee: Referee, crowd: int) -> bool:
    referee.faces = 0
    return d6(referee) <= referee.friend_hit_up_to[crowd]


@inlined
def is_slain_for_cowardice(referee: Referee, failures: int, near_evil_leader: bool) -> bool:
    return near_evil_leader and failures >= referee.wrath_failures


@inlined
def trap_strength(dice: int, successes: int) -> int:
    """0 is no trap."""
    return BACKFIRES if dice - successes >= MOST_DICE else successes


@inlined
def is_terrible(foe: Model, me: Model) -> bool:
    return has(foe, Stat.TERROR) or foe.kind == me.fears


@inlined
def ignores(me: Model, shock: int) -> bool:
    if shock == Shock.GRUESOME:
        return has(me, Stat.IGNORES_GORE)
    return shock == Shock.TERROR and has(me, Stat.IGNORES_TERROR)


@inlined
def pick_phobia(referee: Referee, me: Model) -> None:
    referee.faces = 0
    me.fears = referee.phobias[d6(referee) - 1]


@routine
def go_mad(referee: Referee, me: Model) -> None:
    """A later result replaces an earlier one only if it is worse."""
    referee.faces = 0
    face = d6(referee)
    if face > me.madness:
        for which in range(STATS):
            me.stats[which] += referee.madness[face].stats[which]
            me.stats[which] -= referee.madness[me.madness].stats[which]
        me.madness = face


@inlined
def may_mutate(referee: Referee, me: Model, successes: int) -> bool:
    return has(me, Stat.MUTATES) and successes >= referee.mutation_successes


@inlined
def mutates(referee: Referee) -> bool:
    referee.faces = 0
    return d6(referee) >= referee.mutates_on


@routine
def mutate(referee: Referee, me: Model) -> tuple[int, int]:
    """The face of the table's die, and the stat that it raised: NOBODY if that was at its most."""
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
    me.natural += which == Stat.QUALITY
    return face, which


@inlined
def potion_actions(potion: int, in_mouth: bool) -> int:
    """From now until it has had its effect."""
    return int(not in_mouth) + int(potion == Stat.BREATH)


@inlined
def spill(me: Model) -> int:
    """A fall costs it the potion in its mouth. Returns the strength of any poison in that."""
    if me.mouth == NOBODY:
        return 0
    venom = me.stats[me.mouth] if me.mouth == Stat.VENOM else 0
    me.stats[me.mouth], me.mouth = 0, NOBODY
    return venom
