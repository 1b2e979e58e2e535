"""Who attacks whom with what, away from any table. Every way of finding the odds starts here."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from analyzer.dice.expressions import names_in
from analyzer.games.custom.data.abilities import Ability
from analyzer.games.custom.data.effects import Result
from analyzer.games.custom.data.loading import Loaded
from analyzer.games.custom.data.names import ATTACK
from analyzer.games.custom.data.profiles import Profile, Weapon
from analyzer.games.custom.data.vocabulary import ON_COUNTERS, ON_POOLS, Event, Outcome, Whom

# One unit: each kind of model with its count, in the order that they are hit.
Models = tuple[tuple[Profile, int], ...]

OF_ATTACKERS = (Event.AFTER_ATTACK, Event.KILL)
OF_TARGETS = (Event.TARGETED, Event.AFTER_ATTACKED, Event.DEATH, Event.FRIEND_LOST)
PLAYED = (*OF_ATTACKERS, *OF_TARGETS)  # the events that an engagement can play


@dataclass(frozen=True)
class Aim:
    """A weapon, and the distance at which it is used."""

    weapon: Weapon
    distance: float

    def facts(self, loaded: Loaded) -> dict[str, float]:
        """Return the facts that formulas read of such an attack."""
        engaged = self.weapon.is_melee or self.distance <= loaded.ruleset.engagement.within
        return {
            "distance": self.distance,
            "melee": self.weapon.is_melee,
            "round": 1,
            "attacker.engaged": engaged,
            "target.engaged": engaged,
        }


@dataclass(frozen=True)
class Shot:
    """An attack that some models of one profile make, in melee or at range."""

    profile: Profile
    models: int
    aims: tuple[Aim, ...]  # one for each kind of defender that may be in front as the attack begins


@dataclass(frozen=True)
class Party:
    """An attacking unit. One with no shots only lends its auras."""

    models: Models
    shots: tuple[Shot, ...]


@dataclass(frozen=True)
class Engagement:
    """Each party in turn attacks the first defender that is left. A side stands together."""

    parties: Sequence[Party]
    defenders: Sequence[Models]
    bystanders: Models  # models on the defenders' side that are never attacked
    facts: Mapping[str, float]  # these override the facts that would otherwise hold
    has_events: bool  # the events of the attacks are played
    is_endless: bool  # the one kind of defender never runs out, and no damage is lost
    has_payments: bool = False  # effects with uses or a cost are played, unless they are optional


def _abilities_in(loaded: Loaded, engagement: Engagement) -> set[Ability]:
    units = [*(party.models for party in engagement.parties), *engagement.defenders]
    profiles = [profile for unit in (*units, engagement.bystanders) for profile, _count in unit]
    return {*loaded.system.rules, *(a for profile in profiles for a in profile.every_ability)}


def payments_matter(loaded: Loaded, engagement: Engagement) -> bool:
    """Return whether some change that is paid for is played in an engagement."""
    if not engagement.has_payments:
        return False
    changes = (
        change for ability in _abilities_in(loaded, engagement) for change in ability.changes
    )
    return any(change.payment and not change.payment.is_optional for change in changes)


def picking_matters(engagement: Engagement) -> bool:
    """Return whether some weapon's blows may go to another model than the one in front."""
    shots = (shot for party in engagement.parties for shot in party.shots)
    picks = any(aim.weapon.picks_hero for shot in shots for aim in shot.aims)
    return picks and any(len(unit) > 1 for unit in engagement.defenders)


def conditions_matter(loaded: Loaded, engagement: Engagement) -> bool:
    """Return whether a weapon's `if` reads what abilities, events or earlier attacks may change."""
    system = loaded.system
    parties = [party for party in engagement.parties if party.shots]
    weapons = {aim.weapon for party in parties for shot in party.shots for aim in shot.aims}
    conditions = [weapon.condition for weapon in weapons if weapon.condition is not None]
    read = {name for condition in conditions for name in names_in(condition)}
    if any(system.planner.changes_to(name, ATTACK) for name in read):
        return True
    is_answered = engagement.has_events and any(e == Event.TARGETED for _a, e in system.events)
    changing = {
        "hp_left",
        "models",
        "percent_left",
        *loaded.ruleset.counters,
        *loaded.ruleset.pools,
    }
    is_changing = any(name.rpartition(".")[2] in changing for name in read)
    return is_changing and (is_answered or len(parties) > 1)


def events_matter(loaded: Loaded, engagement: Engagement) -> bool:
    """Return whether an event could change HP, or something that a later attack reads."""
    if not engagement.has_events:
        return False
    system, counters = loaded.system, list(loaded.ruleset.counters)
    has_later_party = sum(bool(party.shots) for party in engagement.parties) > 1
    read = {name.partition(".")[2] for name in system.attack.reads}
    for ability in _abilities_in(loaded, engagement):
        for event in ability.results.keys() & set(PLAYED):
            for result in filter(is_played, ability.results[event]):
                if result.outcome in (Outcome.WOUND, Outcome.HEAL, Outcome.REMOVE):
                    return True
                if result.outcome == Outcome.SKIP and event == Event.TARGETED:
                    if result.whom != Whom.SELF:  # an attacker that loses its turn does not attack
                        return True
                is_read = result.outcome in ON_POOLS
                if result.outcome in ON_COUNTERS:
                    is_read = counters[result.counter] in read
                is_on_attacker = event in OF_ATTACKERS and result.whom == Whom.SELF
                is_in_time = event == Event.TARGETED or (has_later_party and not is_on_attacker)
                if is_read and is_in_time:
                    return True
    return False


def is_played(result: Result) -> bool:
    """Return whether an engagement can play a result: it needs no player and no table."""
    is_optional = result.payment is not None and result.payment.is_optional
    return not is_optional and result.outcome < Outcome.ATTACK
