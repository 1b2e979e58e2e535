"""What a roster has that it can use in a battle, and what the ledger counts it as."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

KINDS = ("action", "weapon", "ability")


@dataclass(frozen=True)
class Usable:
    """An action, a weapon or an ability that a roster can use."""

    kind: str
    key: str  # in the ledger, such as `weapon:musket`
    name: str
    is_general: bool = False  # the rules offer it to anyone, so no price pays for it
    is_passive: bool = False  # it can work without being counted, so a count of 0 proves nothing


def distinct(usables: Iterable[Usable]) -> list[Usable]:
    """The usables in the order of `KINDS`, with those that several models share listed once."""
    by_key: dict[tuple[str, str], Usable] = {}
    for usable in usables:
        first = by_key.setdefault((usable.kind, usable.key), usable)
        if usable.is_passive:
            by_key[usable.kind, usable.key] = replace(first, is_passive=True)
    return sorted(by_key.values(), key=lambda usable: KINDS.index(usable.kind))
