"""Words for what the odds of an attack leave out."""

from collections.abc import Iterator

from analyzer.dice.expressions import names_in
from analyzer.games.custom.data.abilities import Ability
from analyzer.games.custom.data.loading import Loaded
from analyzer.games.custom.data.names import ATTACK
from analyzer.games.custom.data.profiles import Profile, Weapon
from analyzer.games.custom.data.vocabulary import Role
from analyzer.games.custom.odds.engagements import OF_ATTACKERS, OF_TARGETS, PLAYED, is_played
from analyzer.language import _


def left_out_of(loaded: Loaded, profile: Profile, role: Role, is_whole: bool) -> tuple[str, ...]:
    """Return words for what is not played of a model in this role.

    A whole attack plays its events and what is paid for; a table of damage plays neither.
    """
    words: list[str] = []
    for ability in dict.fromkeys(profile.every_ability):
        words += _of_ability(ability, role, is_whole)
    for rule in loaded.system.rules:
        if _is_a_choice(rule, role, is_whole):
            words.append(str(rule.name))
    if role == Role.ATTACKER:
        reads = loaded.system.attack.reads
        counters = list(loaded.ruleset.counters)
        for action in loaded.system.actions:
            given = {f"attacker.{counters[n]}" for n in action.counters}
            given -= set(names_in(action.condition or 0))  # a rally needs pins, and there are none
            if action.damages or not given.isdisjoint(reads):
                words.append(_("the action {action}", action=action.name))
    return tuple(words)


def left_out_of_weapon(weapon: Weapon) -> tuple[str, ...]:
    if weapon.area:
        return (_("what the blast of {weapon} does to other units", weapon=weapon.name),)
    return ()


def _of_ability(ability: Ability, role: Role, is_whole: bool) -> Iterator[str]:
    is_counted = [True] if ability.weapon else []  # for each thing that it does
    for change in ability.changes:
        is_counted.append(change.payment is None or (is_whole and not change.payment.is_optional))
    for event, results in ability.results.items():
        is_counted += [is_whole and event in PLAYED and is_played(result) for result in results]
    if role == Role.ATTACKER:  # a target takes no action
        is_counted += [False] * len(ability.actions)
    if any(is_counted) and not all(is_counted):
        yield _("{ability} at other moments", ability=ability.name)
    elif not all(is_counted):
        yield str(ability.name)


def _is_a_choice(rule: Ability, role: Role, is_whole: bool) -> bool:
    """Return whether a common rule has a paid effect, a move or an attack that is not played."""
    events = OF_ATTACKERS if role == Role.ATTACKER else OF_TARGETS
    results = [result for event in events for result in rule.results.get(event, [])]
    if not all(map(is_played, results)):
        return True
    payments = [c.payment for c in rule.changes if c.role == role and c.scope == ATTACK]
    payments += [result.payment for result in results]
    return any(payment and (payment.is_optional or not is_whole) for payment in payments)
