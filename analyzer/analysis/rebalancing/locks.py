"""The values that a rebalance must leave alone."""

import contextlib
from collections.abc import Sequence

from analyzer.errors import InputError, shown, unknown
from analyzer.games.game import Game
from analyzer.ruleset.model.editor.changes import with_readings
from analyzer.ruleset.model.editor.edits import Edit, path_of
from analyzer.ruleset.model.overrides import is_handed_down
from analyzer.ruleset.model.tree import Path


class Locks:
    def __init__(self, game: Game, paths: Sequence[str]) -> None:
        """A path is as for `--set`, with no value. It protects all that lies under it."""
        self._game, self._played = game, with_readings(game.source.tree)
        self._paths = [self._known(path) for path in paths]

    def forbid(self, changes: Sequence[Edit]) -> bool:
        """A value that a reading sets is locked too, since a file could not change it."""
        tree = self._game.source.tree
        return any(
            any(_overlap(path, locked) for locked in self._paths)
            or (tree.at(path[:-1]) != self._played.at(path[:-1]) and self._is_read(path))
            for path in (path_of(self._game.tree, change) for change in changes)
        )

    def _is_read(self, path: Path) -> bool:
        return self._game.source.tree.at(path) != self._played.at(path)

    def _in_full(self, change: str) -> Path:
        return path_of(self._game.tree, self._game.edits([change])[0].on(self._game.scenario))

    def _known(self, written: str) -> Path:
        if "=" in written:
            raise InputError(f"--lock {shown(written)}: give a path alone, such as knights.hp")
        try:
            path = self._in_full(f"{written}=0")
        except InputError as error:
            cause = str(error).partition(": ")[2]
            raise InputError(f"--lock {shown(written)}: {cause}") from None
        with contextlib.suppress(InputError):  # it may end in the name of a model or a weapon
            if self._game.source.tree.at(record := self._in_full(f"{written}.name=0")[:-1]):
                return record
        spec = self._game.source.shape.root
        for key in path[:-1]:
            spec = spec.fields.get(str(key)) or spec.each
        if not self._game.source.tree.at(path) and path[-1] not in spec.fields:
            cause = unknown("key", str(path[-1]), spec.fields)
            raise InputError(f"--lock {shown(written)}: {cause}")
        return path


def _overlap(one: Path, other: Path) -> bool:
    """One lies under the other; or one is a roster's stat, and the other is its model's."""
    if all(a == b for a, b in zip(one, other, strict=False)):
        return True
    shorter, longer = sorted((one, other), key=len)
    is_models = len(longer) == 5 and longer[2] == "models" and longer[4] == shorter[-1]
    return is_handed_down(shorter) and is_models and longer[1] == shorter[1]
