"""What a roster has that it can use in a battle, and what the ledger counts it as."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

KINDS = ("action", "weapon", "ability")


@dataclass(frozen=True)
class Usable:
    kind: str
    key: str  # in the ledger, such as `weapon:musket`
    name: str
    is_general: bool = False  # the rules offer it to anyone, so no price pays for it
    is_passive: bool = False  # it can work without being counted, so a count of 0 proves nothing


def distinct(usables: Iterable[Usable]) -> list[Usable]:
    """Kind by kind, with what several models have listed once."""
    found: dict[tuple[str, str], Usable] = {}
    for usable in usables:
        first = found.setdefault((usable.kind, usable.key), usable)
        if usable.is_passive:
            found[usable.kind, usable.key] = replace(first, is_passive=True)
    return sorted(found.values(), key=lambda usable: KINDS.index(usable.kind))
