"""All that analysis and reports know of a game. A new game is a folder that implements this."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, ClassVar, Self, cast

import numpy as np
from numpy.typing import NDArray

from analyzer.errors import InputError
from analyzer.games.attacks import Attack, Blow, Odds, Target
from analyzer.games.blow_by_blow import BlowByBlow
from analyzer.games.dials import Dial
from analyzer.games.exhibits import AnyExhibit
from analyzer.games.probes import Probe
from analyzer.games.usables import Usable
from analyzer.language import _, current, figure
from analyzer.ruleset.model.editor.changes import as_played, as_written, parse_changes
from analyzer.ruleset.model.editor.describing import Differences
from analyzer.ruleset.model.editor.edits import Edit
from analyzer.ruleset.model.glossary import title
from analyzer.ruleset.model.schema import Ruleset, Text
from analyzer.ruleset.model.tree import Node
from analyzer.ruleset.model.validation import Strict
from analyzer.ruleset.sources import Source, shipped
from analyzer.skirmish.matchups import Armies, Matchups, Numbers, Results, Styles
from analyzer.skirmish.replay import Replay


@dataclass(frozen=True)
class Experiment:
    odds: Odds
    outcomes: Sequence[str | int]  # a name for each; those that share a name are one


@dataclass(frozen=True)
class Rule:
    """A rule that can be asked about by itself."""

    summary: str
    parameters: type[Strict]
    experiment: Callable[[Any], Experiment]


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
    # parts', and `play` is given those parts in its place.
    parts: Mapping[str, int] = field(default_factory=dict)
    unplayed: tuple[str, ...] = ()  # its rules that the battles leave out; `warning` names them
    faction: str = ""  # an army is of one faction, and of rosters that have none
    glossary: Mapping[str, str] = field(default_factory=dict)  # of the words in its profiles


@dataclass(frozen=True)
class DamageWords:
    """How the charts of damage are labelled."""

    unit: str  # such as "Damage a turn"
    defence: str  # what `Game.dummies` differ in
    caption: str


@dataclass(frozen=True)
class Probes:
    game: "Game"  # with the rosters that the probes name added after its own
    probes: Sequence[Probe]
    caption: str  # what they are measured on, and in what unit
    settings: Mapping[str, Callable[[], "Game"]] = field(default_factory=dict)  # make its like
    supplement: Sequence[str] = ()  # the things that the game's own rule text adds
    small: float | None = None  # a smaller worth is held only to the precision of one this large


class Game(ABC):
    """A loaded ruleset, on one scenario."""

    schema: ClassVar[type[Ruleset]]
    # If its attacks are slow to roll: the usual trials for one, and for each in a table of damage.
    trials: ClassVar[tuple[int, int] | None] = None
    has_single_blows: ClassVar[bool] = (
        True  # so a turn can be put together from its attacks' tallies
    )

    length_unit: str
    styles: Styles  # its tactics, by name
    name: str
    source: Source
    ruleset: Ruleset
    rosters: Mapping[str, RosterInfo]
    yardstick: Mapping[str, float]  # the printed prices that fix the scale of fair ones
    scenario: str
    settings: Mapping[str, Any]  # of that scenario
    changes: tuple[Edit, ...]
    tree: Node  # the source's, with its readings and those changes
    budget: float
    unspent: float
    abilities: Mapping[str, str]  # id: name, of those whose uses are counted
    rules: Mapping[str, Rule]
    exhibits: Sequence[AnyExhibit]
    distances: Sequence[float]  # at which to chart damage
    price_formula: str  # how the game says a price is worked out, in words
    damage_words: DamageWords
    factions: Mapping[str, Text] = {}  # their names, by id
    formulas: Mapping[str, str] = {}  # the steps of its attack, if its file gives them
    army_rule: str = ""  # what `legal` asks beyond one faction, as a sentence
    caveat: str = ""  # what is assumed behind every battle, to be said beside each verdict
    terrains: Sequence[str]  # the scenarios on which a verdict is tested

    def __init__(self, source: Source, scenario: str | None, changes: Sequence[Edit]) -> None:
        """A game goes on to load `tree`, on that scenario or else on its default one."""
        self.source, self.name, self.changes = source, source.name, tuple(changes)
        self.tree = as_played(source.tree, changes, scenario)

    @classmethod
    def form_of(cls, tree: Node) -> tuple[type[Ruleset], str]:
        """The schema of a ruleset, and its unit of length. Its own rules may have a say in them."""
        return cls.schema, cls.length_unit

    @classmethod
    def inherited(cls, base: Node, own: Node) -> Node:
        """A ruleset of this game, as a file that is laid over it gets it."""
        return base

    @abstractmethod
    def attacks(self, distance: float | None, rosters: Iterable[str]) -> list[Attack]:
        """Their every attack, as it is usually made, or all that can be made at a distance."""

    @abstractmethod
    def targets(self, rosters: Iterable[str]) -> list[Target]: ...

    @abstractmethod
    def dummies(self) -> list[Target]:
        """Plain targets of rising defence, each named by it."""

    @abstractmethod
    def blows(self, attack: Attack, targets: Sequence[Target]) -> list[Blow]: ...

    def unit_attack(self, attacks: Sequence[Sequence[Attack]], targets: Sequence[Target]) -> Odds:
        """The wounds that a queue of targets loses. `attacks[n][k]` is the nth, if it hits k."""
        blows = [
            [self.blows(attack, [target])[0] for attack, target in zip(each, targets, strict=True)]
            for each in attacks
        ]
        return BlowByBlow(blows, targets)

    def worths(self, attack: Attack, targets: Sequence[Target]) -> Numbers | None:
        """How a battle rates it among a model's weapons, on each; if not simply by its damage."""
        return None

    def queue_of(self, army: Sequence[tuple[str, int]]) -> list[Target]:
        """The targets in so many copies of these rosters, in the order that they are hit."""
        return [
            replace(target, count=target.count * copies)
            for roster, copies in army
            for target in self.targets([roster])
        ]

    def army_attack(
        self,
        attackers: Sequence[tuple[str, Sequence[Sequence[Attack]]]],
        defenders: Sequence[tuple[str, int]],
    ) -> tuple[Odds, list[str]]:
        """The wounds that their queue loses, and what is left out of that.

        `attackers` has each copy of a roster, with its attacks as `unit_attack` takes them.
        """
        attacks, targets = [a for _roster, own in attackers for a in own], self.queue_of(defenders)
        left_out = [name for each in attacks for attack in each for name in attack.left_out]
        left_out += [_("the target's {ability}", ability=n) for t in targets for n in t.left_out]
        return self.unit_attack(attacks, targets), left_out

    @abstractmethod
    def legal(self, armies: Armies) -> NDArray[np.bool_]:
        """Which armies may be drawn, by any rule beyond the budget and `most_copies`."""

    @abstractmethod
    def room(self, roster: str) -> int:
        """The most models that fit on the table, in an army that holds this roster."""

    @abstractmethod
    def play(self, matchups: Matchups) -> Results:
        """Fight the battles on the calling thread. Several threads may call it at once."""

    @abstractmethod
    def replay(self, matchups: Matchups) -> Replay:
        """The first battle of the first matchup, blow by blow."""

    @abstractmethod
    def usables(self) -> dict[str, list[Usable]]:
        """The actions, weapons and abilities of each roster that is not made of others."""

    @abstractmethod
    def dials(self, roster: str) -> list[Dial]: ...

    @abstractmethod
    def removals(self, roster: str) -> dict[str, list[Edit]]:
        """For each of its abilities, by name, the changes that take it away."""

    def drawbacks(self, roster: str) -> dict[str, list[Edit]]:
        """The same for what holds its weapons back. A name fits "Without …"."""
        return {}

    def stat(self, key: str, of_weapon: bool) -> tuple[str, object]:
        """What a key of its files is called, and the value that stands when it is left out."""
        return "HP" if key == "hp" else title(key, current()).replace("_", " "), None

    def limit_of(self, roster: str) -> int | None:
        """The most copies in an army, if its file sets that."""
        return cast(int | None, dict(self.ruleset)["rosters"][roster].limit)

    def stat_changes_since(self, older: "Game", roster: str) -> list[str]:
        return Differences(older.ruleset, self.ruleset, self.stat).of_roster(roster)

    def changes_since(self, older: "Game", roster: str) -> list[str]:
        """To all of a roster's own data, in words."""
        lines = self.stat_changes_since(older, roster)
        written = [dict(game.ruleset)["rosters"][roster].points for game in (older, self)]
        prices = [game.rosters[roster].points for game in (older, self)]
        if prices[0] != prices[1] and (lines or written[0] != written[1]):
            before, after = ("–" if each is None else figure(each, ".10g") for each in prices)
            lines.insert(0, _("price {before} → {after}", before=before, after=after))
        if (limit := self.limit_of(roster)) != older.limit_of(roster):
            lines.append(_("at most {n} in an army", n=limit) if limit else _("no limit on copies"))
        return lines

    @abstractmethod
    def terms(self, roster: str) -> dict[str, float]:
        """Sums that can be worked by hand from its profile, to be weighed into a price formula.

        All rosters have the same keys, which say in words how each is worked out.
        """

    @abstractmethod
    def edges(self, roster: str, other: str) -> list[str]:
        """What in the rules favours it against the other, most telling first: "it flies, and…"."""

    def out_of_reach(self, roster: str, others: Sequence[str]) -> str:
        """Why most of the others cannot get to it in time, if they cannot."""
        return ""

    def edits(self, changes: Sequence[str]) -> list[Edit]:
        """From changes as `--set` takes them."""
        return parse_changes(self.source, changes, self.tree)

    def variant(self, changes: Sequence[Edit] = (), scenario: str | None = None) -> Self:
        """The same game with more changes, or on another scenario."""
        return type(self)(self.source, scenario or self.scenario, [*self.changes, *changes])

    def rewritten(self, changes: Sequence[Edit]) -> Self:
        """As a copy of its file would load, with its own changes and these written into it."""
        tree = as_written(self.source.tree, [*self.changes, *changes], self.scenario)
        return type(self)(self.source.holding(tree), self.scenario, ())

    def with_list(self, path: Path) -> Self:
        """The same game, with the army in a player's typed list as its first roster."""
        raise InputError(f"{path}: this game reads no typed lists; name rosters, as in 'a:2,b'")

    def original(self) -> Self | None:
        """The ruleset that this one extends or changes, on the same table, if there is one."""
        source = self.source
        if source.origin is source.tree and source.path not in shipped().values():
            return None
        kept = [c for c in self.changes if c.is_of_the_table or c.target[0] == "readings"]
        try:
            return type(self)(replace(source, tree=source.origin), self.scenario, kept)
        except InputError:  # the scenario or a reading is the user's own
            return None

    def signature(self, roster: str) -> object:
        """All the data that decides how it fights here, and as little else as can be.

        Battles are recalled, and a what-if finds whom it touches, by comparing these.
        """
        return self.tree.plain(), self.scenario, roster

    def __getstate__(self) -> dict[str, Any]:
        """A copy, or a worker that is sent it, packs an `engine` of its own."""
        return {name: value for name, value in vars(self).items() if name != "engine"}

    def probes(self) -> Probes | None:
        """Things that have no roster of their own, but whose worth the report measures."""
        return None
