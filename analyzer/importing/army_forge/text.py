"""A list as Army Forge exports it in text, and as players paste it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from analyzer import limits
from analyzer.errors import InputError, shown
from analyzer.importing.army_forge import schema
from analyzer.importing.army_forge.books import game_named, game_of, with_rules
from analyzer.importing.army_forge.gear import TOUGH, models_of
from analyzer.importing.army_forge.schema import Gear
from analyzer.importing.army_forge.spells import spell_of
from analyzer.importing.units import Book, Unit

_COUNT = r"(?:(?P<count>\d{1,3}) ?[xх×] )?"
UNIT_LINE = re.compile(
    _COUNT + r"(?P<name>[^|\n]+?) ?\[(?P<size>\d{1,3})\] Q ?(?P<quality>\d)\+ D ?(?P<defense>\d)\+"
    r" ?\| ?(?P<points>\d{1,6}) ?pts ?(?:\|(?P<rules>.*))?",
    re.I,
)
_TITLE = re.compile(r"\+\+ ?(?P<name>.*?) ?\[(?P<game>\w+) (?P<total>\d{1,6}) ?pts\].*", re.I)
_JOINED = re.compile(r"[|#] ?joined to:?", re.I)
_GEAR = re.compile(_COUNT + r"(?P<name>[^()]+?) ?(?:\((?P<inside>.*)\))?")
_ATTACKS, _RANGE = re.compile(r"[AА](\d{1,3})"), re.compile(r"(\d{1,3}) ?(?:[\"”“″]|'')")
_RATING = re.compile(r"\+?\d+|.*\[\d+\]")


def read_text(path: Path, text: str, books: Sequence[schema.Book]) -> Book:
    """`books` give the spells, which a list lacks."""
    name, game, total = path.stem, game_named(""), None
    entries: list[tuple[re.Match[str], list[Gear], bool]] = []  # line, weapons, is a host
    is_joined, count = False, 0
    for number, raw in enumerate(text.lstrip("\ufeff").split("\n"), 1):
        line = " ".join(raw.split())
        try:
            if len(line) > limits.FORMULA_LENGTH:
                raise InputError(f"past the limit of {limits.FORMULA_LENGTH} characters a line")
            if unit := UNIT_LINE.fullmatch(line):
                _gear_in(unit["rules"] or "")  # so that a fault has its line
                if not 0 < int(unit["size"]) <= limits.MODELS_A_SIDE:
                    raise InputError(f"a unit has from 1 to {limits.MODELS_A_SIDE} models")
                count += int(unit["count"] or 1)
                if count > limits.ROSTERS:
                    raise InputError(f"past the limit of {limits.ROSTERS} units")
                entries.append((unit, [], is_joined and bool(entries)))
                is_joined = False
            elif title := _TITLE.fullmatch(line):
                if total is not None:
                    raise InputError("a second list begins here; give each a file of its own")
                name, game, total = title["name"], game_named(title["game"]), float(title["total"])
            elif _JOINED.fullmatch(line):
                is_joined = True
            elif line.strip("`"):
                weapons = _gear_in(line)
                if not entries or all(gear.attacks is None for gear in weapons):
                    raise InputError(
                        f"{shown(line)} is neither a unit, as in 'Guards [5] Q4+ D4+ | 100pts | "
                        "Fast', nor its weapons, as in '5x Spear (A1)'"
                    )
                entries[-1][1].extend(weapons)
        except InputError as error:
            raise InputError(f"{path}, line {number}: {error}") from None
    own_books = [book for book in books if game_of(book) == game and book.name in name]
    units = list(_units(entries, own_books))
    army = Book(path, name or path.stem, game, tuple(units), True, "", total)
    return with_rules(army, [rule for book in own_books for rule in book.special_rules])


def _units(
    entries: Sequence[tuple[re.Match[str], list[Gear], bool]], books: Sequence[schema.Book]
) -> Iterator[Unit]:
    for n, (line, weapons, _is_host) in enumerate(entries):
        name, size = line["name"], int(line["size"])
        rules = _gear_in(line["rules"] or "")
        if any(rule.count == size for rule in rules):  # this export counts the models with each
            rules = [
                r if r.count or r.name == TOUGH else r.model_copy(update={"count": 1})
                for r in rules
            ]
        models = models_of(name, size, int(line["quality"]), int(line["defense"]), rules + weapons)
        homes = [book for book in books if any(unit.name == name for unit in book.units)] or books
        spells = tuple(map(spell_of, homes[0].spells)) if len(homes) == 1 else ()
        unit = Unit(str(n), name, float(line["points"]), tuple(models), spells=spells)
        has_host = n + 1 < len(entries) and entries[n + 1][2]
        for copy in range(int(line["count"] or 1)):
            joins = (f"{n + 1}.{copy}",) if has_host else ()
            yield replace(unit, key=f"{n}.{copy}", joins=joins)


def _gear_in(text: str, depth: int = 0) -> list[Gear]:
    """What a list such as `Fast, 2x Gun (12", A2, AP(1)), Steed(Impact(1))` holds."""
    if depth > limits.NESTING:
        raise InputError(f"past the limit of {limits.NESTING} levels of brackets")
    gear = []
    for entry in _split(text):
        written = _GEAR.fullmatch(entry)
        if written is None:  # such as `AP(4) in melee`
            gear.append(Gear(name=entry))
            continue
        name, inside = written["name"], written["inside"] or ""
        count = min(int(written["count"]), limits.MODELS_A_SIDE) if written["count"] else None
        parts = _split(inside)
        keys: dict[str, object]
        if attacks := next(filter(None, map(_ATTACKS.fullmatch, parts)), None):
            reach = next(filter(None, map(_RANGE.fullmatch, parts)), None)
            rest = [part for part in parts if part not in (attacks[0], reach and reach[0])]
            keys = {
                "attacks": attacks[1],
                "range": reach[1] if reach else 0,
                "specialRules": _gear_in(", ".join(rest), depth + 1),
            }
        elif inside and not _RATING.fullmatch(inside):
            keys = {"content": _gear_in(inside, depth + 1)}
        else:
            keys = {"rating": inside}
        gear.append(Gear.model_validate({"name": name, "count": count, **keys}))
    return gear


def _split(text: str) -> list[str]:
    """The parts between the commas that are outside all brackets."""
    parts, depth = [""], 0
    for character in text:
        depth += {"(": 1, ")": -1}.get(character, 0)
        if character == "," and depth == 0:
            parts.append("")
        else:
            parts[-1] += character
    if depth:
        raise InputError(f"the brackets in {shown(text.strip())} do not match")
    return [part.strip() for part in parts if part.strip()]
