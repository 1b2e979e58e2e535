"""A unit as a tree of what was chosen. A roster holds one; from a catalogue, one is built."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from analyzer.importing.battlescribe.documents import Node

# Entries that are about the army or a campaign, and are no part of how a unit is built.
SWITCH = re.compile(
    r"(warlord|general|leader|show/hide .*|.* are visible|order of battle|battle groups?"
    r"|crusade( (relic|card|option|upgrade|rule|blessing).*)?|campaign( .*)?|narrative( .*)?"
    r"|weapon modifications|battle (honours?|scars?|traits?|tallies)|experience points"
    r"|is this .*\?|inactive\b.*|optional universal abilities)",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Profile:
    """A line of characteristics. A `rule` is one of the type "rule", with only its text."""

    name: str
    type: str
    cells: tuple[tuple[str, str], ...]  # each title and value


@dataclass(eq=False)
class Selection:
    name: str
    type: str  # unit, model or upgrade
    number: int  # in the whole unit
    points: float  # of all those, without their children
    profiles: list[Profile] = field(default_factory=list)
    categories: list[str] = field(default_factory=list)
    children: list["Selection"] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)

    def walk(self) -> Iterator["Selection"]:
        yield self
        for child in self.children:
            yield from child.walk()


def is_points(cost_name: str) -> bool:
    return cost_name.lower().strip(" .") in ("pts", "pt", "points", "point")


def plain(text: str) -> str:
    """Text without New Recruit's marks of emphasis, and with ordinary hyphens and blanks."""
    text = text.replace("^^", "").replace("**", "").replace("\u2011", "-").replace("\xa0", " ")
    return text.strip()


def cell_text(characteristic: Node) -> str:
    # Before version 2.02 of the format, the text was an attribute.
    return plain(characteristic["$text"] or characteristic["value"])


def profile_type(profile: Node) -> str:
    return plain(profile["typeName"] or profile["profileTypeName"])
