"""The record of one battle. It changes nothing, so a logged battle is the same battle."""

from enum import IntEnum, auto

from analyzer.compiled import inlined, routine
from analyzer.games.blades.battle.rules.referee import Score
from analyzer.games.blades.battle.state import MOST_EVENTS, Battle
from analyzer.games.blades.data.vocabulary import NOBODY, STATS, Stat


class What(IntEnum):
    """Each event also has its model's place."""

    TURN = auto()  # the turn
    STANDS = auto()  # life, fallen, transfixed, Quality: for each model after a side's turn
    QUALITY_ROLL = auto()  # a `Test`, the faces, the Quality, the bonus, the leader's, successes
    TURNOVER = auto()
    ACTS = auto()  # an `Act`, its actions, and the order's target
    LEG = auto()  # a corner of its route, in hundredths
    MOVES = auto()  # a `Gait`, and the length in hundredths
    SCORE = auto()  # the fields of a `Score`; whom: NOBODY for a trap's
    SUFFERS = auto()  # a `Result`
    WEAKENS = auto()  # its new Quality
    LEAVES = auto()  # an `Exit`
    RETURNS = auto()
    SHOCKED = auto()  # a `Shock`
    BALKS = auto()
    TRANSFIXED = auto()
    POISON_DIE = auto()  # the face, and whether it poisons
    STRAY_DIE = auto()  # the face, and the highest that hits a friend; whom: who is hit
    MUTATION_DIE = auto()  # the face
    MUTATES = auto()  # the faces, the row's face, the stat raised, and its new value
    PHOBIA_DIE = auto()  # the face
    INSANITY_DIE = auto()  # the face, and the worst so far
    SPILLS = auto()  # the potion
    TRAP_SET = auto()  # the strength, then the box in hundredths
    TRAP_GONE = auto()  # whether it was sprung, then the box
    TRAP_BACKFIRES = auto()
    FOLLOWS = auto()  # the actions; whom: the swarm's head
    # Lookahead overrules: its gain in percent, then the skilled dice, `Act` and length of move.
    REORDERS = auto()  # whom: the model that skilled would roll for
    FORESEES = auto()  # whom: the skilled order's target


class Test(IntEnum):
    ACTIVATION = auto()
    MORALE = auto()
    TERROR = auto()
    TRANSFIX = auto()
    HAZARD = auto()
    TRAP_SETTING = auto()
    TRAP_CROSSING = auto()
    RISING = auto()


class Gait(IntEnum):
    WALKS = auto()
    FLEES = auto()
    RECOILS = auto()
    FILLS_GAP = auto()


class Exit(IntEnum):
    KILLED = auto()
    GRUESOME = auto()
    WASTED = auto()  # its Quality ran out
    TERRAIN = auto()
    EXECUTED = auto()
    ROUTED = auto()
    OFF_THE_EDGE = auto()
    STRAYS = auto()  # an animal with nobody to keep it


@inlined
def credit(battle: Battle, i: int, which: Stat) -> None:
    """Count a use of whatever special rule gave a model this stat."""
    battle.uses[battle.models[i].profile * STATS + which.value] += 1


@inlined
def note(battle: Battle, what: What, who: int, whom: int, a: int, b: int) -> None:
    if battle.logging:
        write(battle, what, who, whom, a, b, 0, 0, 0, 0)


@routine
def write(
    battle: Battle, what: What, who: int, whom: int, a: int, b: int, c: int, d: int, e: int, f: int
) -> None:
    if battle.event_count < MOST_EVENTS:
        event = battle.events[battle.event_count]
        event.what, event.who, event.whom = what, who, whom
        event.x, event.y, values = battle.table.x[who], battle.table.y[who], event.values
        values[0], values[1], values[2], values[3], values[4], values[5] = a, b, c, d, e, f
        battle.event_count += 1


@routine
def _write_score(battle: Battle, who: int, whom: int, s: Score) -> None:
    write(battle, What.SCORE, who, whom, s.die, s.combat, s.outnumbered, s.size, s.helpless, 0)
    values = battle.events[battle.event_count - 1].values
    values[5], values[6], values[7], values[8] = s.effort, s.range, s.cover, s.total


@inlined
def note_scores(battle: Battle, attacker: int, defender: int) -> None:
    """The last opposed roll. The attacker is NOBODY if it is a trap."""
    if battle.logging and battle.event_count + 2 <= MOST_EVENTS:
        who = defender if attacker == NOBODY else attacker
        _write_score(battle, who, attacker, battle.referee.attack)
        _write_score(battle, defender, defender, battle.referee.defence)


@routine
def note_trap(battle: Battle, what: What, who: int, k: int, value: int) -> None:
    if battle.logging:
        box = battle.hazards[k].box
        left, right = int(100 * box.left), int(100 * box.right)
        write(
            battle, what, who, who, value, left, right, int(100 * box.bottom), int(100 * box.top), 0
        )
