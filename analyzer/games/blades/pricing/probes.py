"""Profiles that differ in one special rule, and plain ones of each Quality and Combat."""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from analyzer.games.blades.data.glossary import Glossary
from analyzer.games.blades.data.profiles import (
    Profile,
    Warband,
    build_profile,
    combat_cost,
    stats_of,
)
from analyzer.games.blades.data.schema import BladesRuleset, Roster
from analyzer.games.blades.data.vocabulary import Stat
from analyzer.games.blades.odds.career import Career, Survivor
from analyzer.games.probes import Probe
from analyzer.language import _, ngettext

SMALL = 7.0  # a rule's worth that is under this is measured as closely as one of this size
_VETERANS = 64  # how many Mutants stand for all that a campaign may bring

_AFFLICTIONS = {"phobia", "insane"}  # stats that are meant to do harm, whatever they cost


class Prober:
    """Makes the probes that `extras` values, and the `profiles` that those probes field."""

    def __init__(self, rules: BladesRuleset) -> None:
        self._rules = rules
        self._glossary = Glossary(rules)
        self.profiles: dict[str, Profile] = {}
        self.probes = [*self._special_rules(), *self._grid()]

    @property
    def caption(self) -> str:
        model = self._rules.probe
        return _(
            "Each special rule is measured on a Q{quality}+ C{combat} model in drawn "
            "warbands, and given in the units of the formula's rule costs. On another "
            "model it may be worth more or less. The grid is of models with no special "
            "rule, in points.",
            quality=model.quality,
            combat=model.combat,
        )

    def given(self, roster: Profile | Warband, names: Sequence[str]) -> Profile | Warband:
        """A profile with the effects of more special rules, at its old price. A warband is kept."""
        if isinstance(roster, Warband) or not names:
            return roster
        rules = dict(roster.rules)
        for name in names:
            rules[name] = self._rules.abilities[name]
        stats = stats_of(roster.quality, roster.combat, [rule.gives for rule in rules.values()])
        return replace(roster, rules=rules, stats=stats)

    def _profile(self, quality: int, combat: int, rule_ids: Sequence[str] = ()) -> Profile:
        """The profile with these stats and special rules. A new one is added to `profiles`."""
        name = " ".join([f"Q{quality}+ C{combat}", *sorted(rule_ids)])  # no user's id has a space
        if name not in self.profiles:
            roster = Roster(quality=quality, combat=combat, abilities=list(rule_ids))
            self.profiles[name] = build_profile(name, roster, self._glossary)
        return self.profiles[name]

    def _special_rules(self) -> Iterator[Probe]:
        """The probes of each special rule: in the usual setting, in others, and in a campaign."""
        for name, rule in self._rules.abilities.items():
            if not rule.measured_with:
                continue
            probes = [
                self._rule_probe(name, index, others)
                for index, others in enumerate(rule.measured_with)
            ]
            yield from probes
            for key, setting in self._rules.probe.settings.items():
                if name in setting.measures:
                    yield probes[0].elsewhere(key, str(setting.name), setting=key)
            if name in self._rules.probe.supplement:
                yield from self._over_a_campaign(probes[0], rule.gives)

    def _rule_probe(self, name: str, index: int, others: Sequence[str]) -> Probe:
        """The probe of a rule on a model that also has `others`, its `measured_with[index]`."""
        rules = self._rules
        model = rules.probe
        rule = rules.abilities[name]
        base_rules = list(dict.fromkeys([*others, *rule.requires]))
        base_names = ", ".join(str(rules.abilities[other].name) for other in base_rules)
        probe_id = name
        if index > 0:
            probe_id = f"{name}-{index + 1}"
        label = str(rule.name)
        if base_rules:
            label = _("{rule}, with {others}", rule=rule.name, others=base_names)
        where = ""
        if len(rule.measured_with) > 1:
            where = _("with {others}", others=base_names)
        caveat = ""
        if rule.caveat:
            caveat = str(rule.caveat)
        elif rule.placeholder:
            caveat = _("its effect is a placeholder")
        return Probe(
            id=probe_id,
            label=label,
            base=self._profile(model.quality, model.combat, base_rules).id,
            roster=self._profile(model.quality, model.combat, [*base_rules, name]).id,
            per=(rules.formula.quality_from - model.quality) / rules.formula.divisor,
            points=rule.cost,
            caveat=caveat,
            optional=(rule.cost or 0) >= 0 and _AFFLICTIONS.isdisjoint(rule.gives),
            thing=name,
            name=rule.name,
            where=where,
        )

    def _over_a_campaign(self, usual: Probe, gives: dict[str, int]) -> Iterator[Probe]:
        """The campaign's version of the `usual` probe, if its rule gives Immortal or Mutant."""
        battles = self._rules.probe.campaign.battles
        where = ngettext("over {n} battle", "over {n} battles", battles)
        if "immortal" in gives:
            caveat = _("a model that is killed for good is taken to be bought again")
            yield usual.elsewhere("campaign", where, campaign=battles, caveat=caveat)
        if "mutates" in gives:
            veterans = list(self._veterans(self.profiles[usual.roster]))
            self.profiles |= {veteran.id: veteran for veteran in veterans}
            price = float(np.mean([veteran.formula for veteran in veterans]))
            yield usual.elsewhere(
                "campaign",
                where,
                stand_ins=tuple(veteran.id for veteran in veterans),
                points=round((price - self.profiles[str(usual.base)].formula) / usual.per, 1),
                caveat=_("its cost and its worth are means, with the mutations that it gathers"),
            )

    def _veterans(self, mutant: Profile) -> Iterator[Profile]:
        """A sample of Mutants as they start each battle of a campaign, at even quantiles.

        They are ranked by Quality and then by price. A dead one is bought anew.
        """
        rules = self._rules
        campaign = rules.probe.campaign
        costs = combat_cost(rules.formula, mutant.combat)
        costs += sum(rule.cost or 0 for rule in mutant.rules.values())
        starters: list[Survivor] = []
        for battle in range(campaign.battles):
            career = Career(rules, mutant.stats, campaign.dice, battle * campaign.activations)
            survivors = list(career.survivors(costs))
            death_chance = 1 - sum(survivor.chance for survivor in survivors)
            starters += [*survivors, Survivor(mutant.stats, mutant.formula, death_chance)]
        starters.sort(key=lambda start: (start.stats[Stat.QUALITY], start.price, start.stats))
        cumulative = np.cumsum([starter.chance for starter in starters]) / campaign.battles
        quantiles = (np.arange(_VETERANS) + 0.5) / _VETERANS
        for number, index in enumerate(np.searchsorted(cumulative, quantiles)):
            veteran = starters[index]
            veteran_id = f"{mutant.id} {number}"
            yield replace(mutant, id=veteran_id, stats=veteran.stats, formula=veteran.price)

    def _grid(self) -> Iterator[Probe]:
        """A probe for each Quality and Combat, with no special rule."""
        for quality, combat in itertools.product(range(2, 7), range(7)):
            profile = self._profile(quality, combat)
            cell = _("Q{quality}+", quality=quality), _("C{combat}", combat=combat)
            name = f"q{quality}-c{combat}"
            label = " ".join(cell)
            yield Probe(name, label, None, profile.id, 1, profile.formula, cell)
