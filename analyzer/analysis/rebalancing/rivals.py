"""The sets of rosters that a rebalance keeps apart, since they are too strong together."""

import itertools
from dataclasses import dataclass, replace

from analyzer.analysis.rosters import drawn_rosters
from analyzer.games.game import Game
from analyzer.ruleset.model.editor.edits import Edit, edit_at

# Each is a rule for players to remember, so there are few.
_ROSTERS_A_SET = 7  # a game gets one set for so many rosters
_LARGEST = 4


@dataclass(frozen=True)
class Rivals:
    game: Game
    sets: tuple[tuple[str, ...], ...] = ()

    @property
    def _most_sets(self) -> int:
        return max(len(drawn_rosters(self.game)) // _ROSTERS_A_SET, 1)

    @property
    def is_full(self) -> bool:
        sizes = [len(rosters) for rosters in self.sets]
        return len(sizes) == self._most_sets and min(sizes) == _LARGEST

    def with_pair(self, one: str, other: str) -> "Rivals | None":
        """The sets with these two kept apart as well, or None if there is no room for that.

        A set that has one of them grows only once no new set may be made, as it bars other pairs.
        """
        if len(self.sets) < self._most_sets:
            return replace(self, sets=(*self.sets, (one, other)))
        for inside, outside in ((one, other), (other, one)):
            for rosters in sorted(self.sets, key=len):
                if inside in rosters and outside not in rosters and len(rosters) < _LARGEST:
                    rest = (some for some in self.sets if some != rosters)
                    return replace(self, sets=(*rest, (*rosters, outside)))
        return None

    def changes(self) -> list[Edit]:
        ids = (f"rivals-{n}" for n in itertools.count(1))
        free = (id for id in ids if id not in self.game.ruleset.one_of)
        return [
            edit_at(self.game.tree, ["one_of", id], list(rosters))
            for rosters, id in zip(self.sets, free, strict=False)
        ]
