"""Arguments as people pass them from Python: numpy's numbers, one word for a list, and so on."""

from collections import Counter
from collections.abc import Iterable, Mapping
from numbers import Real
from pathlib import PurePath
from typing import Any

from analyzer.errors import InputError, shown, unknown

Words = str | Iterable[str]
Army = str | Iterable[str] | Mapping[str, int]
Changes = str | Iterable[str] | Mapping[str, Any]


def words(given: Words | None) -> list[str]:
    if given is None:
        return []
    is_one = isinstance(given, str) or not isinstance(given, Iterable)
    return [str(given)] if is_one else [str(word) for word in given]


def listed(given: Words | None) -> list[str]:
    """Each word may hold several, with commas between them."""
    return [part.strip() for word in words(given) for part in word.split(",") if part.strip()]


def army(given: Army) -> str:
    """`["cowboy", "cowboy", "kobold"]` and `{"cowboy": 2, "kobold": 1}` are `cowboy:2,kobold`."""
    if hasattr(given, "items"):
        copies = {str(roster): plain(count) for roster, count in given.items() if count != 0}
        return ",".join(r if n == 1 else f"{r}:{n}" for r, n in copies.items())
    entries = [word for word in words(given) if ":" in word or "," in word]
    single = Counter(word for word in words(given) if word not in entries)
    return ",".join(filter(None, [*entries, army(single)]))


def changes(given: Changes | None) -> list[str]:
    """`{"knights.hp": 12}` is `knights.hp=12`."""
    from analyzer.ruleset.yaml.dumping import flow

    if isinstance(given, Mapping):
        return [f"{path}={flow(plain(value))}" for path, value in given.items()]
    return words(given)


def number(given: object, what: str) -> float:
    if not isinstance(given, Real) or isinstance(given, bool):
        raise InputError(f"the {what} must be a number, not {shown(given)}")
    return float(given)


def plain(value: Any) -> Any:
    """As Python's own type, and whole if it can be."""
    if isinstance(value, PurePath):
        return str(value)
    value = value.tolist() if hasattr(value, "tolist") else value
    return int(value) if isinstance(value, float) and value.is_integer() else value


def check_choice(word: str, *choices: str) -> None:
    if word not in choices:
        raise InputError(unknown("choice", word, choices))
