"""What a blow or a shot is worth, in points."""

from analyzer.compiled import inlined, routine
from analyzer.games.blades.battle.rules.attacks import combat_of
from analyzer.games.blades.battle.rules.model import Model, has, is_helpless, slays, stat
from analyzer.games.blades.battle.rules.rolls import (
    aim_of,
    lowest_success,
    melee_score,
    outcome,
    shot_score,
    total_of,
)
from analyzer.games.blades.battle.rules.rule_tables import RuleTables
from analyzer.games.blades.battle.state import Act, Battle
from analyzer.games.blades.battle.tactics_state import BONUS_COUNT, LOWEST_BONUS, Chances, Style
from analyzer.games.blades.data.vocabulary import Result, Stat

_LESSER_WIN = 0.02  # any win short of a kill, as a share of a kill
_WOUND = 1.3  # a step of Quality is worth more than its share: it costs actions too
_ONE_ROLL = 1 / 36  # the chance of one pair of dice


@routine
def tabulate_chances(battle: Battle) -> None:
    """Fill in `battle.chances` from the rules' own `outcome`.

    It is a flat array of shape (2, BONUS_COUNT, BONUS_COUNT): the loser's armour (0 or 1), the
    winner's bonus, and the loser's bonus.
    """
    for armour in range(2):
        for row in range(BONUS_COUNT):
            for column in range(BONUS_COUNT):
                chances = battle.chances[(armour * BONUS_COUNT + row) * BONUS_COUNT + column]
                bonus, other_bonus = row + LOWEST_BONUS, column + LOWEST_BONUS
                _fill_chances(battle.rule_tables, chances, bonus, other_bonus, armour)


@inlined
def _fill_chances(
    rules: RuleTables, chances: Chances, bonus: int, other_bonus: int, armour: int
) -> None:
    """Add up what a side with `bonus` does to the other side, over all 36 rolls."""
    chances.win = chances.win_if_helpless = 0.0
    chances.fall = chances.kill = chances.gruesome = 0.0
    for die in range(1, 7):
        total = total_of(rules, die, bonus)
        for other_die in range(1, 7):
            other_total = total_of(rules, other_die, other_bonus)
            result = outcome(rules, die, total, other_total, armour, False)
            if result == Result.NONE:
                continue
            chances.win += _ONE_ROLL
            if die >= rules.helpless_harms_on:
                chances.win_if_helpless += _ONE_ROLL
            if result == Result.FALLS:
                chances.fall += _ONE_ROLL
            if result >= Result.KILLED.value:
                chances.kill += _ONE_ROLL
            if result == Result.GRUESOME:
                chances.gruesome += _ONE_ROLL


@inlined
def style_of(battle: Battle) -> Style:
    """The weights of the acting side."""
    return battle.players[battle.acting].style


@inlined
def success_chance(needed: int) -> float:
    """The chance that one Quality die succeeds, if it needs this face or more."""
    return (7 - lowest_success(needed)) / 6


@inlined
def worth_of(battle: Battle, me: Model) -> float:
    """The model's price. A leader is also worth a share of the price of those that it leads."""
    if not has(me, Stat.LEADS):
        return me.points
    return me.points + style_of(battle).leadership * battle.sides[me.side].summary.points_led


@inlined
def wound_share(battle: Battle, me: Model) -> float:
    """The share of a model's worth that its next step of Quality stands for."""
    return min(_WOUND / (battle.rule_tables.dies_at - stat(me, Stat.QUALITY)), 1.0)


@inlined
def _chances(battle: Battle, bonus: int, victim_bonus: int, victim: Model) -> Chances:
    """Look up an opposed roll's chances. A bonus outside the table counts as the nearest in it."""
    row = min(max(bonus - LOWEST_BONUS, 0), BONUS_COUNT - 1)
    if has(victim, Stat.ARMOUR):
        row += BONUS_COUNT
    column = min(max(victim_bonus - LOWEST_BONUS, 0), BONUS_COUNT - 1)
    return battle.chances[row * BONUS_COUNT + column]


@inlined
def _expected_harm(
    battle: Battle, chances: Chances, victim: Model, savage: bool, poison: bool, deadly: bool
) -> float:
    """The points that the victim can expect to lose. The flags are the attack's."""
    style = style_of(battle)
    any_win_kills = deadly or is_helpless(victim) or has(victim, Stat.FRAIL)
    gruesome = chances.kill if savage else chances.gruesome
    kill = chances.win if any_win_kills else chances.kill
    plain_kill = kill - gruesome
    if has(victim, Stat.TOUGH):  # a plain kill only wounds it
        plain_kill *= wound_share(battle, victim)
    share = gruesome * (1 + style.gruesome_kill) + plain_kill
    if not any_win_kills:
        lesser_win = chances.win - chances.kill
        share += chances.fall * style.knockdown + lesser_win * _LESSER_WIN
        if poison and not has(victim, Stat.IGNORES_POISON):
            poison_chance = lesser_win * (7 - battle.rule_tables.poisons_on) / 6
            share += poison_chance * wound_share(battle, victim) / 2
    return share * worth_of(battle, victim)


@routine
def weigh_blow(
    battle: Battle, me: Model, foe: Model, my_contacts: int, foe_contacts: int, power_blow: bool
) -> tuple[float, float]:
    """Weigh one blow at the foe, when each model touches so many enemies.

    Returns the points that the blow gains minus those that it risks, and the striker's worth times
    its chance to fall.
    """
    rules, scratch = battle.rule_tables, battle.scratch_score
    my_bonus = melee_score(rules, scratch, me, foe, my_contacts, False)
    foe_bonus = melee_score(rules, scratch, foe, me, foe_contacts, power_blow)
    dealt = _chances(battle, my_bonus, foe_bonus, foe)
    taken = _chances(battle, foe_bonus, my_bonus, me)
    risk = _expected_harm(
        battle, taken, me, has(foe, Stat.SAVAGE), has(foe, Stat.POISON), slays(foe, me)
    )
    gain = _expected_harm(
        battle, dealt, foe, has(me, Stat.SAVAGE), has(me, Stat.POISON), slays(me, foe)
    )
    harmful_share = 1.0  # of the foe's wins
    if is_helpless(foe) and taken.win > 0:
        harmful_share = taken.win_if_helpless / taken.win
    return gain - harmful_share * risk, harmful_share * taken.fall * worth_of(battle, me)


@inlined
def threat_of(battle: Battle, foe: Model, me: Model, foe_contacts: int, my_contacts: int) -> float:
    """What the foe would gain by a power blow at `me`, minus what it would risk."""
    return weigh_blow(battle, foe, me, foe_contacts, my_contacts, True)[0]


@inlined
def shot_worth(
    battle: Battle, me: Model, target: Model, act: int, spent: int, band: int, covered: bool
) -> float:
    """The points that the target of a shot, a spell or fire breath can expect to lose."""
    rules = battle.rule_tables
    aim = 0
    target_bonus = stat(target, Stat.COMBAT)
    poison = deadly = False
    if act == Act.SHOOT:
        aim = aim_of(rules, me, band)
        poison = has(me, Stat.POISON)
        deadly = slays(me, target)
        if spent > 1:
            target_bonus += rules.aimed_shot
    combat = combat_of(me, act, spent)
    bonus = shot_score(rules, battle.scratch_score, combat, aim, target, band, covered)
    chances = _chances(battle, bonus, target_bonus, target)
    return _expected_harm(battle, chances, target, False, poison, deadly)
