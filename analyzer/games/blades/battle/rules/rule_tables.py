"""The game's rule tables, with the dice and the last roll. A roll needs no more than these."""

from typing import Annotated

from analyzer.compiled import Many, Record, inlined
from analyzer.dice.stream import Stream, roll_die
from analyzer.games.blades.data.vocabulary import MOST_DICE, STATS

_FACES_MODULUS = 100_000_000  # keeps eight earlier faces, so that `faces` cannot overflow


class Score(Record):
    """One side of an opposed roll, term by term."""

    die: int
    combat: int
    outnumbered: int
    size: int  # for being bigger, or for the target's exposure
    helpless: int  # for facing a fallen or transfixed enemy
    effort: int  # for facing a power blow or an aimed shot
    range: int
    cover: int
    special_rules: int  # for being mounted, dashing or a good shot
    bonus: int  # the sum of all the terms but the die
    total: int  # the die plus the bonus, and at least `least_total`


class Change(Record):
    """What Insanity, or being raised, adds to a model."""

    stats: Annotated[Many[int], STATS]


class Mutation(Record):
    """A row of the table of mutations."""

    first: int  # the stat that it raises
    second: int  # a stat that it may raise instead, or NOBODY
    most: int  # the level past which it raises neither


class RuleTables(Record):
    """The numbers and tables of the rules, and the dice that are rolled against them.

    The fields up to `flees_to_own_edge` are those of the ruleset's `base`, by the same names. The
    rest come from its `tables`: see `pack_rule_tables`. Lengths are in cm.
    """

    lengths: Annotated[Many[float], 3]  # in cm, by SHORT, MEDIUM and LONG
    turnover: int  # so many failed activation dice end the turn
    kills_at: int  # a winner kills with this multiple of the loser's total
    gruesome_at: int  # a kill with this multiple is gruesome
    least_total: int
    recoil: float  # how far a loser is pushed back, in widths of its base
    outnumbered: int
    bigger: int
    helpless: int
    helpless_harms_on: int  # the lowest die with which a helpless model's win does harm
    power_blow: int
    aimed_shot: int
    ranges: Annotated[Many[int], 3]  # the modifier to a shot in each range band
    cover: int
    shot_at_fallen: int
    shot_at_transfixed: int
    poisons_on: int
    dies_at: int  # the Quality at which a model dies
    leader_range: float
    gruesome_range: float
    morale_dice: int
    hazard_dice: int
    spell_ranges: Annotated[Many[float], MOST_DICE]  # by the spell's power, from 1
    transfix_ranges: int
    transfix_into_melee: bool
    flees_to_own_edge: bool
    friend_hit_up_to: Annotated[Many[int], 3]  # the highest face that hits a friend, by `Crowd`
    wrath_range: float  # within this, an Evil leader kills a friend that fails a morale test
    wrath_failures: int  # the failed dice for which it does so
    trap_length: float
    trap_reach: float
    crossing_dice: int
    backfire_strength: int  # the strength of a trap that backfires
    most_traps: int
    breath_range: float
    phobias: Annotated[Many[int], 6]  # the kind of model that is feared, for each face
    insanity_on_terror: bool
    insanities: Annotated[Many[Change], 7]  # by face; 0 is sanity
    mutation_successes: int
    mutates_on: int
    mutations: Annotated[Many[Mutation], 6]
    return_dice: int  # rolled in each turn for a dead Immortal
    return_successes: int
    raising_actions: int
    raising_range: float
    raised: Change  # what a model gains by being raised
    raised_quality: int  # the steps of Quality that it loses
    stream: Stream
    faces: int  # the last few dice rolled, one decimal digit each, for the log
    attack: Score  # the attacker's side of the last opposed roll
    defence: Score  # the defender's side


@inlined
def d6(rules: RuleTables) -> int:
    """Roll a die, and keep its face for the log."""
    face = roll_die(rules.stream, 6)
    rules.faces = rules.faces % _FACES_MODULUS * 10 + face
    return face
