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

Stats = tuple[int, ...]  # indexed by `Stat`


@dataclass(frozen=True)
class Profile:
    """One kind of model, ready to be played and priced."""

    id: str
    name: Text
    quality: int  # as written, before its special rules change it
    combat: int
    kind: str
    prey: str  # the kind of model to which it is Lethal
    rules: Mapping[str, Ability]  # its special rules that have an effect here, by id
    unplayed: Sequence[UnplayedRule]  # its rules that only count toward its price
    unknown: Sequence[str]  # its rules that have neither an effect nor a cost here
    stats: Stats
    formula: int  # its price by the formula
    points: float  # its price as written, or else by the formula
    written: Roster  # the roster that it was built from

    @property
    def personality(self) -> bool:
        """Whether any of its special rules makes it a personality."""
        if any(rule.personality for rule in self.unplayed):
            return True
        return any(rule.personality for rule in self.rules.values())

    @property
    def animal(self) -> bool:
        return self.stats[Stat.ANIMAL] > 0


Members = Sequence[tuple[Profile, int]]  # each profile in a roster, with its number of models


@dataclass(frozen=True)
class Warband:
    id: str
    name: Text
    members: Members
    written: Roster

    @property
    def points(self) -> float:
        return sum(profile.points * count for profile, count in self.members)


def combat_cost(formula: Formula, combat: int) -> int:
    """What a model's Combat adds to the costs in the price formula."""
    if combat > 0:
        return formula.per_combat * combat
    return formula.no_combat


def price_of(formula: Formula, quality: int, costs: int) -> int:
    """The formula's price for a model whose Combat and special rules cost `costs` together."""
    product = costs * (formula.quality_from - quality)
    rounded = (2 * product + formula.divisor) // (2 * formula.divisor)  # halves round up
    return max(rounded, formula.least)


def stats_of(quality: int, combat: int, additions: Sequence[Mapping[str, int]] = ()) -> Stats:
    """A model's stats. `additions` has what each of its special rules gives, by the stat's name."""
    stats = [0] * STATS
    stats[Stat.QUALITY] = quality
    stats[Stat.COMBAT] = stats[Stat.MELEE] = combat
    for gives in additions:
        for name, amount in gives.items():
            stats[Stat[name.upper()]] += amount
    return tuple(stats)


def build_profile(name: str, roster: Roster, glossary: Glossary) -> Profile:
    """Check a roster that is one model, and resolve it. Raises `Faults` if it is wrong."""
    ruleset = glossary.ruleset
    label = str(roster.name or name)
    roster = _with_ids(roster, glossary)
    faults = list(_profile_faults(label, roster, glossary))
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
    costs = combat_cost(ruleset.formula, roster.combat)
    costs += sum(rule.cost or 0 for rule in rules.values())
    costs += sum(rule.cost for rule in priced.values())
    formula = price_of(ruleset.formula, roster.quality, costs)
    return Profile(
        id=name,
        name=roster.name or Text(en=name),
        quality=roster.quality,
        combat=roster.combat,
        kind=_kind_of(roster, rules, ruleset),
        prey=roster.prey or ruleset.tables.lethal.prey,
        rules=rules,
        unplayed=list(priced.values()),
        unknown=[rule for rule in roster.unmodelled if not glossary.unplayed(rule)],
        stats=stats,
        formula=formula,
        points=roster.points or formula,
        written=roster,
    )


def _kind_of(roster: Roster, rules: Mapping[str, Ability], ruleset: BladesRuleset) -> str:
    """The kind that the roster names, or else that a rule of it gives, or else the default."""
    if roster.kind:
        return roster.kind
    for rule in rules.values():
        if rule.kind:
            return rule.kind
    return next(iter(ruleset.kinds))


def _with_ids(roster: Roster, glossary: Glossary) -> Roster:
    """The roster with each rule that has an effect here named by its id.

    A rule that it lists as `unmodelled` moves to its abilities, if it has an effect here and may be
    combined with the others.
    """
    abilities = glossary.ruleset.abilities
    rule_ids = [glossary.played(name) or name for name in roster.abilities]
    left_out = []
    for name in roster.unmodelled:
        rule = glossary.played(name)
        played = [other for other in rule_ids if other in abilities]
        if rule and not any(combination_faults("", [*played, rule], abilities)):
            rule_ids.append(rule)
        elif rule not in rule_ids:
            left_out.append(name)
    return roster.model_copy(update={"abilities": rule_ids, "unmodelled": left_out})


def _profile_faults(label: str, roster: Roster, glossary: Glossary) -> Iterator[Fault]:
    ruleset = glossary.ruleset
    for key in ("quality", "combat"):
        if getattr(roster, key) is None:
            yield [key], "is missing; a profile needs quality and combat, and a warband models"
    for key, kind in (("kind", roster.kind), ("prey", roster.prey)):
        if kind is not None and kind not in ruleset.kinds:
            yield [key], unknown("kind", kind, ruleset.kinds)
    for index, cause in combination_faults(label, roster.abilities, ruleset.abilities):
        name = roster.abilities[index]
        is_only_priced = name not in ruleset.abilities and glossary.unplayed(name) is not None
        if not is_only_priced:
            yield ["abilities", index], cause


def combination_faults(
    label: str, rule_ids: Sequence[str], abilities: Mapping[str, Ability]
) -> Iterator[tuple[int, str]]:
    """Each reason why the model `label` may not have these rules, with the faulty rule's index."""
    for index, name in enumerate(rule_ids):
        if name not in abilities:
            yield index, unknown("special rule", name, abilities)
            continue
        rule = abilities[name]
        if name in rule_ids[:index]:
            yield index, f"{label} has {rule.name} twice"
        for needed in rule.requires:
            if needed not in rule_ids:
                yield (
                    index,
                    f"{label} has {rule.name}, so it must also have {abilities[needed].name}",
                )
        for other in rule_ids[:index]:
            if other in abilities and (other in rule.excludes or name in abilities[other].excludes):
                yield index, f"{label} cannot have both {abilities[other].name} and {rule.name}"


def build_warband(
    name: str, roster: Roster, ruleset: BladesRuleset, profiles: Mapping[str, Profile]
) -> Warband:
    """Check a roster that lists models, and resolve it. Raises `Faults` if it is wrong."""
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
