"""A designer's own game as a `Game`. Numba is loaded only once dice are rolled."""

import functools
import math
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from analyzer.games.armies import Build, Catalogue, Offer
from analyzer.games.attacks import Attack, Blow, Odds, Target
from analyzer.games.battles import Battles
from analyzer.games.custom.data.builds import Builds
from analyzer.games.custom.data.forces import slots_of
from analyzer.games.custom.data.lengths import in_unit_of
from analyzer.games.custom.data.loading import Loaded, load
from analyzer.games.custom.data.profiles import Profile, Weapon
from analyzer.games.custom.data.schema import CustomRuleset, form_of, schemas_for
from analyzer.games.custom.data.values import mean_of
from analyzer.games.custom.odds import damage
from analyzer.games.custom.odds.questions import rules_of
from analyzer.games.custom.odds.volleys import Volleys
from analyzer.games.custom.pricing.description import describe, offer_of, stat_name
from analyzer.games.custom.pricing.dials import dials_of, removals_of
from analyzer.games.custom.pricing.rule_words import common_rules_of
from analyzer.games.custom.pricing.space import space_of
from analyzer.games.custom.pricing.terms import advantages_over, out_of_reach_note
from analyzer.games.custom.pricing.usables import usables_of
from analyzer.games.custom.tactics.styles import styles_with
from analyzer.games.damage import Damage, DamageWords, Trials, Turn
from analyzer.games.dials import Dial
from analyzer.games.game import Game, Loader
from analyzer.games.space import Space
from analyzer.games.tuning import Tuning
from analyzer.games.usables import Usable
from analyzer.language import _, listed, mark_for_translation
from analyzer.ruleset.model.editor.edits import Edit
from analyzer.ruleset.model.schema import Ruleset, Text
from analyzer.ruleset.model.tree import Node
from analyzer.ruleset.model.validation import Faults
from analyzer.ruleset.sources import Source
from analyzer.run.digest import digest
from analyzer.skirmish.learning.layout import Features
from analyzer.skirmish.matchups import Armies, Matchups, Numbers, Results
from analyzer.skirmish.replay import Replay

if TYPE_CHECKING:
    from analyzer.games.custom.battle.engine import CustomEngine
    from analyzer.games.custom.battle.packing import Packed

_FOR_DRAWING = {"budget", "unspent", "most_copies", "most_models", "slots"}
# Stored battles are keyed by every other section. These are words, or are in the key as resolved.
_NOT_RULES = {*Ruleset.model_fields, "tags", "factions", "upgrades", "abilities", "rules"}
_NOT_RULES |= {"scenario", "scenarios", "rosters", "tactics"}
_MOST_CHARTED_RANGES = 8
_LOOSENESS = 4  # a unit's circle takes about this many times the room of its bases in close rows


class Custom(Loader):
    schema = CustomRuleset

    def form_of(self, tree: Node) -> tuple[type[Ruleset], str]:
        form = form_of(tree)
        return schemas_for(form.stats)[0], form.length_unit

    def inherited(self, base: Node, own: Node) -> Node:
        if own.get("based_on") and base.at(["scenario", "slots"]):  # they go with the rosters
            base = base.without_node(["scenario", "slots"])
        return in_unit_of(base, own)

    def build(
        self, source: Source, changes: tuple[Edit, ...], tree: Node, scenario: str | None
    ) -> Game:
        return self._game(source, changes, tree, load(tree, scenario))

    def obstacle(self, game: Game, build: Build) -> str:
        try:
            Builds(game.loaded.armoury, game.loaded.squads).squad(build)
        except Faults as error:
            return f"{build.id}: with its other upgrades, {error.faults[0][1]}"
        return ""

    def with_builds(self, game: Game, builds: Sequence[Build]) -> Game:
        loaded = load(game.tree, game.scenario, [*game.loaded.named, *builds])
        return self._game(game.source, game.changes, game.tree, loaded)

    def _game(self, source: Source, changes: tuple[Edit, ...], tree: Node, loaded: Loaded) -> Game:
        rosters = {id: describe(loaded, squad) for id, squad in loaded.squads.items()}
        volleys = Volleys(loaded)
        battles = CustomBattles(volleys, tree)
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
            terrains=[name for name in ("open", "dense") if name in loaded.ruleset.scenarios],
            length_unit=loaded.ruleset.length_unit,
            rosters=rosters,
            yardstick=source.yardstick({id: roster.points for id, roster in rosters.items()}),
            factions=_factions_of(loaded),
            slots=slots_of(loaded.scenario),
            offers=battles.catalogue.offers,
            builds=loaded.builds,
            common_rules=list(common_rules_of(loaded)),
            battles=battles,
            damage=CustomDamage(volleys),
            tuning=CustomTuning(volleys, tree),
            rules=rules_of(volleys),
        )


class CustomBattles(Battles):
    def __init__(self, volleys: Volleys, tree: Node) -> None:
        self._volleys = volleys
        self._tree = tree
        self.loaded = volleys.loaded
        self.styles = styles_with(self.loaded.ruleset.tactics, self.loaded.ruleset.turn.order)
        self.abilities = _counted_abilities(self.loaded)
        offers = {offer.id: offer for offer in _offers_of(self.loaded)}
        self.catalogue = Catalogue(list(self.loaded.squads), offers, self.loaded.builds)

    def __reduce__(self) -> tuple[Any, ...]:
        """The schema is made as the ruleset loads, and does not pickle; so a worker loads it."""
        return _loaded_again, (self._tree, self.loaded.scenario_name, self.loaded.named)

    @functools.cached_property
    def _faction_numbers(self) -> NDArray[np.int64]:
        """The faction of each roster, counted from 1. It is 0 for a roster that has none."""
        numbers = {id: n for n, id in enumerate(_factions_of(self.loaded), 1)}
        return np.array([numbers.get(squad.faction, 0) for squad in self.loaded.squads.values()])

    def legal(self, armies: Armies) -> NDArray[np.bool_]:
        """An army may not mix factions."""
        rows, rosters = np.nonzero(armies[:, : len(self.loaded.squads)])
        factions = self._faction_numbers[rosters]
        army_factions = np.zeros(len(armies), np.int64)
        np.maximum.at(army_factions, rows, factions)
        strangers = (factions > 0) & (factions != army_factions[rows])
        return np.asarray(np.bincount(rows[strangers], minlength=len(armies)) == 0)

    def room(self, roster: str) -> int:
        table = self.loaded.scenario
        squad = self.loaded.squads[roster]
        base = max(mean_of(profile.stats.get("base", table.base)) for profile in squad.profiles)
        if self.loaded.ruleset.turn.units and squad.models > 1:
            base *= _LOOSENESS**0.5
        return min(table.room_for(base), table.most_models)

    def features(self) -> Features:
        from analyzer.games.custom.tactics.learned.features import FEATURES

        return FEATURES

    def usables(self) -> dict[str, list[Usable]]:
        return usables_of(self.loaded)

    @functools.cached_property
    def _rules_digest(self) -> str:
        loaded = self.loaded
        return digest(
            loaded.ruleset.model_dump(exclude=_NOT_RULES),
            [rule.key for rule in loaded.system.rules],
            loaded.scenario.model_dump(exclude=_FOR_DRAWING),
        )

    def signature(self, roster: str) -> object:
        def traits(holder: Any) -> object:
            return sorted(holder.stats.items()), [ability.key for ability in holder.abilities]

        def arms(weapon: Weapon) -> object:
            keys = weapon.uses, weapon.extra, weapon.area, weapon.indirect, weapon.condition
            return traits(weapon), keys, weapon.name.fixed

        squad = self.loaded.units[roster]
        models = [
            (p.count, p.member, traits(p), list(map(arms, p.weapons))) for p in squad.profiles
        ]
        return self._rules_digest, models, squad.carries, squad.passengers

    @property
    def packed(self) -> "Packed":
        return self._volleys.packed

    @functools.cached_property
    def engine(self) -> "CustomEngine":
        from analyzer.games.custom.battle.engine import CustomEngine

        return CustomEngine(self.loaded, self.packed, self.catalogue)

    def play(self, matchups: Matchups) -> Results:
        return self.engine.play(matchups)[0]

    def replay(self, matchups: Matchups) -> Replay:
        from analyzer.games.custom.battle.narration import CustomNarrator

        results, battle = self.engine.play(matchups, logging=True)
        replay = CustomNarrator(battle, self.loaded, self.packed).replay(results.tallies[0])
        names: dict[str, list[str]] = {}
        for id, kind in self.loaded.ruleset.terrain.items():
            names.setdefault(kind.looks, []).append(str(kind.name or id))
        return replace(replay, grounds={looks: listed(n, _("or")) for looks, n in names.items()})


class CustomDamage(Damage):
    trials = Trials(alone=200_000, in_table=10_000)
    has_single_blows = False

    def __init__(self, volleys: Volleys) -> None:
        self._volleys = volleys
        self.loaded = loaded = volleys.loaded
        rules = loaded.ruleset
        self.has_charges = rules.engagement.by == "charge"
        self.formulas = {name: " ".join(text.split()) for name, text in rules.attack.steps.items()}
        weapons = [weapon for profile in _profiles_in(loaded) for weapon in profile.weapons]
        ranges = sorted({weapon.range for weapon in weapons if not weapon.is_melee})
        stride = max(math.ceil(len(ranges) / _MOST_CHARTED_RANGES), 1)
        self.distances = [0, *ranges[::stride]]
        defence = damage.defence_of(loaded)
        self.words = DamageWords(
            unit=mark_for_translation("Damage an attack"),
            defence=stat_name(defence, rules.stats.model[defence]),
            caption=mark_for_translation(
                "Every model stands and attacks once, with its best weapons that never run out. "
                "The target is the plainest model in the ruleset that has that value."
            ),
        )

    def attacks(self, distance: float | None, rosters: Iterable[str]) -> list[Attack]:
        squads = (self.loaded.units[roster] for roster in rosters)
        return [a for squad in squads for a in damage.attacks_of(self._volleys, squad, distance)]

    def targets(self, rosters: Iterable[str]) -> list[Target]:
        squads = (self.loaded.units[roster] for roster in rosters)
        return [
            damage.target_of(self.loaded, damage.Fighter(squad, p))
            for squad in squads
            for p in squad.profiles
        ]

    def dummies(self) -> list[Target]:
        return damage.dummies_of(self.loaded)

    def blows(self, attack: Attack, targets: Sequence[Target]) -> list[Blow]:
        return [damage.blow_of(self._volleys, attack.key, target) for target in targets]

    def worths(self, attack: Attack, targets: Sequence[Target]) -> Numbers:
        return damage.worths_of(self._volleys, attack.key, targets)

    def queue_of(self, army: Sequence[tuple[str, int]]) -> list[Target]:
        return damage.queue_of(self.loaded, army)

    def unit_attack(self, turn: Turn, queue: Sequence[Target]) -> Odds:
        keys = [[attack.key for attack in forms] for forms in turn]
        return damage.volley_of(self._volleys, keys, queue)

    def army_attack(
        self,
        attackers: Sequence[tuple[str, Turn]],
        defenders: Sequence[tuple[str, int]],
        charges: bool = False,
    ) -> tuple[Odds, list[str]]:
        return damage.army_volley(self._volleys, attackers, defenders, charges)


class CustomTuning(Tuning):
    def __init__(self, volleys: Volleys, tree: Node) -> None:
        self._volleys = volleys
        self.loaded = volleys.loaded
        self.tree = tree

    def dials(self, roster: str) -> list[Dial]:
        return dials_of(self.loaded, self.tree, roster)

    def removals(self, roster: str) -> dict[str, list[Edit]]:
        return removals_of(self.loaded, self.tree, roster)

    def stat(self, key: str, of_weapon: bool) -> tuple[str, object]:
        declared = self.loaded.ruleset.stats
        stats = declared.weapon if of_weapon else declared.model
        if key in stats:
            return stat_name(key, stats[key]), stats[key].default
        name, default = super().stat(key, of_weapon)
        if key == "count":
            default = 1
        return name, default

    def space(self) -> Space:
        return space_of(self.loaded, self.tree)

    def advantages(self, roster: str, other: str) -> list[str]:
        return list(advantages_over(self._volleys, roster, other))

    def out_of_reach(self, roster: str, others: Sequence[str]) -> str:
        return out_of_reach_note(self._volleys, others)


def _offers_of(loaded: Loaded) -> list[Offer]:
    squads = loaded.squads.values()
    return [offer_of(loaded, s, loaded.armoury.upgrade(id)) for s in squads for id in s.upgrades]


def _profiles_in(loaded: Loaded) -> list[Profile]:
    return [profile for squad in loaded.squads.values() for profile in squad.profiles]


def _factions_of(loaded: Loaded) -> dict[str, Text]:
    """The name of each faction that has a roster. An undeclared one is named as it was typed."""
    rules = loaded.ruleset
    names = {}
    for id, roster in rules.rosters.items():
        faction = loaded.squads[id].faction
        if not faction:
            continue
        declared = rules.factions.get(faction)
        if declared and declared.name:
            names[faction] = declared.name
        else:
            names[faction] = Text(en=str(roster.faction))
    return names


def _counted_abilities(loaded: Loaded) -> dict[str, str]:
    """The name of each ability that some model has, and that does something in a battle."""
    declared = {id: ability.name for id, ability in loaded.ruleset.abilities.items()}
    names = {}
    for profile in _profiles_in(loaded):
        for ability in profile.every_ability:
            if ability.changes or ability.results or ability.weapon or ability.actions:
                names[ability.id] = str(declared.get(ability.id) or ability.name)
    return names


def _loaded_again(tree: Node, scenario: str, named: Sequence[Build]) -> CustomBattles:
    return CustomBattles(Volleys(load(tree, scenario, named)), tree)
