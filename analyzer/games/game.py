"""All that analysis and reports know of a game: a description, and three small interfaces."""

import functools
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from analyzer.errors import InputError
from analyzer.games.armies import Build, Catalogue, Offer, Slot
from analyzer.games.battles import Battles
from analyzer.games.damage import Damage
from analyzer.games.exhibits import AnyExhibit
from analyzer.games.probes import Probe
from analyzer.games.rules import Rule
from analyzer.games.tuning import Tuning
from analyzer.language import _
from analyzer.ruleset.model.checks import one_of_faults
from analyzer.ruleset.model.editor.changes import as_played, as_written, parse_changes
from analyzer.ruleset.model.editor.edits import Edit
from analyzer.ruleset.model.schema import Ruleset, Text
from analyzer.ruleset.model.tree import Node
from analyzer.ruleset.model.validation import refusal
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
    slot: str = ""  # the part of an army that it counts toward
    joins: tuple[str, ...] = ()  # the rosters whose units it may join
    carries: int = 0  # seats for passengers
    seats: int = 0  # that it takes up as a passenger; none if it cannot ride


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
    slots: Mapping[str, Slot] = field(default_factory=dict)
    offers: Mapping[str, Offer] = field(default_factory=dict)
    # The units of several parts that armies can hold. Where there are very many, it is a sample.
    builds: Mapping[str, Build] = field(default_factory=dict)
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

    @functools.cached_property
    def catalogue(self) -> Catalogue:
        return Catalogue(list(self.rosters), self.offers, self.builds)

    def offer_name(self, id: str) -> str:
        offer = self.offers[id]
        return f"{self.rosters[offer.roster].name} + {offer.name}"

    def limit_of(self, roster: str) -> int | None:
        """The most copies of a roster in an army, if the file sets a limit."""
        if dict(self.ruleset)["rosters"][roster].limit is None:
            return None
        return self.rosters[roster].most_copies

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

    def with_builds(self, builds: Iterable[Build], if_possible: bool = False) -> "Game":
        """The same game, in which armies can also hold these units. Their columns come last.

        One whose upgrades do not go together is an error, unless they are wanted `if_possible`.
        """
        wanted = {part.id: part for build in builds for part in build.pieces()}
        new = [build for id, build in wanted.items() if id not in self.catalogue.places]
        if if_possible:
            new = [build for build in new if not self.loader.obstacle(self, build)]
        elif obstacle := next(filter(None, (self.loader.obstacle(self, b) for b in new)), ""):
            raise InputError(obstacle)
        return self.loader.with_builds(self, new) if new else self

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
        game = self.build(source, tuple(changes), tree, scenario)
        faults = list(one_of_faults(game.ruleset, game.rosters))
        if faults:
            raise refusal(tree, faults)
        return game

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

    def obstacle(self, game: Game, build: Build) -> str:
        """Why a build's upgrades cannot all be given, or "" if they can."""
        return ""

    def with_builds(self, game: Game, builds: Sequence[Build]) -> Game:
        """One of this loader's games with more builds. Only a game that has any parts is asked."""
        raise NotImplementedError

    def probes(self, game: Game) -> Probes | None:
        """The probes of one of this loader's games: unless it says otherwise, its offers."""
        if not game.offers:
            return None
        probes = []
        for id, offer in game.offers.items():
            probe = Probe(id, game.offer_name(id), offer.roster, id, 1, offer.points)
            probes.append(replace(probe, thing=offer.upgrade, name=offer.name))
        return Probes(
            game, probes, _("What each upgrade adds to the fair price of one copy of a roster.")
        )
