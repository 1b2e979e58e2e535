"""The battle loop. It can stop before a figure chooses, and go on from there."""

from analyzer.compiled import inlined, routine
from analyzer.dice.stream import derive_seed
from analyzer.games.chain_reaction.battle.activation import act, begin_activation
from analyzer.games.chain_reaction.battle.log import What, log_event, log_positions
from analyzer.games.chain_reaction.battle.rules.blasts import burn_fuses, check_remotes
from analyzer.games.chain_reaction.battle.rules.ground import distance_between
from analyzer.games.chain_reaction.battle.rules.melee import fight_melees, retreat_from_melees
from analyzer.games.chain_reaction.battle.rules.rule_tables import d6
from analyzer.games.chain_reaction.battle.state import Battle, Life, is_over, lead_of
from analyzer.games.chain_reaction.tactics.assessment import prepare_segment
from analyzer.skirmish.outcome import last_standing, winner_on_losses
from analyzer.skirmish.records import NOBODY, Tactics
from analyzer.table.geometry import SLACK

# A figure's stream of dice is labelled by its place in its side. These label the other streams.
_ACTIVATION_ROLL, _FUSES, _MELEES = -1, -2, -3
_STREAMS_A_SEGMENT = 512


@routine
def winner_of(battle: Battle) -> int:
    """The side that wins if the battle ends now, or NOBODY."""
    if is_over(battle):
        return last_standing(battle.sides[0].fighting, battle.sides[1].fighting)
    return winner_on_losses(lead_of(battle, 0), battle.setting.draw_margin)


@routine
def play_on(battle: Battle) -> bool:
    """Play to the end, or stop and return True when the acting figure is to look ahead."""
    while battle.acting != NOBODY or (battle.turn < battle.setting.turns and not is_over(battle)):
        if battle.acting == NOBODY:
            _open_turn(battle)
        while battle.segments_left > 0 and not is_over(battle):
            if _play_segment(battle):
                return True
            battle.segments_left -= 1
        log_positions(battle)
    return False


@routine
def _open_turn(battle: Battle) -> None:
    """Make the activation roll. On doubles nobody acts, and those losing a melee retreat."""
    battle.turn += 1
    battle.quiet_turns += 1
    _switch_stream(battle, 0, _ACTIVATION_ROLL)
    die_a, die_b = d6(battle.rule_tables), d6(battle.rule_tables)
    # The sides take turns at winning the first roll, which evens out that luck.
    if not battle.first_roll_made and _higher_side(die_a, die_b) != battle.first_side:
        die_a, die_b = die_b, die_a
    battle.sides[0].die, battle.sides[1].die = die_a, die_b
    log_event(battle, What.TURN, 0, battle.turn, die_a, die_b)
    if die_a == die_b:
        battle.segments_left = 0
        retreat_from_melees(battle)
        _end_segment(battle)
    else:
        battle.segments_left = 2
        battle.first_roll_made = True


@inlined
def _higher_side(die_a: int, die_b: int) -> int:
    """The side that rolled the higher activation die, or side 0 on doubles."""
    if die_a < die_b:
        return 1
    return 0


@routine
def _play_segment(battle: Battle) -> bool:
    """Play a side's segment, or the rest of it. Returns whether a figure stopped to look ahead."""
    s = _higher_side(battle.sides[0].die, battle.sides[1].die)
    if battle.segments_left == 1:  # the turn's second segment is the other side's
        s = 1 - s
    side = battle.sides[s]
    if battle.acting == NOBODY:
        _open_segment(battle, s)
    else:  # this figure stopped to look ahead, and now goes on
        act(battle, battle.acting)
    for i in range(max(battle.acting + 1, side.first), side.last):
        if battle.figures[i].active and not is_over(battle):
            battle.acting = i
            _switch_stream(battle, s, i - side.first)
            if not begin_activation(battle, i):
                check_remotes(battle)
            elif side.style.rollouts > 0:
                return True
            else:
                act(battle, i)
    battle.acting = NOBODY
    _switch_stream(battle, s, _MELEES)
    fight_melees(battle)
    _end_segment(battle)
    return False


@routine
def _open_segment(battle: Battle, s: int) -> None:
    """Fuses burn down, and side s finds which of its figures can act."""
    _switch_stream(battle, s, _FUSES)
    burn_fuses(battle, s)
    count = _activate_groups(battle, s, battle.sides[s].die)
    log_event(battle, What.SEGMENT, 0, 0, s, count)
    if count > 0 and battle.sides[s].tactics == Tactics.SKILLED:
        prepare_segment(battle, s)


@inlined
def _switch_stream(battle: Battle, side: int, label: int) -> None:
    """Start the stream of dice that has this label in a side's segment of this turn.

    Each activation thus has dice of its own, whatever was rolled before it.
    """
    segment = 2 * battle.turn + side
    battle.rule_tables.stream.state = derive_seed(battle.seed, _STREAMS_A_SEGMENT * segment + label)


@routine
def _end_segment(battle: Battle) -> None:
    """Clear the marks that last for one segment."""
    for i in range(battle.table.base_count):
        me = battle.figures[i]
        me.active = me.tested_in_sight = me.running = False


@routine
def _activate_groups(battle: Battle, s: int, die: int) -> int:
    """Activate side s's figures of Rep `die` or more, and their groups. Returns how many."""
    side = battle.sides[s]
    activated = battle.scratch
    count = 0
    for i in range(side.first, side.last):
        me = battle.figures[i]
        me.active = me.life == Life.FIGHTING and me.rep >= die
        if me.active:
            activated[count] = i
            count += 1
    n = 0
    while n < count < side.fighting:  # each active figure brings in those who are near it
        for i in range(side.first, side.last):
            me = battle.figures[i]
            if me.life != Life.FIGHTING or me.active:
                continue
            if distance_between(battle, i, activated[n]) <= battle.rule_tables.group + SLACK:
                me.active = True
                activated[count] = i
                count += 1
        n += 1
    return count
