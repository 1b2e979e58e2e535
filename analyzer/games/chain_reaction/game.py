"""5150 behind the `Game` interface. Numba is loaded only once dice are rolled."""

import copy
import dataclasses
import functools
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from analyzer.games.attacks import Attack, Blow, Target
from analyzer.games.chain_reaction.data.loading import Loaded, load
from analyzer.games.chain_reaction.data.profiles import Profile
from analyzer.games.chain_reaction.data.schema import ChainReactionRuleset
from analyzer.games.chain_reaction.data.vocabulary import Ability, spelt
from analyzer.games.chain_reaction.odds.damage import DAMAGE_WORDS, attacks_of, blow_of
from analyzer.games.chain_reaction.odds.questions import exhibits_of, rules_of
from analyzer.games.chain_reaction.pricing.description import describe
from analyzer.games.chain_reaction.pricing.dials import dials_of, removals_of
from analyzer.games.chain_reaction.pricing.probes import probe_squads
from analyzer.games.chain_reaction.pricing.terms import edges_of, terms_of
from analyzer.games.chain_reaction.pricing.usables import usables_of
from analyzer.games.chain_reaction.tactics.styles import STYLES
from analyzer.games.dials import Dial
from analyzer.games.game import Game, Probes
from analyzer.games.usables import Usable, distinct
from analyzer.language import _, mark_for_translation, term
from analyzer.ruleset.model.editor.edits import Edit
from analyzer.ruleset.sources import Source
from analyzer.skirmish.matchups import Armies, Matchups, Results
from analyzer.skirmish.replay import Replay

if TYPE_CHECKING:
    from analyzer.games.chain_reaction.battle.engine import ChainReactionEngine

_BASE = 1.0  # inches across


class ChainReaction(Game):
    schema = ChainReactionRuleset
    styles = STYLES
    distances = (0, 3, 6, 12, 18, 24, 36, 48)
    length_unit = mark_for_translation("inches")
    price_formula = ""
    damage_words = DAMAGE_WORDS
    terrains = ("ruins", "open", "dense", "indoors")

    def __init__(self, source: Source, scenario: str | None, changes: Sequence[Edit]) -> None:
        super().__init__(source, scenario, changes)
        self._set_squads(load(self.tree, scenario, source.files))
        self.ruleset = self.loaded.ruleset
        self.scenario = self.loaded.scenario_name
        table = self.loaded.scenario
        self.settings = table.model_dump()
        self.budget = table.budget
        self.unspent = table.unspent
        self.yardstick = source.yardstick({r.id: r.points for r in self.rosters.values()})
        self.abilities = {
            spelt(ability): term("use", spelt(ability).replace("-", " ")).capitalize()
            for ability in Ability
        }
        self.caveat = _(
            "The base rules (activation, reactions, shooting, armour and most weapons) are "
            "assumed or taken from other editions, not from the 5150 rulebook."
        )
        self.rules = rules_of(self.loaded.ruleset, source.files)
        self.exhibits = exhibits_of(self.loaded.ruleset)

    def _set_squads(self, loaded: Loaded) -> None:
        self.loaded = loaded
        self.rosters = {squad.id: describe(squad, loaded) for squad in loaded.squads.values()}
        vars(self).pop("engine", None)

    def attacks(self, distance: float | None, rosters: Iterable[str]) -> list[Attack]:
        rules, squads = self.loaded.ruleset, (self.loaded.squads[roster] for roster in rosters)
        return [attack for squad in squads for attack in attacks_of(rules, squad, distance)]

    def targets(self, rosters: Iterable[str]) -> list[Target]:
        return [
            Target(squad.id, profile.name, profile.count, profile)
            for squad in (self.loaded.squads[roster] for roster in rosters)
            for profile in squad.profiles
        ]

    def dummies(self) -> list[Target]:
        rules = self.loaded.ruleset
        return [Target(a, a, 1, Profile(a, 1, rules.probe.rep, a, ())) for a in rules.armour]

    def blows(self, attack: Attack, targets: Sequence[Target]) -> list[Blow]:
        return [blow_of(self.loaded.ruleset, attack.key, target.key) for target in targets]

    def legal(self, armies: Armies) -> NDArray[np.bool_]:
        """The budget alone sets an army's size. A cap on squads would leave cheap ones no price."""
        return np.ones(len(armies), bool)

    def room(self, roster: str) -> int:
        return self.engine.room if self.loaded.plan else self.loaded.scenario.room_for(_BASE)

    def usables(self) -> dict[str, list[Usable]]:
        squads = self.loaded.squads.values()
        return {s.id: distinct(usables_of(self.loaded, s, self.abilities)) for s in squads}

    def dials(self, roster: str) -> list[Dial]:
        return dials_of(self.loaded, self.tree, roster)

    def removals(self, roster: str) -> dict[str, list[Edit]]:
        return removals_of(self.loaded, self.tree, roster)

    def terms(self, roster: str) -> dict[str, float]:
        return terms_of(self.loaded.ruleset, self.loaded.squads[roster])

    def edges(self, roster: str, other: str) -> list[str]:
        squads = self.loaded.squads
        return list(edges_of(self.loaded.ruleset, squads[roster], squads[other]))

    def signature(self, roster: str) -> object:
        rules = self.loaded.ruleset
        plan = self.loaded.plan
        profiles = self.loaded.squads[roster].profiles
        table = self.loaded.scenario.model_dump(exclude={"budget", "unspent", "most_copies", "map"})
        carried = {name for p in profiles for name in (*p.weapons, *p.melee_weapons(rules))}
        weapons = {
            name: rules.weapons[name].model_dump(exclude={"name", "points", "assumed"})
            for name in sorted(carried)
        }
        readings = [rules.reading(name) for name in rules.questions]
        drawing = plan and (plan.rows, plan.columns, plan.floor, plan.doors, plan.marks)
        figures = [dataclasses.replace(p, name="") for p in profiles]  # alike in every language
        return figures, weapons, rules.tables, rules.base, rules.armour, readings, table, drawing

    def probes(self) -> Probes:
        rules = self.loaded.ruleset
        squads, probes, caption = probe_squads(rules, bool(self.yardstick))

        def with_probes(scenario: str | None = None) -> ChainReaction:
            game = self.variant(scenario=scenario) if scenario else copy.copy(self)
            game._set_squads(dataclasses.replace(game.loaded, squads=self.loaded.squads | squads))
            return game

        settings = {
            name: functools.partial(with_probes, setting.scenario)
            for name, setting in rules.probe.settings.items()
        }
        return Probes(with_probes(), probes, caption, settings, rules.probe.supplement)

    @functools.cached_property
    def engine(self) -> "ChainReactionEngine":
        from analyzer.games.chain_reaction.battle.engine import ChainReactionEngine

        return ChainReactionEngine(self.loaded)

    def play(self, matchups: Matchups) -> Results:
        return self.engine.play(matchups)[0]

    def replay(self, matchups: Matchups) -> Replay:
        from analyzer.games.chain_reaction.battle.narration import ChainReactionNarrator

        results, battle = self.engine.play(matchups, logging=True)
        return ChainReactionNarrator(battle, self.loaded).replay(results.tallies[0])
