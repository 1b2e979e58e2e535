"""What a list builder's file says, in the builder's own words. Every reader gives these."""

from dataclasses import dataclass, field
from pathlib import Path

# A stat line, from each title to its value as it is printed, such as {"SV": "3+", "M": '6"'}.
Stats = dict[str, str]


@dataclass(frozen=True)
class Rule:
    """A special rule or a keyword. `Sustained Hits D3` has the value "D3"."""

    name: str
    value: str = ""


@dataclass(frozen=True)
class Weapon:
    """One weapon of one model. A model with two of them lists it twice."""

    name: str
    stats: Stats
    rules: tuple[Rule, ...] = ()
    mode_of: str = ""  # the weapon that this is one way to fire; a model uses one at a time


@dataclass(frozen=True)
class Model:
    """The models of a unit that are alike."""

    name: str
    count: int
    stats: Stats
    weapons: tuple[Weapon, ...] = ()
    rules: tuple[Rule, ...] = ()


@dataclass(frozen=True)
class Option:
    """Something that a unit may buy."""

    name: str
    points: float
    group: str = ""  # the unit takes at most one option of a group
    models: int | None = None  # how many get it; None for all that can
    adds: int = 0  # more models, like the `wearer` or else the most numerous
    wearer: str = ""  # the name of the only kind of model that can
    replaces: tuple[str, ...] = ()  # weapons, by name
    weapons: tuple[Weapon, ...] = ()  # that each of those models gains
    rules: tuple[Rule, ...] = ()
    loses: tuple[Rule, ...] = ()
    stats: Stats = field(default_factory=dict)  # those that it sets


@dataclass(frozen=True)
class Spell:
    """It deals `hits`, or gives a `gift`. One that does neither was not understood."""

    name: str
    cost: int
    targets: int = 1
    is_for_friends: bool = False
    within: int = 0
    hits: int = 0
    rules: tuple[Rule, ...] = ()  # of those hits
    gift: str = ""  # the name of a rule that each target has for a while
    is_a_mark: bool = False  # it is those who attack the target that have the gift


@dataclass(frozen=True)
class Unit:
    key: str  # unique in its file; in a book, the same in every version
    name: str
    points: float | None
    models: tuple[Model, ...]
    faction: str = ""
    rules: tuple[Rule, ...] = ()  # that all its models have
    keywords: tuple[str, ...] = ()  # such as Infantry. They are no rules, so none is unplayed
    options: tuple[Option, ...] = ()
    spells: tuple[Spell, ...] = ()  # that it knows, if it is or becomes a caster
    limit: int | None = None  # the most copies in an army
    joins: tuple[str, ...] = ()  # the keys of the units that it may join; in a list, has joined
    left_out: tuple[str, ...] = ()  # whatever of it the reader could not read, each in a few words
    options_left_out: tuple[str, ...] = ()  # likewise, of its options


@dataclass(frozen=True)
class Book:
    """A book or a catalogue, with each unit at its smallest; or a list, with each as fielded."""

    path: Path
    name: str
    game: str  # as the builder names it
    units: tuple[Unit, ...]
    is_list: bool = False
    version: str = ""
    stated_total: float | None = None
    aliases: dict[str, str] = field(default_factory=dict)  # rules that it says are others renamed
    texts: dict[str, str] = field(default_factory=dict)  # of its rules, by name
    notes: tuple[str, ...] = ()  # whole sentences, for the user
