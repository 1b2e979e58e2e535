"""From a tree of selections to a unit: which of them are models, and what each carries."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace

from analyzer import limits
from analyzer.importing.battlescribe.profiles import (
    Kind,
    bare_hands,
    kind_of,
    lists_rules,
    read_line,
    read_weapons,
    wounds_left,
)
from analyzer.importing.battlescribe.rules import distinct, explains, is_for_the_unit, rules_of
from analyzer.importing.battlescribe.selections import SWITCH, Profile, Selection
from analyzer.importing.units import Model, Rule, Stats, Unit, Weapon
from analyzer.language import _

# Catalogues link these to a unit to explain an ability's text. Only a weapon can have them.
_WEAPON_KEYWORDS = re.compile(
    r"anti-?|assault|blast|devastating wounds|extra attacks|hazardous|heavy|ignores cover|lance"
    r"|indirect fire|lethal hits|melta|one shot|pistol|precision|psychic|rapid fire"
    r"|sustained hits|torrent|twin-linked",
    re.IGNORECASE,
)


@dataclass
class _Figure:
    """One model, while it is being equipped."""

    name: str
    stats: Stats
    rules: list[Rule]
    weapons: list[Weapon] = field(default_factory=list)


def is_unit(root: Selection) -> bool:
    if _profiles(root.walk(), Kind.MODEL):
        return True
    is_typed = any(each.type in ("unit", "model") for each in root.walk())
    return is_typed and "Configuration" not in root.categories


def has_weapon(root: Selection) -> bool:
    return bool(_profiles(root.walk(), Kind.WEAPON))


def field_unit(root: Selection, key: str, faction: str) -> Unit:
    return _Fielding(root).unit(key, faction)


def _profiles(selections: Iterable[Selection], kind: Kind) -> list[Profile]:
    found = (p for each in selections for p in each.profiles if kind_of(p) is kind)
    return list(dict.fromkeys(found))


def _words(name: str) -> set[str]:
    return {word.removesuffix("s") for word in re.findall(r"\w+", name.lower())}


def _bodies(selection: Selection, lines: list[Profile]) -> list[Selection]:
    """The selections that are models. Authors use `type` loosely, so profiles count too."""
    own = _profiles([selection], Kind.MODEL)
    below = [body for child in selection.children for body in _bodies(child, lines + own)]
    if selection.type == "model":
        # An upgrade with a profile is this model's own stat line, unless there are more of it.
        below = [b for b in below if b.type == "model" or b.number > selection.number]
    if not below:
        is_named_as_one = not selection.profiles and any(
            _words(line.name) <= _words(selection.name) for line in lines
        )
        is_one = own or selection.type == "model" or (is_named_as_one and has_weapon(selection))
        return [selection] if is_one else []
    # A hero with attendants has a profile and weapons that are none of theirs.
    theirs = [_profiles(body.walk(), Kind.MODEL) for body in below]
    is_apart = own and all(each and own[0] not in each for each in theirs)
    if is_apart and (selection.type == "model" or _profiles(_gear(selection, below), Kind.WEAPON)):
        return [selection, *below]
    return below


def _gear(holder: Selection, bodies: list[Selection]) -> Iterator[Selection]:
    """A selection, and all under it that belongs to no other model."""
    yield holder
    for child in holder.children:
        if child not in bodies:
            yield from _gear(child, bodies)


def _best_line(name: str, lines: list[Profile]) -> Profile:
    words = _words(name)

    def likeness(line: Profile) -> tuple[int, int, int]:
        theirs = _words(re.sub(r"[\[(].*", "", line.name))
        shared = len(theirs & words)
        return shared - len(theirs - words), shared, wounds_left(line)

    return max(lines, key=likeness)


class _Fielding:
    def __init__(self, root: Selection) -> None:
        self.root = root
        self.all = list(root.walk())
        self.bodies = _bodies(root, []) or [root]
        self.lines = _profiles(self.all, Kind.MODEL)
        self.table = _profiles(self.all, Kind.TABLE)
        self.used_lines: list[Profile] = []
        self.rules: list[Rule] = []
        self.keywords = list(root.categories)
        self.left_out = [what for each in self.all for what in each.left_out]

    def unit(self, key: str, faction: str) -> Unit:
        figures: list[_Figure] = []
        for body in self.bodies:
            if len(figures) + body.number > limits.IMPORT_MODELS:
                self.left_out.append(_("models past the first {most}", most=len(figures)))
                break
            figures += self._figures(body)
        if self.root not in self.bodies:
            for item in _gear(self.root, self.bodies):
                self._equip(item, figures, is_for_all=item is self.root, is_units=True)
        self._note_unused_profiles()
        models = _grouped(figures)
        shared = [r for m in models[:1] for r in m.rules if all(r in o.rules for o in models)]
        rules = distinct(self.rules + shared)
        keywords = (re.sub(r"^Faction: ?", "", word) for word in self.keywords if word)
        return Unit(
            key=key,
            name=self.root.name.strip(),
            points=round(sum(each.points for each in self.all), 6) or None,
            models=tuple(
                replace(model, rules=tuple(rule for rule in model.rules if rule not in rules))
                for model in models
            ),
            faction=faction,
            rules=rules,
            keywords=tuple(dict.fromkeys(keywords)),
            left_out=tuple(dict.fromkeys(self.left_out)),
        )

    def _figures(self, body: Selection) -> list[_Figure]:
        gear = list(_gear(body, self.bodies))
        name = body.name.strip()
        stats: Stats = {}
        rules: list[Rule] = []
        if lines := _profiles(gear, Kind.MODEL) or self.lines:
            self.used_lines.append(_best_line(name, lines))
            stats, rules = read_line(self.used_lines[-1], self.table)
        else:
            self.left_out.append(_("the stats of {name}, which the file lacks", name=name))
        figures = [_Figure(name, stats, list(rules)) for _each in range(body.number)]
        for item in gear:
            self.keywords += [word for word in item.categories if not word.endswith("Weapon")]
            self._equip(item, figures, is_for_all=item is body, is_units=item is self.root)
        return figures

    def _equip(
        self, item: Selection, figures: list[_Figure], is_for_all: bool, is_units: bool
    ) -> None:
        """Share out what a selection gives. Its rules are the whole unit's if `is_units`."""
        if not item.profiles:
            if not item.children and not is_for_all:
                self._note_bare(item)
            return
        arms = _profiles([item], Kind.WEAPON)
        rules: list[Rule] = []
        for ability in _profiles([item], Kind.ABILITY):
            holder = self.rules if is_for_the_unit(ability) else rules
            holder += rules_of(ability, item.name)
        linked = self._not_glossary(item, arms)
        # What is linked to a weapon, and is not in its cells, is the weapon's rule all the same.
        weapon_rules = linked if not is_for_all and _is_only_a_weapon(item, arms) else []
        if not weapon_rules:
            rules += linked
        if is_units:
            self.rules += rules
        weapons: dict[str, list[Weapon]] = {}  # by the name of the model, whose stats they may use
        for figure in figures if is_for_all else _carriers(figures, item.number, bool(arms)):
            if figure.name not in weapons:
                weapons[figure.name] = [
                    replace(weapon, rules=distinct([*weapon.rules, *weapon_rules]))
                    for weapon in read_weapons(arms, figure.stats, self.table)
                ]
            figure.weapons += weapons[figure.name]
            if not is_units:
                figure.rules += rules

    def _not_glossary(self, item: Selection, arms: list[Profile]) -> list[Rule]:
        """A selection's `rule`s, but for those that only explain a keyword in some cell."""
        rules = [r for each in _profiles([item], Kind.RULE) for r in rules_of(each, item.name)]
        rules = [rule for rule in rules if not self._is_weapons_only(rule)]
        if not rules:
            return []
        lines = arms or [*_profiles(item.walk(), Kind.WEAPON), *self.lines]
        in_cells = [rule for line in lines for rule in read_line(line, [])[1]]
        return [rule for rule in rules if not explains(rule, in_cells)]

    def _is_weapons_only(self, rule: Rule) -> bool:
        if not _WEAPON_KEYWORDS.fullmatch(rule.name):
            return False
        # Only a game whose weapons list their keywords has this habit.
        arms = _profiles(self.all, Kind.WEAPON)
        return any(title == "Keywords" for arm in arms for title, _value in arm.cells)

    def _note_bare(self, item: Selection) -> None:
        name = item.name.strip()
        # Warcry's runemarks were once empty selections, with a blank in front to sort them.
        if item.name[:1].isspace() or SWITCH.fullmatch(name):
            self.keywords.append(name)
        elif not item.left_out:
            self.left_out.append(_("{name}, which has no profile", name=name))

    def _note_unused_profiles(self) -> None:
        is_degrading = any(wounds_left(line) for line in self.used_lines)
        if self.table or is_degrading:
            self.left_out.append(_("damage table"))
        for line in self.lines:
            is_used = any(line.cells == u.cells or line.name == u.name for u in self.used_lines)
            if not is_used and not (is_degrading and wounds_left(line)):
                self.left_out.append(_("the profile {name}", name=line.name))


def _is_only_a_weapon(item: Selection, arms: list[Profile]) -> bool:
    """False for a choice such as "with a spear", which may hold all of a fighter's abilities."""
    if _profiles([item], Kind.MODEL):
        return False
    return any(lists_rules(arm) or _words(item.name) <= _words(arm.name) for arm in arms)


def _carriers(figures: list[_Figure], copies: int, is_weapon: bool) -> list[_Figure]:
    """A model for each copy. The odd copies of a weapon go to those that have the fewest."""
    if not figures:
        return []
    each, odd = divmod(min(copies, limits.IMPORT_MODELS), len(figures))
    last_first = figures[::-1]  # a unit's leader tends to be first, and to be armed apart
    by_load = sorted(last_first, key=lambda f: len(f.weapons if is_weapon else f.rules))
    return figures * each + by_load[:odd]


def _grouped(figures: list[_Figure]) -> list[Model]:
    models: list[Model] = []
    counts: list[int] = []
    last, place = None, 0
    for figure in figures:
        if figure != last:
            weapons = sorted(figure.weapons, key=lambda weapon: weapon.name)
            weapons += bare_hands(figure.stats, weapons)
            model = Model(figure.name, 0, figure.stats, tuple(weapons), distinct(figure.rules))
            if model not in models:
                models.append(model)
                counts.append(0)
            last, place = figure, models.index(model)
        counts[place] += 1
    return [replace(model, count=count) for model, count in zip(models, counts, strict=True)]
