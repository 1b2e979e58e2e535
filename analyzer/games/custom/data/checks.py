"""Refusing whatever a ruleset says that play would ignore, or could never come to."""

from collections.abc import Iterator, Sequence

from analyzer import limits
from analyzer.dice.expressions import Expression, names_in
from analyzer.errors import unknown
from analyzer.games.custom.data.abilities import Ability
from analyzer.games.custom.data.actions import Action
from analyzer.games.custom.data.effects import Payment
from analyzer.games.custom.data.fractions import FractionalStats, fraction_faults
from analyzer.games.custom.data.names import as_name, is_step
from analyzer.games.custom.data.procedures import plain, unread
from analyzer.games.custom.data.profiles import Squad
from analyzer.games.custom.data.schema import CustomRuleset
from analyzer.games.custom.data.system import System
from analyzer.games.custom.data.vocabulary import FIXED, ON_COUNTERS, ON_POOLS, SIDE, Event
from analyzer.ruleset.model.validation import Fault

_UNREAD = "no formula reads it, so it would change nothing; use it, or remove it"


def system_faults(
    rules: CustomRuleset,
    system: System,
    abilities: Sequence[Ability],
    squads: Sequence[Squad],
    fractions: FractionalStats,
    seats: Expression,
) -> Iterator[Fault]:
    """`abilities` are all that were read, whether or not a model has them."""
    of_models = {name.partition(".")[2] for name in system.reads if "weapon." not in name}
    of_models |= {name.partition(".")[2] for name in names_in(seats)}
    of_weapons = {name.partition(".")[2] for name in system.reads if "weapon." in name}
    actions = list(dict.fromkeys([*system.actions, *(a for b in abilities for a in b.actions)]))
    yield from _idle_stats(rules, of_models, of_weapons)
    yield from _idle_stocks(rules, system, payments_of(abilities, actions), of_models)
    for id, kind in rules.terrain.items():
        is_read = not of_models.isdisjoint((f"in_{id}", f"crossed_{id}"))
        if not (kind.cover or kind.slow or is_read):
            yield ["terrain", id], f"it does nothing; give it cover or slow, or read 'in_{id}'"
    for ability in abilities:
        if not ability.replaceable:  # which may be for rules that this game has dropped
            yield from _idle_ability_faults(system, ability, of_models | of_weapons)
        if Event.ENEMY_CHARGED in ability.results and not any(a.written.charge for a in actions):
            yield ability.path, "no action is a charge, so 'enemy-charged' could never happen"
    for action in actions:
        yield from _action_faults(rules, system, action)
    yield from _turn_faults(rules, system, actions)
    yield from _misplaced_flags(system, squads)
    yield from _crowded_rosters(system, squads)
    yield from fraction_faults(system.attack, ["attack", "steps"], system.planner, fractions)
    owners = {procedure: ability.path for (ability, _event), procedure in system.events.items()}
    owners |= {procedure: action.path for action, procedure in system.effects.items()}
    for procedure, path in owners.items():
        yield from fraction_faults(procedure, [*path, "steps"], system.planner, fractions)


def payments_of(abilities: Sequence[Ability], actions: Sequence[Action]) -> list[Payment]:
    """Return each payment that these abilities' effects and these actions have, once."""
    payments = [change.payment for ability in abilities for change in ability.changes]
    for ability in abilities:
        payments += [result.payment for results in ability.results.values() for result in results]
    for action in actions:
        payments += [action.payment, action.shared_payment]
        payments += [result.payment for result in action.results]
    return [payment for payment in dict.fromkeys(payments) if payment]


def _idle_stats(rules: CustomRuleset, of_models: set[str], of_weapons: set[str]) -> Iterator[Fault]:
    """`of_models` and `of_weapons` are the names that formulas read of each."""
    for holder, read in (("model", of_models), ("weapon", of_weapons)):
        for stat in getattr(rules.stats, holder).keys() - read - set(FIXED[holder]):
            if (holder, stat) == ("model", "move"):  # which every ruleset inherits
                cause = "none reads the stat 'move'; use it in an action's move, or remove it"
                yield ["actions"], f"{cause} with stats: {{model: {{move: null}}}}"
            else:
                yield ["stats", holder, stat], f"{_UNREAD} (if it is inherited, set it to null)"


def _idle_stocks(
    rules: CustomRuleset, system: System, payments: Sequence[Payment], read: set[str]
) -> Iterator[Fault]:
    """Yield a fault for each counter and pool that is never filled, or never matters."""
    results = [result for procedure in system.procedures for result in procedure.results]
    spent = {(spend.is_pool, spend.index) for payment in payments for spend in payment.spends}
    changed = {result.counter for result in results if result.outcome in ON_COUNTERS}
    brought = {id for ability in rules.abilities.values() for id in ability.counters}
    for n, (id, counter) in enumerate(rules.counters.items()):
        if id in brought and counter.start <= counter.most:
            continue  # what fills or reads it may be another ability, which no roster has
        if id not in read and (False, n) not in spent:
            yield ["counters", id], _UNREAD
        elif n not in changed and not counter.start:
            yield ["counters", id], "no attack, action or event ever adds to it"
        if counter.start > counter.most:
            yield ["counters", id, "start"], f"is more than its most, {counter.most}"
    changed = {result.counter for result in results if result.outcome in ON_POOLS}
    for n, (id, pool) in enumerate(rules.pools.items()):
        if SIDE + id not in read and (True, n) not in spent:
            yield ["pools", id], "nothing spends or reads it; use it, or remove it"
        elif n not in changed and not (pool.start or pool.each_round):
            yield ["pools", id], "it is always empty; give it 'start' or 'each_round'"
        if pool.start > pool.most:
            yield ["pools", id, "start"], f"is more than its most, {pool.most}"


def _misplaced_flags(system: System, squads: Sequence[Squad]) -> Iterator[Fault]:
    """Yield a fault for each bare ability on a model that is read of weapons, or the reverse."""
    # Both of these pair a name or an ability with whether it is a weapon's.
    read = {("weapon." in name, name.partition(".")[2]) for name in system.reads}
    for squad in squads:
        if "+" in squad.id:  # a roster with an upgrade, which is not written anywhere
            continue
        weapons = [weapon for profile in squad.profiles for weapon in profile.weapons]
        listed = [(False, ability) for profile in squad.profiles for ability in profile.abilities]
        listed += [(True, ability) for weapon in weapons for ability in weapon.abilities]
        for is_on_weapon, ability in dict.fromkeys(listed):
            name = as_name(ability.id)
            is_elsewhere = (not is_on_weapon, name) in read and (is_on_weapon, name) not in read
            if ability.modelled and is_elsewhere and not ability.has_effects:
                holder = "a model" if is_on_weapon else "a weapon"
                cause = f"formulas read '{ability.id}' only of {holder}; list it there"
                yield ["rosters", squad.id], cause


def _crowded_rosters(system: System, squads: Sequence[Squad]) -> Iterator[Fault]:
    for squad in squads:
        path = ["rosters", squad.id.partition("+")[0]]
        menu = system.menu_of(squad)
        if len(menu) > limits.ACTIONS_A_ROSTER:
            yield path, f"past the limit of {limits.ACTIONS_A_ROSTER} actions a roster"
        abilities = [ability for profile in squad.profiles for ability in profile.every_ability]
        if len(payments_of([*system.rules, *abilities], menu)) > limits.PAYMENTS_A_ROSTER:
            things = "actions and effects with 'uses', 'spend' or 'optional'"
            yield path, f"past the limit of {limits.PAYMENTS_A_ROSTER} {things} a roster"


def _idle_ability_faults(system: System, ability: Ability, read: set[str]) -> Iterator[Fault]:
    """`read` are the names that formulas read of models and weapons."""
    if ability.modelled and not (ability.has_effects or as_name(ability.id) in read):
        yield ability.path, "does nothing; give it effects, or mark it 'modelled: false'"
    readers = [system.events[ability, event] for event in ability.results]
    readers += [system.effects[action] for action in ability.actions if action.results]
    for name in unread(ability.steps, readers):
        yield [*ability.path, "steps", name], "nothing reads this step"
    yield from system.names.step_faults(list(map(plain, ability.steps)), [*ability.path, "steps"])
    for change in ability.changes:
        if not change.scope or is_step(change.name):
            continue
        if not any(p.scope == change.scope and change.name in p.reads for p in system.procedures):
            cause = f"'{change.scope}' never reads {change.name}, so this would do nothing"
            yield change.path, cause


def _action_faults(rules: CustomRuleset, system: System, action: Action) -> Iterator[Fault]:
    phases, written = rules.turn.phases, action.written
    yield from system.names.step_faults(written.steps, [*action.path, "steps"])
    if action.results:
        for name in unread(action.steps, [system.effects[action]]):
            yield [*action.path, "steps", name], "nothing reads this step"
    if written.phase is not None and written.phase not in phases:
        cause = unknown("phase", written.phase, phases) if phases else "this game has no phases"
        yield [*action.path, "phase"], cause
    is_listed = any(action.id in listed for listed in phases.values())
    if phases and not (action.ability or is_listed or written.phase):
        yield action.path, "no phase lists it, so it could never be taken"


def _turn_faults(rules: CustomRuleset, system: System, actions: list[Action]) -> Iterator[Fault]:
    turn = rules.turn
    common = [action.id for action in system.actions if not action.ability]
    for phase, listed in turn.phases.items():
        for n, id in enumerate(listed):
            if id not in common:
                yield ["turn", "phases", phase, n], unknown("action", id, common)
    for n, phase in enumerate(turn.shared_phases):
        if phase not in turn.phases:
            yield ["turn", "shared_phases", n], unknown("phase", phase, turn.phases)
    if not any(action.written.attack for action in actions):
        yield ["actions"], "none of them attacks"
    if rules.engagement.by == "charge" and not any(action.written.charge for action in actions):
        yield ["engagement", "by"], "no action is a charge, so nobody could ever engage"
    if turn.shared_phases and turn.order != "sides":
        yield ["turn", "shared_phases"], "these need 'order: sides'; in any other, all are shared"
    if turn.group > 1 and turn.order != "alternate":
        yield ["turn", "group"], "groups need 'order: alternate'"
    army_events = {Event.ARMY_ROUND_START, Event.ARMY_ROUND_END}
    if turn.leader and army_events.isdisjoint(event for _ability, event in system.events):
        yield ["turn", "leader"], "only 'army-round-start' and 'army-round-end' have a leader"
