"""What battles need of a game: which armies are legal, and a way to fight them."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from analyzer.games.usables import Usable
from analyzer.skirmish.learning.layout import Features
from analyzer.skirmish.matchups import Armies, Matchups, Results, Styles
from analyzer.skirmish.replay import Replay


class Battles(ABC):
    """This is all that a cluster's worker is sent, so it must pickle."""

    styles: Styles  # the game's tactics, by name
    abilities: Mapping[str, str]  # id: name, of the abilities whose uses are counted
    army_rule = ""  # what `legal` asks beyond one faction, as a sentence

    @abstractmethod
    def legal(self, armies: Armies) -> NDArray[np.bool_]:
        """Which armies may be drawn, by any rule beyond the budget and `most_copies`."""

    @abstractmethod
    def room(self, roster: str) -> int:
        """The most models that fit on the table, in an army that holds this roster."""

    @abstractmethod
    def play(self, matchups: Matchups) -> Results:
        """Fight the battles on the calling thread. Several threads may call it at once."""

    @abstractmethod
    def replay(self, matchups: Matchups) -> Replay:
        """The first battle of the first matchup, blow by blow."""

    @abstractmethod
    def usables(self) -> dict[str, list[Usable]]:
        """The actions, weapons and abilities of each roster that is not made of others."""

    @abstractmethod
    def signature(self, roster: str) -> object:
        """All the data that decides how a roster fights here, and as little else as can be.

        Battles are recalled, and a what-if finds whom it touches, by comparing signatures.
        """

    def features(self) -> Features:
        """What `learned` sees. Only a game that has it among its `styles` is asked."""
        raise NotImplementedError

    def __getstate__(self) -> dict[str, Any]:
        """Leave out the cached `engine`, which holds records for this process's threads."""
        return {name: value for name, value in vars(self).items() if name != "engine"}
