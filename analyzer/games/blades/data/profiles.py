"""A roster with its special rules worked in, and its price by the formula."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from analyzer.errors import unknown
from analyzer.games.blades.data.glossary import Glossary
from analyzer.games.blades.data.schema import Ability, BladesRuleset, Formula, Roster, UnplayedRule
from analyzer.games.blades.data.vocabulary import STATS, Stat
from analyzer.ruleset.model.schema import Text
from analyzer.ruleset.model.validation import Fault, Faults

_PROFILE_KEYS = ("quality", "combat", "kind", "prey", "abilities", "unmodelled", "limit")

Stats = tuple[int, ...]  # by `Stat`


@dataclass(frozen=True)
class Profile:
    id: str
    name: Text
    quality: int
    combat: int
    kind: str
    prey: str
    rules: Mapping[str, Ability]
    unplayed: Sequence[UnplayedRule]  # these count toward its price
    unknown: Sequence[str]  # these have neither an effect nor a cost here
    stats: Stats
    formula: int
    points: float
    written: Roster

    @property
    def personality(self) -> bool:
        return any(rule.personality for rule in self.unplayed) or any(
            rule.personality for rule in self.rules.values()
        )

    @property
    def animal(self) -> bool:
        return self.stats[Stat.ANIMAL] > 0


@dataclass(frozen=True)
class Warband:
    id: str
    name: Text
    members: Sequence[tuple[Profile, int]]
    written: Roster

    @property
    def points(self) -> float:
        return sum(profile.points * count for profile, count in self.members)


def combat_cost(formula: Formula, combat: int) -> int:
    return formula.per_combat * combat if combat > 0 else formula.no_combat


def price_of(formula: Formula, quality: int, costs: int) -> int:
    """`costs` is Combat's and the special rules' together. Halves round up."""
    doubled = 2 * costs * (formula.quality_from - quality)
    return max((doubled + formula.divisor) // (2 * formula.divisor), formula.least)


def stats_of(quality: int, combat: int, additions: Sequence[Mapping[str, int]] = ()) -> Stats:
    stats = [0] * STATS
    stats[Stat.QUALITY], stats[Stat.COMBAT], stats[Stat.MELEE] = quality, combat, combat
    for gives in additions:
        for name, amount in gives.items():
            stats[Stat[name.upper()]] += amount
    return tuple(stats)


def build_profile(name: str, roster: Roster, glossary: Glossary) -> Profile:
    label, ruleset = str(roster.name or name), glossary.ruleset
    roster = _with_ids(roster, glossary)
    faults = list(_faults(label, roster, glossary))
    if faults or roster.quality is None or roster.combat is None:
        raise Faults(faults)
    rules = {
        rule: ruleset.abilities[rule] for rule in roster.abilities if rule in ruleset.abilities
    }
    others = [rule for rule in (*roster.abilities, *roster.unmodelled) if rule not in rules]
    priced = {rule.name.en: rule for rule in map(glossary.unplayed, others) if rule}
    stats = stats_of(roster.quality, roster.combat, [rule.gives for rule in rules.values()])
    if stats[Stat.QUALITY] >= ruleset.base.dies_at:
        cause = f"{label}'s rules leave it at Quality {stats[Stat.QUALITY]}, where a model dies"
        raise Faults.of(cause, "abilities")
    costs = combat_cost(ruleset.formula, roster.combat) + sum(r.cost or 0 for r in rules.values())
    costs += sum(rule.cost for rule in priced.values())
    formula = price_of(ruleset.formula, roster.quality, costs)
    kinds = [roster.kind, *(rule.kind for rule in rules.values()), *ruleset.kinds]
    return Profile(
        id=name,
        name=roster.name or Text(en=name),
        quality=roster.quality,
        combat=roster.combat,
        kind=next(filter(None, kinds)),
        prey=roster.prey or ruleset.tables.lethal.prey,
        rules=rules,
        unplayed=list(priced.values()),
        unknown=[rule for rule in roster.unmodelled if not glossary.unplayed(rule)],
        stats=stats,
        formula=formula,
        points=roster.points or formula,
        written=roster,
    )


def _with_ids(roster: Roster, glossary: Glossary) -> Roster:
    """Its played rules by their ids. One that it lists as `unmodelled` is played if it can be."""
    held = [glossary.played(name) or name for name in roster.abilities]
    left_out = []
    for name in roster.unmodelled:
        rule = glossary.played(name)
        played = [other for other in (*held, rule or name) if other in glossary.ruleset.abilities]
        if rule and not any(combination_faults("", played, glossary.ruleset.abilities)):
            held.append(rule)
        elif rule not in held:
            left_out.append(name)
    return roster.model_copy(update={"abilities": held, "unmodelled": left_out})


def _faults(label: str, roster: Roster, glossary: Glossary) -> Iterator[Fault]:
    ruleset = glossary.ruleset
    for key in ("quality", "combat"):
        if getattr(roster, key) is None:
            yield [key], "is missing; a profile needs quality and combat, and a warband models"
    for key, kind in (("kind", roster.kind), ("prey", roster.prey)):
        if kind is not None and kind not in ruleset.kinds:
            yield [key], unknown("kind", kind, ruleset.kinds)
    for n, cause in combination_faults(label, roster.abilities, ruleset.abilities):
        if roster.abilities[n] in ruleset.abilities or not glossary.unplayed(roster.abilities[n]):
            yield ["abilities", n], cause


def combination_faults(
    label: str, held: Sequence[str], abilities: Mapping[str, Ability]
) -> Iterator[tuple[int, str]]:
    """Why a model may not have these rules, each with the rule's place among them."""
    for n, name in enumerate(held):
        if name not in abilities:
            yield n, unknown("special rule", name, abilities)
            continue
        rule = abilities[name]
        if name in held[:n]:
            yield n, f"{label} has {rule.name} twice"
        for needed in rule.requires:
            if needed not in held:
                yield n, f"{label} has {rule.name}, so it must also have {abilities[needed].name}"
        for other in held[:n]:
            if other in abilities and (other in rule.excludes or name in abilities[other].excludes):
                yield n, f"{label} cannot have both {abilities[other].name} and {rule.name}"


def build_warband(
    name: str, roster: Roster, ruleset: BladesRuleset, profiles: Mapping[str, Profile]
) -> Warband:
    faults: list[Fault] = [
        ([key], "belongs on a profile; a warband only lists its models")
        for key in _PROFILE_KEYS
        if key in roster.model_fields_set
    ]
    if roster.points is not None:
        faults.append((["points"], "a warband costs the sum of its models; reprice those"))
    models = roster.models or {}
    for member in models:
        if member not in ruleset.rosters:
            faults.append((["models", member], unknown("profile", member, profiles)))
        elif member not in profiles:
            faults.append((["models", member], f"'{member}' is a warband, not a model's profile"))
    if faults:
        raise Faults(faults)
    members = [(profiles[member], count) for member, count in models.items()]
    return Warband(name, roster.name or Text(en=name), members, roster)
