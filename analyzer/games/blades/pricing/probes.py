"""Profiles that differ in one special rule, and plain ones of each Quality and Combat."""

import itertools
from collections.abc import Iterator, Sequence

from analyzer.games.blades.data.glossary import Glossary
from analyzer.games.blades.data.profiles import Profile, build_profile
from analyzer.games.blades.data.schema import BladesRuleset, Roster
from analyzer.games.game import Probe
from analyzer.language import _


class Prober:
    def __init__(self, rules: BladesRuleset) -> None:
        self._rules, self._glossary = rules, Glossary(rules)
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

    def _profile(self, quality: int, combat: int, held: Sequence[str] = ()) -> Profile:
        name = " ".join([f"Q{quality}+ C{combat}", *sorted(held)])  # no user's id has a space
        if name not in self.profiles:
            roster = Roster(quality=quality, combat=combat, abilities=list(held))
            self.profiles[name] = build_profile(name, roster, self._glossary)
        return self.profiles[name]

    def _special_rules(self) -> Iterator[Probe]:
        rules, model = self._rules, self._rules.probe
        per = (rules.formula.quality_from - model.quality) / rules.formula.divisor
        for name, rule in rules.abilities.items():
            made_up = _("its effect is a placeholder") if rule.placeholder else ""
            for n, others in enumerate(rule.measured_with):
                held = list(dict.fromkeys([*others, *rule.requires]))
                on = ", ".join(str(rules.abilities[other].name) for other in held)
                yield Probe(
                    id=f"{name}-{n + 1}" if n else name,
                    label=_("{rule}, with {others}", rule=rule.name, others=on)
                    if held
                    else str(rule.name),
                    base=self._profile(model.quality, model.combat, held).id,
                    roster=self._profile(model.quality, model.combat, [*held, name]).id,
                    per=per,
                    points=rule.cost,
                    caveat=str(rule.caveat or made_up),
                    optional=rule.cost is None or rule.cost >= 0,
                )

    def _grid(self) -> Iterator[Probe]:
        for quality, combat in itertools.product(range(2, 7), range(7)):
            profile = self._profile(quality, combat)
            cell = _("Q{quality}+", quality=quality), _("C{combat}", combat=combat)
            name, label = f"q{quality}-c{combat}", " ".join(cell)
            yield Probe(name, label, None, profile.id, 1, profile.formula, cell)
