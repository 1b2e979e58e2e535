"""Blades as a `Game`. Numba is loaded only once dice are rolled."""

import functools
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from analyzer.errors import InputError
from analyzer.games.attacks import Attack, Blow, Target
from analyzer.games.battles import Battles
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
from analyzer.games.blades.pricing.space import space_of
from analyzer.games.blades.pricing.terms import advantages_over
from analyzer.games.blades.pricing.usables import usables_of
from analyzer.games.blades.tactics.styles import STYLES
from analyzer.games.damage import Damage
from analyzer.games.dials import Dial
from analyzer.games.game import Game, Loader, Probes, RosterInfo
from analyzer.games.space import Space
from analyzer.games.tuning import Tuning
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


class Blades(Loader):
    schema = BladesRuleset
    length_unit = mark_for_translation("cm")

    def build(
        self, source: Source, changes: tuple[Edit, ...], tree: Node, scenario: str | None
    ) -> Game:
        loaded = load(tree, scenario)
        return Game(
            loader=self,
            source=source,
            changes=changes,
            tree=tree,
            ruleset=loaded.ruleset,
            loaded=loaded,
            scenario=loaded.scenario_name,
            settings=loaded.scenario.model_dump(),
            budget=loaded.scenario.budget,
            unspent=loaded.scenario.unspent,
            terrains=("wilds", "open", "dense"),
            length_unit=self.length_unit,
            rosters=_rosters_of(loaded),
            yardstick=_yardstick(source, loaded),
            caveat=_(
                "The base rules come from players' reference sheets and not from the rulebook, "
                "and parts of them are assumed. The Insanity table and the effects of potions "
                "are placeholders."
            ),
            battles=BladesBattles(loaded),
            damage=BladesDamage(loaded),
            tuning=BladesTuning(loaded, tree),
            rules=rules_of(loaded.ruleset),
            exhibits=exhibits_of(loaded.ruleset),
        )

    def with_list(self, source: Source, path: Path) -> Source:
        return with_list(path, source)

    def probes(self, game: Game) -> Probes:
        probe = game.loaded.ruleset.probe
        prober = Prober(game.loaded.ruleset)

        def with_probes(scenario: str | None = None, all_have: Sequence[str] = ()) -> Game:
            base = game.variant(scenario=scenario) if scenario else game
            rosters = {
                id: prober.given(roster, all_have) for id, roster in game.loaded.rosters.items()
            }
            loaded = replace(base.loaded, rosters=rosters | prober.profiles)
            return replace(
                base,
                loaded=loaded,
                rosters=_rosters_of(loaded),
                battles=BladesBattles(loaded),
                damage=BladesDamage(loaded),
                tuning=BladesTuning(loaded, base.tree),
            )

        settings = {
            name: functools.partial(with_probes, setting.scenario, setting.all_have)
            for name, setting in probe.settings.items()
        }
        usual = with_probes()
        return Probes(usual, prober.probes, prober.caption, settings, probe.supplement, SMALL)


class BladesBattles(Battles):
    styles = STYLES
    army_rule = mark_for_translation("It spends too much on personalities or on animals.")

    def __init__(self, loaded: Loaded) -> None:
        self.loaded = loaded
        in_use = {id for profile in loaded.profiles.values() for id in profile.rules}
        self.abilities = {
            id: str(ability.name)
            for id, ability in loaded.ruleset.abilities.items()
            if id in in_use
        }

    def legal(self, armies: Armies) -> NDArray[np.bool_]:
        return legal_armies(self.loaded, armies)

    def room(self, roster: str) -> int:
        table = self.loaded.scenario
        members = self.loaded.members(roster)
        bases = (table.big_base if p.stats[Stat.SIZE] > 0 else table.base for p, _count in members)
        return self.loaded.scenario.room_for(max(bases))

    def usables(self) -> dict[str, list[Usable]]:
        return {id: list(usables_of(profile)) for id, profile in self.loaded.profiles.items()}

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


class BladesDamage(Damage):
    words = damage.DAMAGE_WORDS
    distances = (0, 7.5, 12, 18, 24, 36, 54)

    def __init__(self, loaded: Loaded) -> None:
        self.loaded = loaded
        self._blows = damage.Blows(loaded.ruleset)

    def attacks(self, distance: float | None, rosters: Iterable[str]) -> list[Attack]:
        return [a for r in rosters for a in damage.attacks_of(self.loaded, r, distance)]

    def targets(self, rosters: Iterable[str]) -> list[Target]:
        return [t for roster in rosters for t in damage.targets_of(self.loaded, roster)]

    def dummies(self) -> list[Target]:
        return damage.dummies()

    def blows(self, attack: Attack, targets: Sequence[Target]) -> list[Blow]:
        return [self._blows.of(attack.key, target.key) for target in targets]


class BladesTuning(Tuning):
    def __init__(self, loaded: Loaded, tree: Node) -> None:
        self.loaded = loaded
        self.tree = tree
        self.price_formula = formula_in_words(loaded.ruleset.formula)

    def dials(self, roster: str) -> list[Dial]:
        return dials_of(self.loaded, self.tree, roster)

    def removals(self, roster: str) -> dict[str, list[Edit]]:
        return removals_of(self.loaded, self.tree, roster)

    def space(self) -> Space:
        return space_of(self.loaded)

    def advantages(self, roster: str, other: str) -> list[str]:
        return list(advantages_over(self.loaded, roster, other))


def _rosters_of(loaded: Loaded) -> dict[str, RosterInfo]:
    return {id: describe(loaded, id) for id in loaded.rosters}


def _yardstick(source: Source, loaded: Loaded) -> dict[str, float]:
    """Prices are seldom written in a file, so the origin's are worked out for it."""
    try:
        first = load(with_readings(source.origin), None).profiles
    except InputError:  # a file that is whole only once it has been extended
        first = {}
    prices = {name: Node({"points": Node(p.points, "")}, "") for name, p in first.items()}
    priced = replace(source, origin=Node({"rosters": Node(prices, "")}, ""))
    return priced.yardstick({name: profile.points for name, profile in loaded.profiles.items()})
