"""Things that have no roster of their own, and the games in which their worth is measured."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from typing import Any

from analyzer.errors import unknown
from analyzer.ruleset.model.schema import Id, Text
from analyzer.ruleset.model.validation import Fault, Strict


class Setting(Strict):
    """Another kind of game, in which some things matter more, as a ruleset writes it."""

    name: Text  # such as "indoors"
    scenario: Id | None = None
    all_have: list[Id] = []  # abilities that every roster is given there
    measures: list[Id]

    def faults(
        self, name: str, scenarios: Collection[str], given: Collection[str], things: Collection[str]
    ) -> Iterator[Fault]:
        """The unknown ids in the setting called `name`.

        `given` is what a roster can have, and `things` is what can be measured.
        """
        path = ["probe", "settings", name]
        if self.scenario is not None and self.scenario not in scenarios:
            yield [*path, "scenario"], unknown("scenario", self.scenario, scenarios)
        for key, known in (("all_have", given), ("measures", things)):
            for n, word in enumerate(getattr(self, key)):
                if word not in known:
                    yield [*path, key, n], unknown("id", word, known)


@dataclass(frozen=True)
class Probe:
    """A thing to be valued: the fair price of `roster`, less that of `base`, divided by `per`."""

    id: str
    label: str
    base: str | None
    roster: str
    per: float
    points: float | None  # what the game charges for it
    cell: tuple[str, str] | None = None  # its row and column, if it is one of a grid of profiles
    caveat: str = ""  # the assumption or placeholder that its figure rests on, if any
    optional: bool = False  # a gain that a player may do without, which cannot cost less than 0
    thing: str = ""  # the id of what is valued, which several probes may share
    name: Text | None = None  # of that thing
    where: str = ""  # how this probe differs from the thing's others, such as "indoors"
    setting: str = ""  # a key of `Probes.settings`, unless it is measured in the usual game
    printed: float | None = None  # its cost in the rule text, even if that is on another scale
    stand_ins: tuple[str, ...] = ()  # rosters that take the place of `roster`, one a battle
    campaign: int = 1  # battles, after each of which a model that is lost for good is bought again

    def elsewhere(self, key: str, where: str, **changes: Any) -> "Probe":
        """A probe of the same thing in another kind of game, which `where` describes."""
        label = f"{self.label}, {where}"
        return replace(self, id=f"{self.id}-{key}", label=label, where=where, **changes)
