"""A ruleset's rules on armies: its slots, who joins whom, and who rides in what."""

from collections.abc import Iterator, Mapping

from analyzer.dice.expressions import Expression, bind, is_number, names_in
from analyzer.errors import unknown
from analyzer.games.armies import Slot
from analyzer.games.custom.data.allowances import allowed
from analyzer.games.custom.data.profiles import Profile, Squad, as_number
from analyzer.games.custom.data.schema import CustomRuleset, Scenario
from analyzer.games.custom.data.values import mean_of
from analyzer.ruleset.model.validation import Fault

_NO_MOST = 1_000_000


def most_copies(squad: Squad, scenario: Scenario) -> int:
    """Return how many copies an army may have. A limit that grows always allows one."""
    if squad.limit is None:
        return scenario.most_copies
    return max(allowed(squad.limit, scenario.budget), 1)


def slots_of(scenario: Scenario) -> dict[str, Slot]:
    slots = {}
    for id, (least, most) in scenario.slots.items():
        fewest = allowed(least, scenario.budget)
        highest = _NO_MOST if most is None else allowed(most, scenario.budget)
        if isinstance(least, str) or isinstance(most, str):
            highest = max(highest, fewest, 1)
        slots[id] = Slot(fewest, highest)
    return slots


def seats_of(formula: Expression, profile: Profile) -> int:
    """Return the seats that one model takes up, by `transport.seats`."""
    stats = {
        name: mean_of(profile.stats.get(name.partition(".")[2], 0)) for name in names_in(formula)
    }
    seats = bind(formula, stats)
    return max(round(as_number(seats)), 0) if is_number(seats) else 0


def seats_taken(formula: Expression, squad: Squad) -> int:
    """Return the seats that a whole squad takes up, or 0 if it cannot ride."""
    seats = [seats_of(formula, profile) * profile.count for profile in squad.profiles]
    return sum(seats) if all(seats) and not squad.carries else 0


def joining_faults(rules: CustomRuleset, squads: Mapping[str, Squad]) -> Iterator[Fault]:
    for hero in squads.values():
        for n, id in enumerate(hero.joins):
            path: list[str | int] = ["rosters", hero.id, "joins", n]
            host = squads.get(id)
            if host is None:
                yield path, unknown("roster", id, squads)
            elif not rules.turn.units:
                yield (
                    path,
                    "every model acts alone here; a hero can join only with turn: {units: true}",
                )
            elif host is hero:
                yield path, "it cannot join itself"
            elif hero.carries:
                yield path, "a transport cannot join a unit"
            elif host.faction and hero.faction and host.faction != hero.faction:
                yield path, f"{id} is of another faction, so no army could hold both"
            elif hero.id in host.upgrades:
                yield path, f"{id} has an upgrade that is also called '{hero.id}'; rename one"


def transport_faults(
    rules: CustomRuleset, squads: Mapping[str, Squad], seats: Expression
) -> Iterator[Fault]:
    for squad in squads.values():
        if not squad.carries:
            continue
        path: list[str | int] = ["rosters", squad.id, "carries"]
        friends = [s for s in squads.values() if len({s.faction, squad.faction} - {""}) < 2]
        needs = [seats_taken(seats, friend) for friend in friends]
        if not rules.turn.units:  # each model rides by itself
            needs = [seats_of(seats, p) for s in friends if not s.carries for p in s.profiles]
        if squad.models > 1 and not rules.turn.units:
            yield path, "every model acts alone here, so a transport must be one model"
        elif not any(0 < need <= squad.carries for need in needs):
            yield path, "no unit of its faction fits into it; a unit rides whole"


def slot_faults(
    rules: CustomRuleset, squads: Mapping[str, Squad], name: str, scenario: Scenario
) -> Iterator[Fault]:
    """`scenario` is the one that is played, and `name` is its id."""
    tables = [rules.scenario, *rules.scenarios.values()]
    known = {id: None for table in tables for id in table.get("slots") or ()}
    for squad in squads.values():
        if squad.slot and squad.slot not in known:
            cause = "no slot is declared; add one, as in scenario: {slots: {leader: [1, 1]}}"
            yield (
                ["rosters", squad.id, "slot"],
                unknown("slot", squad.slot, known) if known else cause,
            )
    factions = dict.fromkeys(squad.faction for squad in squads.values() if squad.faction)
    for id, slot in slots_of(scenario).items():
        is_own = id in (rules.scenarios[name].get("slots") or ())
        path: list[str | int] = (
            ["scenarios", name, "slots", id] if is_own else ["scenario", "slots", id]
        )
        if slot.least > slot.most:
            yield path, "its least is more than its most"
        members = [squad for squad in squads.values() if squad.slot == id]
        if members and slot.most == 0:
            yield path, f"it allows none, so {members[0].id} could never be fielded"
        for faction in factions or [""]:
            supply = sum(most_copies(s, scenario) for s in members if s.faction in (faction, ""))
            if supply < slot.least:
                whose = f"the faction {faction}" if faction else "the list"
                yield (
                    path,
                    (
                        f"an army needs {slot.least}, and {whose} has only {supply}; "
                        f"give more rosters 'slot: {id}', or raise their limits"
                    ),
                )
