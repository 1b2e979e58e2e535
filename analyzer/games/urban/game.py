"""Urban as a `Game`. Numba is loaded only once a battle is asked for."""

import functools
import math
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from analyzer.games.attacks import Attack, Blow, Target
from analyzer.games.battles import Battles
from analyzer.games.damage import Damage, DamageWords
from analyzer.games.dials import Dial
from analyzer.games.game import Game, Loader
from analyzer.games.space import Space
from analyzer.games.tuning import Tuning
from analyzer.games.urban.data.loading import Loaded, load
from analyzer.games.urban.data.profiles import Profile, Squad
from analyzer.games.urban.data.schema import ANY_RANGE, UrbanRuleset, Weapon
from analyzer.games.urban.data.vocabulary import Do
from analyzer.games.urban.odds.blows import Fighter
from analyzer.games.urban.odds.damage import attacks_of
from analyzer.games.urban.odds.on_hit import defence_leaves_out
from analyzer.games.urban.odds.questions import exhibits_of, rules_of
from analyzer.games.urban.pricing.description import describe
from analyzer.games.urban.pricing.dials import dials_of, drawbacks_of, removals_of
from analyzer.games.urban.pricing.space import space_of
from analyzer.games.urban.pricing.terms import advantages_over, out_of_reach_note
from analyzer.games.urban.pricing.usables import usables_of
from analyzer.games.urban.tactics.styles import STYLES
from analyzer.games.usables import Usable
from analyzer.language import mark_for_translation
from analyzer.ruleset.model.editor.edits import Edit
from analyzer.ruleset.model.schema import Text
from analyzer.ruleset.model.tree import Node
from analyzer.ruleset.sources import Source
from analyzer.skirmish.learning.layout import Features
from analyzer.skirmish.matchups import Armies, Matchups, Results
from analyzer.skirmish.replay import Replay

if TYPE_CHECKING:
    from analyzer.games.urban.battle.engine import UrbanEngine


class Urban(Loader):
    schema = UrbanRuleset
    length_unit = mark_for_translation("cm")

    def build(
        self, source: Source, changes: tuple[Edit, ...], tree: Node, scenario: str | None
    ) -> Game:
        loaded = load(tree, scenario)
        rosters = {}
        for id, squad in loaded.squads.items():
            options = loaded.ruleset.rosters[id].options
            rosters[id] = describe(squad, options, loaded.scenario.most_copies)
        damages = [weapon.damage for weapon in _weapons_in(loaded) if weapon.damage]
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
            terrains=("ruins", "open", "dense"),
            length_unit=self.length_unit,
            rosters=rosters,
            yardstick=source.yardstick({id: squad.points for id, squad in loaded.squads.items()}),
            battles=UrbanBattles(loaded),
            damage=UrbanDamage(loaded),
            tuning=UrbanTuning(loaded, tree),
            rules=rules_of(loaded.ruleset),
            exhibits=exhibits_of({damage.dice for damage in damages if damage.dice}),
        )


class UrbanBattles(Battles):
    styles = STYLES
    army_rule = mark_for_translation("Every machine needs a model to crew it.")

    def __init__(self, loaded: Loaded) -> None:
        self.loaded = loaded
        self.abilities = {
            ability.id: str(ability.name)
            for profile in _profiles_in(loaded)
            for ability in profile.abilities
            if ability.effects or ability.weapon
        }

    def legal(self, armies: Armies) -> NDArray[np.bool_]:
        spare_hands = [_spare_hands(squad) for squad in self.loaded.squads.values()]
        return np.asarray(armies @ np.array(spare_hands) >= 0)

    def room(self, roster: str) -> int:
        bases = (self.loaded.scenario.base_of(p.tags) for p in self.loaded.squads[roster].profiles)
        return self.loaded.scenario.room_for(max(bases))

    def features(self) -> Features:
        from analyzer.games.urban.tactics.learned.features import FEATURES

        return FEATURES

    def usables(self) -> dict[str, list[Usable]]:
        return {id: usables_of(squad) for id, squad in self.loaded.squads.items()}

    def signature(self, roster: str) -> object:
        table = self.loaded.scenario.model_dump(exclude={"budget", "unspent", "most_copies"})
        readings = [self.loaded.ruleset.reading(name) for name in ("crit", "engaged", "area-roll")]
        return self.loaded.squads[roster].profiles, table, readings

    @functools.cached_property
    def engine(self) -> "UrbanEngine":
        from analyzer.games.urban.battle.engine import UrbanEngine

        return UrbanEngine(self.loaded, list(self.abilities))

    def play(self, matchups: Matchups) -> Results:
        return self.engine.play(matchups)[0]

    def replay(self, matchups: Matchups) -> Replay:
        from analyzer.games.urban.battle.narration import UrbanNarrator

        results, battle = self.engine.play(matchups, logging=True)
        narrator = UrbanNarrator(battle, self.loaded, list(self.abilities.values()))
        return narrator.replay(results.tallies[0])


class UrbanDamage(Damage):
    words = DamageWords(
        unit=mark_for_translation("Damage a turn"),
        defence=mark_for_translation("defence"),
        caption=mark_for_translation(
            "Every model stands and uses its best weapon that never runs out, on one target "
            "with that much of each defence. Areas count for one victim."
        ),
    )

    def __init__(self, loaded: Loaded) -> None:
        self.loaded = loaded
        ranges = [weapon.range for weapon in _weapons_in(loaded) if weapon.range < ANY_RANGE]
        farthest = max(ranges, default=0)
        step = 5 * max(math.ceil(farthest / 80), 1)  # so that a chart has some 16 columns at most
        self.distances = [*range(0, math.ceil(farthest), step), farthest]

    def attacks(self, distance: float | None, rosters: Iterable[str]) -> list[Attack]:
        return [a for roster in rosters for a in attacks_of(self.loaded.squads[roster], distance)]

    def targets(self, rosters: Iterable[str]) -> list[Target]:
        return [
            _target(squad.id, Fighter(squad, profile))
            for squad in (self.loaded.squads[roster] for roster in rosters)
            for profile in squad.profiles
        ]

    def dummies(self) -> list[Target]:
        dummies = []
        for defence in range(16):
            profile = Profile(Text(en=str(defence)), 1, 10**6, defence, defence)
            dummies.append(_target(str(defence), Fighter(None, profile)))
        return dummies

    def blows(self, attack: Attack, targets: Sequence[Target]) -> list[Blow]:
        fighters = [target.key for target in targets]
        raw_crit = self.loaded.ruleset.reading("crit") == "raw-sum"
        return list(attack.key.blows(fighters, raw_crit))


class UrbanTuning(Tuning):
    price_formula = mark_for_translation(
        "the sum of a unit's stats, taken here as HP, both defences and speed"
    )

    def __init__(self, loaded: Loaded, tree: Node) -> None:
        self.loaded = loaded
        self.tree = tree

    def dials(self, roster: str) -> list[Dial]:
        return dials_of(self.loaded, self.tree, roster)

    def removals(self, roster: str) -> dict[str, list[Edit]]:
        return removals_of(self.loaded, self.tree, roster)

    def drawbacks(self, roster: str) -> dict[str, list[Edit]]:
        return drawbacks_of(self.loaded, self.tree, roster)

    def stat(self, key: str, of_weapon: bool) -> tuple[str, object]:
        name, default = super().stat(key, of_weapon)
        if key.endswith("defence"):
            default = 0
        return name, default

    def space(self) -> Space:
        return space_of(self.loaded)

    def advantages(self, roster: str, other: str) -> list[str]:
        return list(advantages_over(self.loaded.squads[roster], self.loaded.squads[other]))

    def out_of_reach(self, roster: str, others: Sequence[str]) -> str:
        squads = self.loaded.squads
        return out_of_reach_note(
            squads[roster], [squads[other] for other in others], self.loaded.scenario
        )


def _profiles_in(loaded: Loaded) -> list[Profile]:
    return [profile for squad in loaded.squads.values() for profile in squad.profiles]


def _weapons_in(loaded: Loaded) -> list[Weapon]:
    return [arm.weapon for profile in _profiles_in(loaded) for arm in profile.arms]


def _spare_hands(squad: Squad) -> int:
    """The models of a squad that could crew a machine, less its own machines."""
    machines = sum(profile.count for profile in squad.profiles if profile.can(Do.NEED_CREW))
    crew = sum(profile.count for profile in squad.profiles) - machines
    return crew - machines


def _target(roster: str, fighter: Fighter) -> Target:
    profile = fighter.profile
    return Target(
        roster,
        str(profile.name),
        profile.count,
        key=fighter,
        hp=profile.hp,
        health=profile.hp,
        left_out=defence_leaves_out(fighter),
    )
