"""Urban behind the `Game` interface. Numba is loaded only once a battle is asked for."""

import functools
import math
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from analyzer.games.attacks import Attack, Blow, Target
from analyzer.games.dials import Dial
from analyzer.games.game import DamageWords, Game
from analyzer.games.urban.data.loading import load
from analyzer.games.urban.data.profiles import Profile
from analyzer.games.urban.data.schema import ANY_RANGE, UrbanRuleset
from analyzer.games.urban.data.vocabulary import Do
from analyzer.games.urban.odds.blows import Fighter
from analyzer.games.urban.odds.damage import attacks_of
from analyzer.games.urban.odds.on_hit import defence_leaves_out
from analyzer.games.urban.odds.questions import exhibits_of, rules_of
from analyzer.games.urban.pricing.description import describe
from analyzer.games.urban.pricing.dials import dials_of, drawbacks_of, removals_of
from analyzer.games.urban.pricing.terms import edges_of, terms_of, too_slow
from analyzer.games.urban.pricing.usables import usables_of
from analyzer.games.urban.tactics.styles import STYLES
from analyzer.games.usables import Usable
from analyzer.language import mark_for_translation
from analyzer.ruleset.model.editor.edits import Edit
from analyzer.ruleset.model.schema import Text
from analyzer.ruleset.sources import Source
from analyzer.skirmish.matchups import Armies, Matchups, Results
from analyzer.skirmish.replay import Replay

if TYPE_CHECKING:
    from analyzer.games.urban.battle.engine import UrbanEngine


class Urban(Game):
    schema = UrbanRuleset
    styles = STYLES
    length_unit = mark_for_translation("cm")
    price_formula = mark_for_translation(
        "the sum of a unit's stats, taken here as HP, both defences and speed"
    )
    damage_words = DamageWords(
        unit=mark_for_translation("Damage a turn"),
        defence=mark_for_translation("defence"),
        caption=mark_for_translation(
            "Every model stands and uses its best weapon that never runs out, on one target "
            "with that much of each defence. Areas count for one victim."
        ),
    )
    army_rule = mark_for_translation("Every machine needs a model to crew it.")
    terrains = ("ruins", "open", "dense")

    def __init__(self, source: Source, scenario: str | None, changes: Sequence[Edit]) -> None:
        super().__init__(source, scenario, changes)
        self.loaded = load(self.tree, scenario)
        self.ruleset = self.loaded.ruleset
        self.scenario, table = self.loaded.scenario_name, self.loaded.scenario
        self.settings, self.budget, self.unspent = table.model_dump(), table.budget, table.unspent
        squads = self.loaded.squads.values()
        self.rosters = {
            s.id: describe(s, self.ruleset.rosters[s.id].options, table.most_copies) for s in squads
        }
        self.yardstick = source.yardstick({squad.id: squad.points for squad in squads})
        profiles = [profile for squad in squads for profile in squad.profiles]
        in_use = {a.id: a for p in profiles for a in p.abilities if a.effects or a.weapon}
        self.abilities = {name: str(ability.name) for name, ability in in_use.items()}
        ranges = [arm.weapon.range for p in profiles for arm in p.arms]
        farthest = max((each for each in ranges if each < ANY_RANGE), default=0)
        step = 5 * max(math.ceil(farthest / 80), 1)
        self.distances = [*range(0, math.ceil(farthest), step), farthest]
        self.rules = rules_of(self.ruleset)
        dice = {arm.weapon.damage.dice for p in profiles for arm in p.arms if arm.weapon.damage}
        self.exhibits = exhibits_of({kind for kind in dice if kind})

    def attacks(self, distance: float | None, rosters: Iterable[str]) -> list[Attack]:
        return [a for roster in rosters for a in attacks_of(self.loaded.squads[roster], distance)]

    def targets(self, rosters: Iterable[str]) -> list[Target]:
        return [
            _target(squad.id, Fighter(squad, profile))
            for squad in (self.loaded.squads[roster] for roster in rosters)
            for profile in squad.profiles
        ]

    def dummies(self) -> list[Target]:
        profiles = (Profile(Text(en=str(n)), 1, 10**6, n, n) for n in range(16))
        return [_target(str(profile.name), Fighter(None, profile)) for profile in profiles]

    def blows(self, attack: Attack, targets: Sequence[Target]) -> list[Blow]:
        fighters, raw_crit = [t.key for t in targets], self.ruleset.reading("crit") == "raw-sum"
        return list(attack.key.blows(fighters, raw_crit))

    def legal(self, armies: Armies) -> NDArray[np.bool_]:
        """Every machine needs someone to crew it."""
        spare_hands = [
            sum(p.count * (-1 if p.can(Do.NEED_CREW) else 1) for p in squad.profiles)
            for squad in self.loaded.squads.values()
        ]
        return np.asarray(armies @ np.array(spare_hands) >= 0)

    def room(self, roster: str) -> int:
        bases = (self.loaded.scenario.base_of(p.tags) for p in self.loaded.squads[roster].profiles)
        return self.loaded.scenario.room_for(max(bases))

    def usables(self) -> dict[str, list[Usable]]:
        return {id: usables_of(squad) for id, squad in self.loaded.squads.items()}

    def dials(self, roster: str) -> list[Dial]:
        return dials_of(self.loaded, self.tree, roster)

    def removals(self, roster: str) -> dict[str, list[Edit]]:
        return removals_of(self.loaded, self.tree, roster)

    def drawbacks(self, roster: str) -> dict[str, list[Edit]]:
        return drawbacks_of(self.loaded, self.tree, roster)

    def stat(self, key: str, of_weapon: bool) -> tuple[str, object]:
        return super().stat(key, of_weapon)[0], 0 if key.endswith("defence") else None

    def terms(self, roster: str) -> dict[str, float]:
        return terms_of(self.loaded.squads[roster])

    def edges(self, roster: str, other: str) -> list[str]:
        return list(edges_of(self.loaded.squads[roster], self.loaded.squads[other]))

    def out_of_reach(self, roster: str, others: Sequence[str]) -> str:
        squads = self.loaded.squads
        return too_slow(squads[roster], [squads[other] for other in others], self.loaded.scenario)

    def signature(self, roster: str) -> object:
        table = self.loaded.scenario.model_dump(exclude={"budget", "unspent", "most_copies"})
        readings = [self.ruleset.reading(name) for name in ("crit", "engaged", "area-roll")]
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


def _target(roster: str, fighter: Fighter) -> Target:
    own, left_out = fighter.profile, defence_leaves_out(fighter)
    return Target(roster, str(own.name), own.count, fighter, own.hp, own.hp, left_out)
