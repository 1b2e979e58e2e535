"""Who attacks whom with what, away from any table. Every way of finding the odds starts here."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from analyzer.games.custom.data.loading import Loaded
from analyzer.games.custom.data.profiles import Profile, Weapon
from analyzer.games.custom.data.vocabulary import Event, Outcome, Whom

Models = tuple[tuple[Profile, int], ...]  # one unit's, in the order that they are hit

_OF_ATTACKERS = (Event.AFTER_ATTACK, Event.KILL)
PLAYED = (*_OF_ATTACKERS, Event.AFTER_ATTACKED, Event.DEATH, Event.FRIEND_LOST)


@dataclass(frozen=True)
class Aim:
    weapon: Weapon
    distance: float

    def facts(self, loaded: Loaded) -> dict[str, float]:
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
    profile: Profile
    models: int
    aims: tuple[Aim, ...]  # by the kind of model that is next to be hit as their unit begins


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
    bystanders: Models  # on the defenders' side, and never attacked
    facts: Mapping[str, float]  # in place of those that would hold
    has_events: bool
    is_endless: bool  # the one kind of defender never runs out, and no damage is lost


def events_matter(loaded: Loaded, engagement: Engagement) -> bool:
    """Whether one could change HP, or a counter that a later party's attack reads."""
    if not engagement.has_events:
        return False
    system, counters = loaded.system, list(loaded.ruleset.counters)
    units = [*(party.models for party in engagement.parties), *engagement.defenders]
    held = {ability for unit in units for profile, _count in unit for ability in profile.abilities}
    is_followed = sum(bool(party.shots) for party in engagement.parties) > 1
    read = {name.partition(".")[2] for name in system.attack.reads}
    for ability in (*system.rules, *held):
        for event in ability.results.keys() & set(PLAYED):
            for result in ability.results[event]:
                if result.outcome in (Outcome.WOUND, Outcome.HEAL, Outcome.REMOVE):
                    return True
                is_spent = event in _OF_ATTACKERS and result.whom == Whom.SELF
                is_read = result.outcome != Outcome.SKIP and counters[result.counter] in read
                if is_read and is_followed and not is_spent:
                    return True
    return False
