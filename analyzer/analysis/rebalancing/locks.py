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
        self._game = game
        self._played = with_readings(game.source.tree)
        self._paths = [self._checked_path(path) for path in paths]

    def forbid(self, changes: Sequence[Edit]) -> bool:
        """Whether any of these changes touches a locked value."""
        return any(self._is_locked(path_of(self._game.tree, change)) for change in changes)

    def _is_locked(self, path: Path) -> bool:
        if any(_overlap(path, locked) for locked in self._paths):
            return True
        # A value that a reading sets is locked too, since a file could not change it.
        return self._is_changed_by_readings(path[:-1]) and self._is_changed_by_readings(path)

    def _is_changed_by_readings(self, path: Path) -> bool:
        return self._game.source.tree.at(path) != self._played.at(path)

    def _full_path(self, change: str) -> Path:
        return path_of(self._game.tree, self._game.edits([change])[0].on(self._game.scenario))

    def _checked_path(self, written: str) -> Path:
        """The full path that a `--lock` names. It is an error if the ruleset has no such place."""
        if "=" in written:
            raise InputError(f"--lock {shown(written)}: give a path alone, such as knights.hp")
        try:
            path = self._full_path(f"{written}=0")
        except InputError as error:
            cause = str(error).partition(": ")[2]
            raise InputError(f"--lock {shown(written)}: {cause}") from None
        with contextlib.suppress(InputError):  # it may end in the name of a model or a weapon
            record = self._full_path(f"{written}.name=0")[:-1]
            if self._game.source.tree.at(record):
                return record
        spec = self._game.source.shape.root
        for key in path[:-1]:
            spec = spec.fields.get(str(key)) or spec.each
        if not self._game.source.tree.at(path) and path[-1] not in spec.fields:
            cause = unknown("key", str(path[-1]), spec.fields)
            raise InputError(f"--lock {shown(written)}: {cause}")
        return path


def _overlap(one: Path, other: Path) -> bool:
    """Whether one path lies under the other, or they are a stat of a roster and of its model."""
    if all(a == b for a, b in zip(one, other, strict=False)):
        return True
    shorter, longer = sorted((one, other), key=len)
    is_models = len(longer) == 5 and longer[2] == "models" and longer[4] == shorter[-1]
    return is_handed_down(shorter) and is_models and longer[1] == shorter[1]
