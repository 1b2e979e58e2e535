"""A rules file to fill in, for a game that no starter system resembles."""

import contextlib
import re
from collections.abc import Sequence

from analyzer import limits
from analyzer.errors import InputError
from analyzer.games.custom.data import schema
from analyzer.games.custom.data.names import RESERVED, as_name
from analyzer.games.custom.data.values import read_value
from analyzer.games.custom.data.vocabulary import BUILT_IN
from analyzer.importing.systems import Written, titles_in
from analyzer.importing.units import Book
from analyzer.language import _
from analyzer.ruleset.sources import FORMAT
from analyzer.ruleset.yaml.dumping import block

# The titles that plainly stand for the stats which every game has.
_USUAL = {
    "model": {"move": "m|mv|mov|move|movement|speed", "hp": "w|hp|wounds|health|hit_points"},
    "weapon": {"range": "rng|range"},
}
_KEYS = {*schema.Roster.model_fields, *schema.Model.model_fields, *schema.Weapon.model_fields}


def blank_rules(books: Sequence[Book]) -> str:
    stats = {kind: _stats(kind, titles) for kind, titles in titles_in(books).items()}
    has_squads = any(sum(m.count for m in u.models) > 1 for book in books for u in book.units)
    lines = [
        "# " + _("The rules of your game. Fill them in: an import never changes this file."),
        *block({"format": FORMAT, "game": "custom", "name": books[0].game or books[0].name}),
        "",
        "# "
        + _(
            "A stat is only printed until a formula reads it, as attacker.X, target.X or weapon.X."
        ),
        *block({"stats": {kind: of_kind for kind, of_kind in stats.items() if of_kind}}),
        "",
        "# " + _("One model's attack with one weapon. Until it is written, nobody is ever hurt."),
        "attack:",
        "  steps:",
        "    # roll: d6",
        "    # damage: roll >= 4",
        "    damage: 0",
        "",
        *block({"turn": {"units": has_squads}}),
        "",
        "# " + _("An ability that has a rule's name is used for that rule at the next import."),
        "# abilities:",
        "#   steady-aim: {name: Steady Aim, effects: [{when: attacking, add: {roll: 1}}]}",
    ]
    return "\n".join(lines) + "\n"


def _stats(kind: str, titles: dict[str, list[str]]) -> Written:
    stats: Written = {}
    for title, values in list(titles.items())[: limits.STATS - len(_USUAL[kind])]:
        name = as_name(title)[:30]
        usual = [stat for stat, words in _USUAL[kind].items() if re.fullmatch(words, name)]
        if usual and usual[0] not in stats:
            stats[usual[0]] = {"titles": [title]}
            if usual[0] != "move":  # which is inherited with its default
                stats[usual[0]]["default"] = int(usual[0] == "hp")
        elif any(map(_is_a_value, values)):
            is_taken = name in (*_KEYS, *RESERVED, *BUILT_IN, *_USUAL[kind], *stats)
            if is_taken or not re.match(r"[^\W\d]", name) or re.match(r"[dдкw](\d|f$)", name):
                name = f"its_{name}"
            stats[name] = {"titles": [title], "modelled": False}
    return stats


def _is_a_value(text: str) -> bool:
    with contextlib.suppress(InputError):
        read_value(text, "", schema.Stat(), "inches")
        return True
    return False
