"""What advice needs of a game: the ways to change a roster, and words for what it is like."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from analyzer.games.dials import Dial
from analyzer.games.space import Space
from analyzer.language import current
from analyzer.ruleset.model.editor.edits import Edit
from analyzer.ruleset.model.glossary import title


class Tuning(ABC):
    price_formula = ""  # how the game's author works out a price, in words

    @abstractmethod
    def dials(self, roster: str) -> list[Dial]:
        """The stats of a roster that advice may turn up or down."""

    @abstractmethod
    def removals(self, roster: str) -> dict[str, list[Edit]]:
        """For each of a roster's abilities, by name, the edits that take it away."""

    def drawbacks(self, roster: str) -> dict[str, list[Edit]]:
        """For each thing that holds its weapons back, the edits that take that away.

        The names fit into "Without …".
        """
        return {}

    def stat(self, key: str, of_weapon: bool) -> tuple[str, object]:
        """What a key of the game's files is called, and its value when it is left out."""
        if key == "hp":
            return "HP", None
        return title(key, current()).replace("_", " "), None

    def space(self) -> Space | None:
        """The profiles that a price formula is fitted on, if the game can describe them."""
        return None

    @abstractmethod
    def advantages(self, roster: str, other: str) -> list[str]:
        """What in the rules favours a roster against another, the most telling first."""

    def out_of_reach(self, roster: str, others: Sequence[str]) -> str:
        """Why most of the others cannot get to a roster in time, or "" if they can."""
        return ""
