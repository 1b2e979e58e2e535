"""5150 as a `Game`. Numba is loaded only once dice are rolled."""

import dataclasses
import functools
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from analyzer.games.attacks import Attack, Blow, Target
from analyzer.games.battles import Battles
from analyzer.games.chain_reaction.data.loading import Loaded, load
from analyzer.games.chain_reaction.data.profiles import Profile
from analyzer.games.chain_reaction.data.schema import ChainReactionRuleset
from analyzer.games.chain_reaction.data.vocabulary import Ability, spelt
from analyzer.games.chain_reaction.odds.damage import DAMAGE_WORDS, attacks_of, blow_of
from analyzer.games.chain_reaction.odds.questions import exhibits_of, rules_of
from analyzer.games.chain_reaction.pricing.description import describe
from analyzer.games.chain_reaction.pricing.dials import dials_of, removals_of
from analyzer.games.chain_reaction.pricing.probes import probe_squads
from analyzer.games.chain_reaction.pricing.space import space_of
from analyzer.games.chain_reaction.pricing.terms import advantages_over
from analyzer.games.chain_reaction.pricing.usables import usables_of
from analyzer.games.chain_reaction.tactics.styles import STYLES
from analyzer.games.damage import Damage
from analyzer.games.dials import Dial
from analyzer.games.game import Game, Loader, Probes, RosterInfo
from analyzer.games.space import Space
from analyzer.games.tuning import Tuning
from analyzer.games.usables import Usable, distinct
from analyzer.language import _, mark_for_translation, term
from analyzer.ruleset.model.editor.edits import Edit
from analyzer.ruleset.model.tree import Node
from analyzer.ruleset.sources import Source
from analyzer.skirmish.matchups import Armies, Matchups, Results
from analyzer.skirmish.replay import Replay

if TYPE_CHECKING:
    from analyzer.games.chain_reaction.battle.engine import ChainReactionEngine

_BASE = 1.0  # inches across


class ChainReaction(Loader):
    schema = ChainReactionRuleset
    length_unit = mark_for_translation("inches")

    def build(
        self, source: Source, changes: tuple[Edit, ...], tree: Node, scenario: str | None
    ) -> Game:
        loaded = load(tree, scenario, source.files)
        rosters = _rosters_of(loaded)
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
            terrains=("ruins", "open", "dense", "indoors"),
            length_unit=self.length_unit,
            rosters=rosters,
            yardstick=source.yardstick({id: roster.points for id, roster in rosters.items()}),
            caveat=_(
                "The base rules (activation, reactions, shooting, armour and most weapons) are "
                "assumed or taken from other editions, not from the 5150 rulebook."
            ),
            battles=ChainReactionBattles(loaded),
            damage=ChainReactionDamage(loaded),
            tuning=ChainReactionTuning(loaded, tree),
            rules=rules_of(loaded.ruleset, source.files),
            exhibits=exhibits_of(loaded.ruleset),
        )

    def probes(self, game: Game) -> Probes:
        rules = game.loaded.ruleset
        squads, probes, caption = probe_squads(rules, bool(game.yardstick))

        def with_probes(scenario: str | None = None) -> Game:
            base = game.variant(scenario=scenario) if scenario else game
            loaded = dataclasses.replace(base.loaded, squads=game.loaded.squads | squads)
            return dataclasses.replace(
                base,
                loaded=loaded,
                rosters=_rosters_of(loaded),
                battles=ChainReactionBattles(loaded),
                damage=ChainReactionDamage(loaded),
                tuning=ChainReactionTuning(loaded, base.tree),
            )

        settings = {
            name: functools.partial(with_probes, setting.scenario)
            for name, setting in rules.probe.settings.items()
        }
        return Probes(with_probes(), probes, caption, settings, rules.probe.supplement)


class ChainReactionBattles(Battles):
    styles = STYLES

    def __init__(self, loaded: Loaded) -> None:
        self.loaded = loaded
        self.abilities = {
            spelt(ability): term("use", spelt(ability).replace("-", " ")).capitalize()
            for ability in Ability
        }

    def legal(self, armies: Armies) -> NDArray[np.bool_]:
        """The budget alone sets an army's size. A cap on squads would leave cheap ones no price."""
        return np.ones(len(armies), bool)

    def room(self, roster: str) -> int:
        if self.loaded.plan:
            return self.engine.room
        return self.loaded.scenario.room_for(_BASE)

    def usables(self) -> dict[str, list[Usable]]:
        squads = self.loaded.squads.values()
        return {s.id: distinct(usables_of(self.loaded, s, self.abilities)) for s in squads}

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
        drawing = None
        if plan:
            drawing = (plan.rows, plan.columns, plan.floor, plan.doors, plan.marks)
        figures = [dataclasses.replace(p, name="") for p in profiles]  # alike in every language
        return figures, weapons, rules.tables, rules.base, rules.armour, readings, table, drawing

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


class ChainReactionDamage(Damage):
    words = DAMAGE_WORDS
    distances = (0, 3, 6, 12, 18, 24, 36, 48)

    def __init__(self, loaded: Loaded) -> None:
        self.loaded = loaded

    def attacks(self, distance: float | None, rosters: Iterable[str]) -> list[Attack]:
        attacks: list[Attack] = []
        for roster in rosters:
            attacks += attacks_of(self.loaded.ruleset, self.loaded.squads[roster], distance)
        return attacks

    def targets(self, rosters: Iterable[str]) -> list[Target]:
        return [
            Target(squad.id, profile.name, profile.count, profile)
            for squad in (self.loaded.squads[roster] for roster in rosters)
            for profile in squad.profiles
        ]

    def dummies(self) -> list[Target]:
        rules = self.loaded.ruleset
        return [
            Target(armour, armour, 1, Profile(armour, 1, rules.probe.rep, armour, ()))
            for armour in rules.armour
        ]

    def blows(self, attack: Attack, targets: Sequence[Target]) -> list[Blow]:
        return [blow_of(self.loaded.ruleset, attack.key, target.key) for target in targets]


class ChainReactionTuning(Tuning):
    def __init__(self, loaded: Loaded, tree: Node) -> None:
        self.loaded = loaded
        self.tree = tree

    def dials(self, roster: str) -> list[Dial]:
        return dials_of(self.loaded, self.tree, roster)

    def removals(self, roster: str) -> dict[str, list[Edit]]:
        return removals_of(self.loaded, self.tree, roster)

    def space(self) -> Space:
        return space_of(self.loaded)

    def advantages(self, roster: str, other: str) -> list[str]:
        squads = self.loaded.squads
        return list(advantages_over(self.loaded.ruleset, squads[roster], squads[other]))


def _rosters_of(loaded: Loaded) -> dict[str, RosterInfo]:
    return {squad.id: describe(squad, loaded) for squad in loaded.squads.values()}
