"""A designer's own game behind the `Game` interface. Numba is loaded only once dice are rolled."""

import copy
import functools
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from analyzer.games.attacks import Attack, Blow, Odds, Target
from analyzer.games.custom.data.lengths import in_unit_of
from analyzer.games.custom.data.loading import Loaded, load
from analyzer.games.custom.data.schema import CustomRuleset, form_of, schemas_for
from analyzer.games.custom.data.values import mean_of
from analyzer.games.custom.odds import damage
from analyzer.games.custom.odds.questions import rules_of
from analyzer.games.custom.odds.volleys import Volleys
from analyzer.games.custom.pricing.description import describe, stat_name
from analyzer.games.custom.pricing.dials import dials_of, removals_of
from analyzer.games.custom.pricing.terms import edges_of, terms_of, too_slow
from analyzer.games.custom.pricing.usables import usables_of
from analyzer.games.custom.tactics.styles import styles_with
from analyzer.games.dials import Dial
from analyzer.games.game import DamageWords, Game, Probes
from analyzer.games.probes import Probe
from analyzer.games.usables import Usable
from analyzer.language import _, mark_for_translation
from analyzer.ruleset.model.editor.edits import Edit
from analyzer.ruleset.model.schema import Ruleset, Text
from analyzer.ruleset.model.tree import Node
from analyzer.ruleset.sources import Source
from analyzer.run.digest import digest
from analyzer.skirmish.matchups import Armies, Matchups, Numbers, Results
from analyzer.skirmish.replay import Replay

if TYPE_CHECKING:
    from analyzer.games.custom.battle.engine import CustomEngine
    from analyzer.games.custom.battle.packing import Packed

_FOR_DRAWING = {"budget", "unspent", "most_copies", "most_models"}
# Stored battles are keyed by every other section. These are words, or are in the key as resolved.
_NOT_RULES = {*Ruleset.model_fields, "tags", "factions", "upgrades", "abilities", "rules"}
_NOT_RULES |= {"scenario", "scenarios", "rosters", "tactics"}
_LOOSENESS = 4  # a unit's circle takes about this many times the room of its bases in close rows


class Custom(Game):
    schema = CustomRuleset
    trials = (200_000, 10_000)
    has_single_blows = False
    exhibits = ()
    price_formula = ""

    def __init__(self, source: Source, scenario: str | None, changes: Sequence[Edit]) -> None:
        super().__init__(source, scenario, changes)
        self._use(load(self.tree, scenario))
        self.ruleset = rules = self.loaded.ruleset
        self.scenario, table = self.loaded.scenario_name, self.loaded.scenario
        self.settings, self.budget, self.unspent = table.model_dump(), table.budget, table.unspent
        self.yardstick = source.yardstick({r.id: r.points for r in self.rosters.values()})
        self.length_unit, self.styles = rules.length_unit, styles_with(rules.tactics)
        self.formulas = {name: " ".join(text.split()) for name, text in rules.attack.steps.items()}
        self.terrains = [name for name in ("open", "dense") if name in rules.scenarios]
        written = {s.faction: rules.rosters[s.id].faction for s in self.loaded.squads.values()}
        named = {id: faction.name for id, faction in rules.factions.items()}
        self.factions = {
            id: named.get(id) or Text(en=str(name)) for id, name in written.items() if id
        }
        profiles = [profile for squad in self.loaded.squads.values() for profile in squad.profiles]
        held = (ability for profile in profiles for ability in profile.every_ability)
        names = {id: ability.name for id, ability in rules.abilities.items()}
        self.abilities = {
            a.id: str(names.get(a.id) or a.name) for a in held if a.changes or a.results or a.weapon
        }
        ranges = sorted(
            {weapon.range for p in profiles for weapon in p.weapons if not weapon.is_melee}
        )
        self.distances = [0, *ranges[:: -(-len(ranges) // 8) or 1]]
        defence = damage.defence_of(self.loaded)
        self.damage_words = DamageWords(
            unit=mark_for_translation("Damage an attack"),
            defence=stat_name(defence, rules.stats.model[defence]),
            caption=mark_for_translation(
                "Every model stands and attacks once, with its best weapons that never run out. "
                "The target is the plainest model in the ruleset that has that value."
            ),
        )

    @classmethod
    def form_of(cls, tree: Node) -> tuple[type[Ruleset], str]:
        form = form_of(tree)
        return schemas_for(form.stats)[0], form.length_unit

    @classmethod
    def inherited(cls, base: Node, own: Node) -> Node:
        return in_unit_of(base, own)

    def _use(self, loaded: Loaded) -> None:
        self.loaded = loaded
        self.rosters = {id: describe(loaded, squad) for id, squad in loaded.squads.items()}
        for name in ("engine", "_volleys", "_faction_of", "_rules_digest"):
            vars(self).pop(name, None)

    def __getstate__(self) -> dict[str, Any]:
        """Its schema is made as it loads, and cannot be sent; so a worker loads it again."""
        is_upgraded = len(self.loaded.squads) > len(self.loaded.ruleset.rosters)
        return {"given": (self.source, self.scenario, self.changes), "is_upgraded": is_upgraded}

    def __setstate__(self, state: dict[str, Any]) -> None:
        Custom.__init__(self, *state["given"])
        if state["is_upgraded"]:
            self._add_upgraded()

    def _add_upgraded(self) -> None:
        self._use(replace(self.loaded, squads=self.loaded.squads | self.loaded.upgraded))

    @functools.cached_property
    def _volleys(self) -> Volleys:
        return Volleys(self.loaded)

    @property
    def packed(self) -> "Packed":
        return self._volleys.packed

    @property
    def rules(self) -> Any:  # type: ignore[override]
        return rules_of(self._volleys)

    def attacks(self, distance: float | None, rosters: Iterable[str]) -> list[Attack]:
        squads = (self.loaded.squads[roster] for roster in rosters)
        return [a for squad in squads for a in damage.attacks_of(self._volleys, squad, distance)]

    def targets(self, rosters: Iterable[str]) -> list[Target]:
        squads = (self.loaded.squads[roster] for roster in rosters)
        return [
            damage.target_of(damage.Fighter(squad, p)) for squad in squads for p in squad.profiles
        ]

    def dummies(self) -> list[Target]:
        return damage.dummies_of(self.loaded)

    def blows(self, attack: Attack, targets: Sequence[Target]) -> list[Blow]:
        return [damage.blow_of(self._volleys, attack.key, target) for target in targets]

    def unit_attack(self, attacks: Sequence[Sequence[Attack]], targets: Sequence[Target]) -> Odds:
        return damage.volley_of(self._volleys, [[a.key for a in each] for each in attacks], targets)

    def worths(self, attack: Attack, targets: Sequence[Target]) -> Numbers:
        return damage.worths_of(self._volleys, attack.key, targets)

    def queue_of(self, army: Sequence[tuple[str, int]]) -> list[Target]:
        return damage.queue_of(self.loaded, army)

    def army_attack(
        self,
        attackers: Sequence[tuple[str, Sequence[Sequence[Attack]]]],
        defenders: Sequence[tuple[str, int]],
    ) -> tuple[Odds, list[str]]:
        return damage.army_volley(self._volleys, attackers, defenders)

    @functools.cached_property
    def _faction_of(self) -> NDArray[np.int64]:
        numbers = {id: n for n, id in enumerate(self.factions, 1)}
        return np.array([numbers.get(roster.faction, 0) for roster in self.rosters.values()])

    def legal(self, armies: Armies) -> NDArray[np.bool_]:
        rows, rosters = np.nonzero(armies)
        factions = self._faction_of[rosters]
        chosen = np.zeros(len(armies), np.int64)
        np.maximum.at(chosen, rows, factions)
        strangers = (factions > 0) & (factions != chosen[rows])
        return np.asarray(np.bincount(rows[strangers], minlength=len(armies)) == 0)

    def room(self, roster: str) -> int:
        table, squad = self.loaded.scenario, self.loaded.squads[roster]
        base = max(mean_of(profile.stats.get("base", table.base)) for profile in squad.profiles)
        loose = _LOOSENESS**0.5 if self.loaded.ruleset.turn.units and squad.models > 1 else 1
        return min(table.room_for(base * loose), table.most_models)

    def usables(self) -> dict[str, list[Usable]]:
        return usables_of(self.loaded)

    def dials(self, roster: str) -> list[Dial]:
        return dials_of(self.loaded, self.tree, roster)

    def removals(self, roster: str) -> dict[str, list[Edit]]:
        return removals_of(self.loaded, self.tree, roster)

    def stat(self, key: str, of_weapon: bool) -> tuple[str, object]:
        both = self.loaded.ruleset.stats
        stats = both.weapon if of_weapon else both.model
        if key not in stats:
            return super().stat(key, of_weapon)[0], 1 if key == "count" else None
        return stat_name(key, stats[key]), stats[key].default

    def terms(self, roster: str) -> dict[str, float]:
        return terms_of(self._volleys, roster)

    def edges(self, roster: str, other: str) -> list[str]:
        return list(edges_of(self._volleys, roster, other))

    def out_of_reach(self, roster: str, others: Sequence[str]) -> str:
        return too_slow(self._volleys, others)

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

        return self._rules_digest, [
            (p.count, traits(p), [(traits(w), w.uses, w.extra, w.name.fixed) for w in p.weapons])
            for p in self.loaded.squads[roster].profiles
        ]

    def probes(self) -> Probes | None:
        if not self.loaded.upgraded:
            return None
        game, probes = copy.copy(self), []
        game._add_upgraded()
        for id, squad in self.loaded.upgraded.items():
            base, _plus, thing = id.partition("+")
            upgrade = self.loaded.ruleset.upgrades[thing]
            probe = Probe(id, str(squad.name), base, id, 1, upgrade.points, optional=True)
            probes.append(replace(probe, thing=thing, name=upgrade.name))
        caption = _("What each upgrade adds to a roster's fair price, on all of its models.")
        return Probes(game, probes, caption)

    @functools.cached_property
    def engine(self) -> "CustomEngine":
        from analyzer.games.custom.battle.engine import CustomEngine

        return CustomEngine(self.loaded, self.packed)

    def play(self, matchups: Matchups) -> Results:
        return self.engine.play(matchups)[0]

    def replay(self, matchups: Matchups) -> Replay:
        from analyzer.games.custom.battle.narration import CustomNarrator

        results, battle = self.engine.play(matchups, logging=True)
        return CustomNarrator(battle, self.loaded, self.packed).replay(results.tallies[0])
