"""All that analysis and reports know of a game: a description, and three small interfaces."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, cast

from analyzer.errors import InputError
from analyzer.games.battles import Battles
from analyzer.games.damage import Damage
from analyzer.games.exhibits import AnyExhibit
from analyzer.games.probes import Probe
from analyzer.games.rules import Rule
from analyzer.games.tuning import Tuning
from analyzer.ruleset.model.editor.changes import as_played, as_written, parse_changes
from analyzer.ruleset.model.editor.edits import Edit
from analyzer.ruleset.model.schema import Ruleset, Text
from analyzer.ruleset.model.tree import Node
from analyzer.ruleset.sources import Source, shipped


@dataclass(frozen=True)
class RosterInfo:
    """Something that has a price."""

    id: str
    name: Text
    points: float | None
    models: int
    most_copies: int  # in a drawn army
    rated: bool
    support: bool  # it does nothing alone
    notes: tuple[str, ...]
    warning: str  # why its price should not be trusted, if there is a reason
    stats: Mapping[str, float]  # the game's own columns in the list of rosters
    stat_sum: float | None  # its price by the game's own formula, if there is one
    profiles: tuple[str, ...]  # its models, in words
    abilities: Mapping[str, str]  # name: text
    # A named army is made of other rosters. It is never drawn, its fair price is the sum of its
    # parts', and `Battles.play` is given those parts in its place.
    parts: Mapping[str, int] = field(default_factory=dict)
    unplayed: tuple[str, ...] = ()  # its rules that the battles leave out; `warning` names them
    faction: str = ""  # an army is of one faction, and of rosters that have none
    glossary: Mapping[str, str] = field(default_factory=dict)  # of the words in its profiles


@dataclass(frozen=True, eq=False, kw_only=True)
class Game:
    """A loaded ruleset, on one scenario."""

    # What it was loaded from.
    loader: "Loader"
    source: Source
    changes: tuple[Edit, ...]
    tree: Node  # the source's tree, with its readings and those changes applied
    ruleset: Ruleset  # that tree, validated
    loaded: Any  # the ruleset as the game's package has resolved it, for that package alone

    # The scenario.
    scenario: str
    settings: Mapping[str, Any]
    budget: float
    unspent: float  # the share of the budget that a drawn army may leave over
    terrains: Sequence[str]  # the scenarios on which a verdict is tested
    length_unit: str

    # What has a price.
    rosters: Mapping[str, RosterInfo]
    yardstick: Mapping[str, float]  # the printed prices that fix the scale of fair ones
    factions: Mapping[str, Text] = field(default_factory=dict)  # their names, by id
    common_rules: Sequence[tuple[str, str]] = ()  # the name and text of each, for the army list
    caveat: str = ""  # what is assumed behind every battle, to be said beside each verdict

    # What can be asked of it.
    battles: Battles
    damage: Damage
    tuning: Tuning
    rules: Mapping[str, Rule]  # the rules that can be rolled by themselves, by name
    exhibits: Sequence[AnyExhibit] = ()  # the report's charts of those rules

    @property
    def name(self) -> str:
        return self.source.name

    def limit_of(self, roster: str) -> int | None:
        """The most copies of a roster in an army, if the file sets a limit."""
        return cast(int | None, dict(self.ruleset)["rosters"][roster].limit)

    def edits(self, changes: Sequence[str]) -> list[Edit]:
        """Parse changes that are written as `--set` takes them."""
        return parse_changes(self.source, changes, self.tree)

    def variant(self, changes: Sequence[Edit] = (), scenario: str | None = None) -> "Game":
        """The same game with more changes, or on another scenario."""
        return self.loader.load(self.source, scenario or self.scenario, [*self.changes, *changes])

    def rewritten(self, changes: Sequence[Edit]) -> "Game":
        """The game that a copy of its file would give, with all its changes and these saved."""
        tree = as_written(self.source.tree, [*self.changes, *changes], self.scenario)
        return self.loader.load(self.source.holding(tree), self.scenario)

    def with_list(self, path: Path) -> "Game":
        """The same game, with the army in a player's typed list as its first roster."""
        source = self.loader.with_list(self.source, path)
        return self.loader.load(source, self.scenario, self.changes)

    def original(self) -> "Game | None":
        """The ruleset that this one extends or changes, on the same table, if there is one."""
        source = self.source
        if source.origin is source.tree and source.path not in shipped().values():
            return None
        kept = [
            edit for edit in self.changes if edit.changes_scenario or edit.target[0] == "readings"
        ]
        try:
            return self.loader.load(replace(source, tree=source.origin), self.scenario, kept)
        except InputError:  # the scenario or a reading is the user's own
            return None

    def probes(self) -> "Probes | None":
        """The things that have no roster of their own, but whose worth can be measured."""
        return self.loader.probes(self)


@dataclass(frozen=True)
class Probes:
    """A game's probes, and the games in which they are measured."""

    game: Game  # with the rosters that the probes name added after its own
    probes: Sequence[Probe]
    caption: str  # what they are measured on, and in what unit
    # For each `Probe.setting`, a function that makes the game of that setting.
    settings: Mapping[str, Callable[[], Game]] = field(default_factory=dict)
    supplement: Sequence[str] = ()  # the things that the game's own rule text adds
    small: float | None = None  # a smaller worth is held only to the precision of one this large


class Loader(ABC):
    """Makes a `Game` out of a ruleset. Each game's package has one, which the registry lists."""

    schema: type[Ruleset]
    length_unit: str

    def load(
        self, source: Source, scenario: str | None = None, changes: Sequence[Edit] = ()
    ) -> Game:
        """Load a ruleset with some changes, on that scenario or else on its default one."""
        tree = as_played(source.tree, changes, scenario)
        return self.build(source, tuple(changes), tree, scenario)

    @abstractmethod
    def build(
        self, source: Source, changes: tuple[Edit, ...], tree: Node, scenario: str | None
    ) -> Game:
        """Validate `tree`, in which the changes are already made, and describe its game."""

    def form_of(self, tree: Node) -> tuple[type[Ruleset], str]:
        """The schema of a ruleset, and its unit of length. Its own rules may have a say in them."""
        return self.schema, self.length_unit

    def inherited(self, base: Node, own: Node) -> Node:
        """The ruleset `base`, as it is handed down to the file `own` that extends it."""
        return base

    def with_list(self, source: Source, path: Path) -> Source:
        """The ruleset with the army in a player's typed list added as its first roster."""
        raise InputError(f"{path}: this game reads no typed lists; name rosters, as in 'a:2,b'")

    def probes(self, game: Game) -> Probes | None:
        """The probes of one of this loader's games, if it has any."""
        return None
