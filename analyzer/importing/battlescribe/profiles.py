"""What a profile is, whatever the game, and the stats and weapons that it gives."""

import functools
import re
from collections.abc import Sequence
from enum import Enum

from analyzer.importing.battlescribe.rules import distinct, rule_named, rules_in_cell
from analyzer.importing.battlescribe.selections import Profile
from analyzer.importing.units import Rule, Stats, Weapon


class Kind(Enum):
    MODEL = "model"
    WEAPON = "weapon"
    TABLE = "table"  # a row of a damage table
    ABILITY = "ability"
    RULE = "rule"  # which may be only a glossary's entry


_TABLE_TYPE = re.compile(r"damage|wound track|chart|table\b|\btrack\b")
_ABILITY_TYPE = re.compile(r"abilit|psy|spell|power|prayer|action|explo|trait|rule|wargear")
_MODEL_TYPE = re.compile(r"\b(unit|model|operative|fighter|vehicle|character|crew|hero|warrior)s?$")
_BODY_TITLES = {"m", "move", "movement", "t", "toughness", "w", "wounds", "health", "hp"}
_RANGE_TITLES = {"range", "rng", "rg"}
_RULE_TITLE = re.compile(
    r"(weapon |special )?(keywords?|abilit(y|ies)|rules?|traits?)|special|sr|wr", re.IGNORECASE
)
_LONGEST_STAT = 12
_STARS = set("✹*✱✷★")
_MODE = re.compile(r"[➤▶►>]\s*(.+?)(?: ?[-–—] .+| \(.+\))?|(.+?)(?: [-–—]|,) .+|(.+?) \(.+\)")
_SHOTS = re.compile(r"(\D+?) ?((?:\d*D)?\d+(?:\+\d+)?)", re.IGNORECASE)


@functools.lru_cache(maxsize=4096)
def kind_of(profile: Profile) -> Kind:
    kind = profile.type.lower()
    if kind == "rule":
        return Kind.RULE
    titles = {title.lower() for title, _ in profile.cells}
    numbers = sum(
        len(value) <= _LONGEST_STAT and any(c.isdigit() or c in _STARS for c in value)
        for _, value in profile.cells
    )
    if _TABLE_TYPE.search(kind):
        return Kind.TABLE
    if len(titles) < 2:
        return Kind.ABILITY
    if re.search(r"weapons?( profiles?)?( \(.*\))?$", kind):
        return Kind.WEAPON
    if _MODEL_TYPE.search(kind):
        return Kind.MODEL
    if _ABILITY_TYPE.search(kind) or numbers < 2:
        return Kind.ABILITY
    if titles & _BODY_TITLES:
        return Kind.MODEL
    if titles & _RANGE_TITLES or re.search("weapon|melee|ranged|attack|gun", kind):
        return Kind.WEAPON
    return Kind.MODEL if numbers > 3 else Kind.ABILITY


def lists_rules(profile: Profile) -> bool:
    return any(_RULE_TITLE.fullmatch(title) for title, _ in profile.cells)


def read_line(profile: Profile, table: Sequence[Profile]) -> tuple[Stats, list[Rule]]:
    """A profile's stats, and the rules that its cells list."""
    stats, rules = {}, []
    for title, value in profile.cells:
        if _RULE_TITLE.fullmatch(title):
            rules += rules_in_cell(value, profile.name)
        elif title:
            stats[title] = " ".join(value.split())
    return _undamaged(stats, table), rules


def _undamaged(stats: Stats, table: Sequence[Profile]) -> Stats:
    """The stats with each star replaced from the first row of a damage table."""
    starred = [title for title, value in stats.items() if _STARS & set(value)]
    if not starred or not table:
        return stats
    # A table counts either the damage taken, from 0, or the wounds that are left.
    from_zero = [row for row in table if re.match(r"0\s*[-–]", row.name)]
    row = from_zero[0] if from_zero else max(table, key=wounds_left)
    cells = {title.lower(): value for title, value in row.cells}
    # Some tables only number their columns, in the order of the stars.
    for place, title in enumerate(starred, 1):
        value = cells.get(title.lower())
        if value is None and "Range" not in stats:
            value = cells.get(f"characteristic {place}")
        if value:
            stats[title] = value
    return stats


def wounds_left(profile: Profile) -> int:
    """The top of the band of wounds that a profile is for, or 0 if it names none."""
    bands = [value for title, value in profile.cells if "remaining" in title.lower()]
    found = re.search(r"\d{1,3}\s*[-–]\s*(\d{1,3})|(\d{1,3})\+", " ".join([*bands, profile.name]))
    return int(found[1] or found[2]) if found else 0


def read_weapons(
    profiles: Sequence[Profile], model: Stats, table: Sequence[Profile]
) -> list[Weapon]:
    """The weapons of one selection, as a model with these stats uses them."""
    read = [(profile.name, *read_line(profile, table)) for profile in profiles]
    families = [(_family(name), _is_melee(stats)) for name, stats, _ in read]
    weapons = []
    for (name, stats, rules), family in zip(read, families, strict=True):
        bare = name.lstrip("➤▶►> ")
        is_mode = bare != name or families.count(family) > 1
        if "Type" in stats and {"WS", "BS"} <= model.keys():
            rules = _take_from_model(stats, model) + rules
        _split_pairs(stats)
        weapons.append(Weapon(bare, stats, distinct(rules), family[0] if is_mode else ""))
    return weapons


def _family(name: str) -> str:
    found = _MODE.fullmatch(name)
    return (found[1] or found[2] or found[3]) if found else name


def _is_melee(stats: Stats) -> bool:
    return stats.get("Range", "melee").lower() == "melee"


def _split_pairs(stats: Stats) -> None:
    """Warcry's way: a range of "3-15", and damage of "1/4"."""
    if band := re.fullmatch(r'(\d+)"? ?[-–] ?(\d+"?)', stats.get("Range", "")):
        stats["Minimum range"], stats["Range"] = band.groups()
    for title in [title for title in stats if title.lower().startswith("damage")]:
        if pair := re.fullmatch(r"([^/ ]+) ?/ ?([^/ ]+)", stats[title]):
            if pair[0].lower() != "n/a":
                del stats[title]
                stats["Damage"], stats["Critical damage"] = pair.groups()


def _take_from_model(stats: Stats, model: Stats) -> list[Rule]:
    """Before its 10th edition, Warhammer 40,000 kept skill, strength and attacks on the model."""
    kind = stats.pop("Type")
    if "S" in stats:
        stats["S"] = _strength(stats["S"], model.get("S", ""))
    if kind.lower() == "melee":
        stats |= {"A": model.get("A", ""), "WS": model["WS"]}
        return []
    stats["BS"] = model["BS"]
    first, _, others = kind.partition(",")
    rules = rules_in_cell(others, kind)
    shots = _SHOTS.fullmatch(first.strip())
    if not shots:
        return [rule_named(first), *rules]
    stats["A"] = shots[2]
    # Rapid fire doubles the shots, so it adds as many as there are.
    is_rapid = shots[1].lower() == "rapid fire"
    return [Rule(shots[1], shots[2] if is_rapid else ""), *rules]


def bare_hands(model: Stats, weapons: Sequence[Weapon]) -> list[Weapon]:
    """In the 8th and 9th editions, a model with no melee weapon still fights."""
    is_of_them = {"WS", "BS", "S", "A", "Save"} <= model.keys() and "I" not in model
    if not is_of_them or not model["WS"][:1].isdigit() or any(_is_melee(w.stats) for w in weapons):
        return []
    stats = {"Range": "Melee", "AP": "0", "D": "1"} | {key: model[key] for key in ("S", "A", "WS")}
    return [Weapon("Close combat weapon", stats)]


def _strength(printed: str, own: str) -> str:
    if printed.lower() in ("user", "as user"):
        return own
    change = re.fullmatch(r"(?:user)? ?([-+x×]) ?(\d{1,3})", printed.lower())
    if not change or not re.fullmatch(r"\d{1,3}", own):
        return printed
    if change[1] in "x×":
        return str(int(own) * int(change[2]))
    return str(int(own) + int(change[1] + change[2]))
