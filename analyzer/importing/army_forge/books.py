"""An army book: each unit as it comes, with its options and spells."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from analyzer.importing.army_forge import schema
from analyzer.importing.army_forge.gear import HERO, may_join, models_of
from analyzer.importing.army_forge.options import options_of
from analyzer.importing.army_forge.spells import spell_of
from analyzer.importing.units import Book, Rule, Unit
from analyzer.language import _

# Army Forge's games, by the numbers and the keys that its files use.
_KEYS = {2: "GF", 3: "GFF", 4: "AOF", 5: "AOFS", 6: "AOFR"}
_GAMES = {
    "GF": "Grimdark Future",
    "GFF": "Grimdark Future: Firefight",
    "AOF": "Age of Fantasy",
    "AOFS": "Age of Fantasy: Skirmish",
    "AOFR": "Age of Fantasy: Regiments",
}


def game_named(key: str) -> str:
    return _GAMES.get(key.upper(), f"Army Forge {key.upper()}".strip())


def game_of(book: schema.Book) -> str:
    return game_named(_KEYS.get(book.game_system_id, book.game_system_key))


def sections_of(book: schema.Book, unit: schema.Unit) -> list[schema.Section]:
    disabled = {*unit.disabled_sections, *unit.disabled_upgrade_sections}
    packages = {package.uid: package for package in book.upgrade_packages}
    sections = [s for uid in unit.upgrades if uid in packages for s in packages[uid].sections]
    return [section for section in sections if disabled.isdisjoint((section.id, section.uid))]


def read_book(path: Path, book: schema.Book) -> Book:
    spells = tuple(map(spell_of, book.spells))
    units = []
    for written in book.units:
        gear = [*written.rules, *written.items, *written.weapons]
        models = models_of(written.name, written.size, written.quality, written.defense, gear)
        options, unread = options_of(written, sections_of(book, written))
        if set(written.upgrades) - {package.uid for package in book.upgrade_packages}:
            unread.append(_("a package of upgrades that the book lacks"))
        units.append(
            Unit(
                key=written.id,
                name=written.name.strip(),
                points=written.cost,
                models=tuple(models),
                faction=book.name.strip(),
                options=tuple(options),
                spells=spells,
                options_left_out=tuple(unread),
            )
        )
    hosts = tuple(unit.key for unit in units if _is_a_squad(unit))
    units = [replace(unit, joins=hosts) if may_join(unit.models) else unit for unit in units]
    read = Book(path, book.name.strip(), game_of(book), tuple(units), version=book.version_string)
    return with_rules(read, book.special_rules)


def _is_a_squad(unit: Unit) -> bool:
    has_a_hero = any(Rule(HERO) in model.rules for model in unit.models)
    return sum(model.count for model in unit.models) > 1 and not has_a_hero


def with_rules(book: Book, rules: Sequence[schema.SpecialRule]) -> Book:
    """The book with its rules' texts, and what each renamed one stands for: a name, or an id."""
    names = {rule.id: rule.name for rule in rules}
    renamed = [rule for rule in rules if rule.aliased_rule_id]
    return replace(
        book,
        aliases={r.name: names.get(r.aliased_rule_id, r.aliased_rule_id) for r in renamed},
        texts={rule.name: " ".join(rule.description.split()) for rule in rules},
    )
