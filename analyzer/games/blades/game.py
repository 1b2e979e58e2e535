"""Blades behind the `Game` interface. Numba is loaded only once dice are rolled."""

import copy
import functools
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Self

import numpy as np
from numpy.typing import NDArray

from analyzer.errors import InputError
from analyzer.games.attacks import Attack, Blow, Target
from analyzer.games.blades.data.lists.warband import with_list
from analyzer.games.blades.data.loading import Loaded, load
from analyzer.games.blades.data.schema import BladesRuleset
from analyzer.games.blades.data.vocabulary import Stat
from analyzer.games.blades.odds import damage
from analyzer.games.blades.odds.exhibits import exhibits_of
from analyzer.games.blades.odds.questions import rules_of
from analyzer.games.blades.pricing.description import describe, formula_in_words, legal_armies
from analyzer.games.blades.pricing.dials import dials_of, removals_of
from analyzer.games.blades.pricing.probes import SMALL, Prober
from analyzer.games.blades.pricing.terms import edges_of, terms_of
from analyzer.games.blades.pricing.usables import usables_of
from analyzer.games.blades.tactics.styles import STYLES
from analyzer.games.dials import Dial
from analyzer.games.game import Game, Probes
from analyzer.games.usables import Usable
from analyzer.language import _, mark_for_translation
from analyzer.ruleset.model.editor.changes import with_readings
from analyzer.ruleset.model.editor.edits import Edit
from analyzer.ruleset.model.tree import Node
from analyzer.ruleset.sources import Source
from analyzer.skirmish.matchups import Armies, Matchups, Results
from analyzer.skirmish.replay import Replay

if TYPE_CHECKING:
    from analyzer.games.blades.battle.engine import BladesEngine


_FOR_DRAWING = {"budget", "unspent", "most_copies", "personalities", "animals"}


class Blades(Game):
    schema = BladesRuleset
    styles = STYLES
    distances = (0, 7.5, 12, 18, 24, 36, 54)
    length_unit = mark_for_translation("cm")
    damage_words = damage.DAMAGE_WORDS
    army_rule = mark_for_translation("It spends too much on personalities or on animals.")
    terrains = ("wilds", "open", "dense")

    def __init__(self, source: Source, scenario: str | None, changes: Sequence[Edit]) -> None:
        super().__init__(source, scenario, changes)
        self._use_rosters(load(self.tree, scenario))
        self.ruleset = self.loaded.ruleset
        self.scenario = self.loaded.scenario_name
        self.settings = self.loaded.scenario.model_dump()
        self.budget = self.loaded.scenario.budget
        self.unspent = self.loaded.scenario.unspent
        self.yardstick = _yardstick(source, self.loaded)
        self.caveat = _(
            "The base rules come from players' reference sheets and not from the rulebook, "
            "and parts of them are assumed. The Insanity table and the effects of potions "
            "are placeholders."
        )
        self.price_formula = formula_in_words(self.loaded.ruleset.formula)
        self.rules = rules_of(self.loaded.ruleset)
        self.exhibits = exhibits_of(self.loaded.ruleset)
        self._blows = damage.Blows(self.loaded.ruleset)

    def _use_rosters(self, loaded: Loaded) -> None:
        self.loaded = loaded
        self.rosters = {name: describe(loaded, name) for name in loaded.rosters}
        held = {name for profile in loaded.profiles.values() for name in profile.rules}
        rules = loaded.ruleset.abilities.items()
        self.abilities = {name: str(rule.name) for name, rule in rules if name in held}

    def with_list(self, path: Path) -> Self:
        return type(self)(with_list(path, self.source), self.scenario, self.changes)

    def attacks(self, distance: float | None, rosters: Iterable[str]) -> list[Attack]:
        return [a for r in rosters for a in damage.attacks_of(self.loaded, r, distance)]

    def targets(self, rosters: Iterable[str]) -> list[Target]:
        return [t for roster in rosters for t in damage.targets_of(self.loaded, roster)]

    def dummies(self) -> list[Target]:
        return damage.dummies()

    def blows(self, attack: Attack, targets: Sequence[Target]) -> list[Blow]:
        return [self._blows.of(attack.key, target.key) for target in targets]

    def legal(self, armies: Armies) -> NDArray[np.bool_]:
        return legal_armies(self.loaded, armies)

    def room(self, roster: str) -> int:
        table = self.loaded.scenario
        members = self.loaded.members(roster)
        bases = (table.big_base if p.stats[Stat.SIZE] > 0 else table.base for p, _count in members)
        return self.loaded.scenario.room_for(max(bases))

    def usables(self) -> dict[str, list[Usable]]:
        return {id: list(usables_of(profile)) for id, profile in self.loaded.profiles.items()}

    def dials(self, roster: str) -> list[Dial]:
        return dials_of(self.loaded, self.tree, roster)

    def removals(self, roster: str) -> dict[str, list[Edit]]:
        return removals_of(self.loaded, self.tree, roster)

    def terms(self, roster: str) -> dict[str, float]:
        return terms_of(self.loaded, roster)

    def edges(self, roster: str, other: str) -> list[str]:
        return list(edges_of(self.loaded, roster, other))

    def signature(self, roster: str) -> object:
        loaded, rules = self.loaded, self.loaded.ruleset
        models = [
            (p.stats, p.kind, p.prey, list(p.rules), count) for p, count in loaded.members(roster)
        ]
        raised = rules.abilities[rules.tables.necromancy.becomes].gives
        return (
            models,
            loaded.scenario.model_dump(exclude=_FOR_DRAWING),
            rules.base,
            rules.tables,
            raised,
        )

    def probes(self) -> Probes:
        probe, prober = self.loaded.ruleset.probe, Prober(self.loaded.ruleset)

        def with_probes(scenario: str | None = None, all_have: Sequence[str] = ()) -> Blades:
            game = self.variant(scenario=scenario) if scenario else copy.copy(self)
            rosters = {n: prober.given(r, all_have) for n, r in self.loaded.rosters.items()}
            game._use_rosters(replace(game.loaded, rosters=rosters | prober.profiles))
            return game

        settings = {
            name: functools.partial(with_probes, setting.scenario, setting.all_have)
            for name, setting in probe.settings.items()
        }
        game = with_probes()
        return Probes(game, prober.probes, prober.caption, settings, probe.supplement, SMALL)

    @functools.cached_property
    def engine(self) -> "BladesEngine":
        from analyzer.games.blades.battle.engine import BladesEngine

        return BladesEngine(self.loaded)

    def play(self, matchups: Matchups) -> Results:
        return self.engine.play(matchups)[0]

    def replay(self, matchups: Matchups) -> Replay:
        from analyzer.games.blades.battle.narration import BladesNarrator

        results, battle = self.engine.play(matchups, logging=True)
        return BladesNarrator(battle, self.loaded).replay(results.tallies[0])


def _yardstick(source: Source, loaded: Loaded) -> dict[str, float]:
    """Prices are seldom written in a file, so the origin's are worked out for it."""
    try:
        first = load(with_readings(source.origin), None).profiles
    except InputError:  # a file that is whole only once it has been extended
        first = {}
    prices = {name: Node({"points": Node(p.points, "")}, "") for name, p in first.items()}
    priced = replace(source, origin=Node({"rosters": Node(prices, "")}, ""))
    return priced.yardstick({name: profile.points for name, profile in loaded.profiles.items()})
