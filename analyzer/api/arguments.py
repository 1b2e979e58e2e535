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


def words(value: Words | None) -> list[str]:
    """A list of strings, from one value, from several, or from None."""
    if value is None:
        return []
    if isinstance(value, str) or not isinstance(value, Iterable):
        return [str(value)]
    return [str(word) for word in value]


def split_words(value: Words | None) -> list[str]:
    """A list of strings, for which each word is also split at its commas."""
    parts = [part.strip() for word in words(value) for part in word.split(",")]
    return [part for part in parts if part]


def army(value: Army) -> str:
    """`["cowboy", "cowboy", "kobold"]` and `{"cowboy": 2, "kobold": 1}` are `cowboy:2,kobold`."""
    if hasattr(value, "items"):
        counts = {str(roster): plain(count) for roster, count in value.items() if count != 0}
        return ",".join(roster if n == 1 else f"{roster}:{n}" for roster, n in counts.items())
    entries = [word for word in words(value) if ":" in word or "," in word]
    single = Counter(word for word in words(value) if word not in entries)
    return ",".join(filter(None, [*entries, army(single)]))


def changes(value: Changes | None) -> list[str]:
    """`{"knights.hp": 12}` is `knights.hp=12`."""
    from analyzer.ruleset.yaml.dumping import flow

    if isinstance(value, Mapping):
        return [f"{path}={flow(plain(new))}" for path, new in value.items()]
    return words(value)


def number(value: object, what: str) -> float:
    if not isinstance(value, Real) or isinstance(value, bool):
        raise InputError(f"the {what} must be a number, not {shown(value)}")
    return float(value)


def plain(value: Any) -> Any:
    """A path or a numpy value as Python's own type. A whole float becomes an int."""
    if isinstance(value, PurePath):
        return str(value)
    if hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, float) and value.is_integer():
        return int(value)
    return value


def check_choice(word: str, *choices: str) -> None:
    if word not in choices:
        raise InputError(unknown("choice", word, choices))
