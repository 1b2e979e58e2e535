"""From what a whole unit carries to what each of its models has."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from analyzer.importing.army_forge.schema import Gear
from analyzer.importing.units import Model, Rule, Stats, Weapon

HERO, TOUGH = "Hero", "Tough"
_TOUGHEST_TO_JOIN = 6


@dataclass
class Kit:
    """Weapons and rules, with the items that held them opened."""

    weapons: list[Weapon] = field(default_factory=list)
    rules: list[Rule] = field(default_factory=list)

    def add(self, gear: Gear) -> None:
        """Add one copy."""
        if gear.attacks is not None:
            self.weapons.append(_weapon_of(gear))
        elif gear.content is None:
            self.rules.append(_rule_of(gear))
        else:
            content = kit_of(gear.content)
            self.weapons += content.weapons
            self.rules += content.rules

    def stats(self, tough: int = 0) -> Stats:
        """The stats that its rules give. Tough adds up, and to any that the model has."""
        stats = {}
        if more := sum(int(r.value) for r in self.rules if r.name == TOUGH and r.value.isdecimal()):
            stats[TOUGH] = str(tough + more)
        if armours := [rule.value for rule in self.rules if rule.name == "Armor" and rule.value]:
            stats["Defense"] = f"{min(armours)}+"
        return stats

    @property
    def special_rules(self) -> tuple[Rule, ...]:
        """Its rules that are not stats."""
        return tuple(rule for rule in self.rules if rule.name not in (TOUGH, "Armor"))


def kit_of(gear: Iterable[Gear]) -> Kit:
    kit = Kit()
    for each in gear:
        copies = 1 if each.attacks is None else each.count or 1
        for _copy in range(copies):
            kit.add(each)
    return kit


def _rule_of(gear: Gear) -> Rule:
    return Rule(gear.name.strip(), gear.rating.strip().removeprefix("+"))


def _weapon_of(gear: Gear) -> Weapon:
    rules = kit_of(gear.special_rules).rules
    ap = [rule for rule in rules if rule.name == "AP" and rule.value.isdecimal()]
    stats = {
        "Range": f"{gear.range:g}",
        "Attacks": f"{(gear.attacks or 0) * gear.attacks_multiplier:g}",
        "AP": str(sum(int(rule.value) for rule in ap)),
    }
    return Weapon(gear.name.strip(), stats, tuple(rule for rule in rules if rule not in ap))


def models_of(
    name: str, size: int, quality: int, defense: int, gear: Sequence[Gear]
) -> list[Model]:
    """Share out a unit's gear. What has no count is every model's, unless it is a weapon."""
    kits = [Kit() for _model in range(size)]
    loads = [Counter[str]() for _model in range(size)]
    for each in sorted(gear, key=lambda each: -_copies_of(each, size)):
        kind = "other"
        if each.attacks is not None:
            kind = "ranged" if each.range else "melee"
        for _copy in range(_copies_of(each, size)):
            # Each goes to a model with the least of its kind, and so a swap finds its gap.
            n = min(range(size), key=lambda n: (loads[n][kind], -n if kind == "other" else n))
            loads[n][kind] += 1
            kits[n].add(each)
    line = {"Quality": f"{quality}+", "Defense": f"{defense}+"}
    distinct = [kit for n, kit in enumerate(kits) if kit not in kits[:n]]
    return [
        Model(name, kits.count(kit), line | kit.stats(), (*kit.weapons,), kit.special_rules)
        for kit in distinct
    ]


def _copies_of(gear: Gear, size: int) -> int:
    return gear.count or (size if gear.attacks is None else 1)


def with_targets_unpacked(gear: Sequence[Gear], targets: Sequence[str]) -> list[Gear]:
    """The gear, with each weapon that a target names taken out of any item that holds it."""
    names = [target_of(target)[0] for target in targets]
    missing = [name for name in names if not any(is_target(name, each) for each in gear)]
    unpacked = []
    for each in gear:
        wanted = [g for g in each.content or () if any(is_target(name, g) for name in missing)]
        if wanted:
            rest = [inner for inner in each.content or () if inner not in wanted]
            each = each.model_copy(update={"content": rest})
        counts = [(inner.count or 1) * (each.count or 1) for inner in wanted]
        unpacked += [
            each,
            *(g.model_copy(update={"count": n}) for g, n in zip(wanted, counts, strict=True)),
        ]
    return unpacked


def may_join(models: Sequence[Model]) -> bool:
    """Whether these are one hero, who is not too large to join a unit."""
    hero = models[0]
    is_small = int(hero.stats.get(TOUGH, 1)) <= _TOUGHEST_TO_JOIN
    return len(models) == hero.count == 1 and Rule(HERO) in hero.rules and is_small


def target_of(written: str) -> tuple[str, int]:
    """The name of what an upgrade replaces, and how many: `2x Claws`."""
    counted = re.fullmatch(r"(\d{1,2})x (.+)", written.strip())
    return (counted[2], int(counted[1])) if counted else (written.strip(), 1)


def is_target(target: str, gear: Gear) -> bool:
    """Whether a target names this gear. It may be in the plural."""
    wanted, name = target.casefold(), gear.name.strip().casefold()
    return wanted in (
        name,
        f"{name}s",
        f"{name}es",
        re.sub("y$", "ies", name),
        name.removesuffix("s"),
    )
