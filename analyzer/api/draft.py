"""A ruleset with edits that are not saved yet. They are kept in the user's data folder."""

import functools
import hashlib
import json
import os
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import platformdirs

from analyzer import saving
from analyzer.analysis.settings import Run
from analyzer.api.study import Study
from analyzer.errors import InputError
from analyzer.games.registry import GAMES, game_class
from analyzer.ruleset.editor.copies import edited
from analyzer.ruleset.exporting import exported
from analyzer.ruleset.files import Files
from analyzer.ruleset.names import with_ids
from analyzer.ruleset.overrides import REMOVED, Edit, edits_of, with_edit
from analyzer.ruleset.sources import Source, files_of, inherited, open_source, shipped
from analyzer.ruleset.tree import Node, node_of

# One thing that can be undone: for each of its edits a path and a value, or a path to remove.
Step = list[list[Any]]


def drafts_folder() -> Path:
    data = os.environ.get("ANALYZER_DATA") or platformdirs.user_data_dir("analyzer")
    return Path(data) / "drafts"


class Draft:
    def __init__(self, path: Path, within: Path, encoding: str | None = None) -> None:
        """No file of the user's outside the folder `within` is read or written."""
        self.path, self._within, self._encoding = path, within, encoding
        self.is_shipped = path in shipped().values()
        owner = f"{path.resolve()}\n{within.resolve() if self.is_shipped else ''}"
        self._record = (
            drafts_folder() / f"{hashlib.sha256(os.fsencode(owner)).hexdigest()[:32]}.json"
        )
        self._recorded = b""
        self._read()
        self.catch_up()

    def _read(self) -> None:
        self.source: Source = open_source(
            self.path, Files(self._encoding, within=self._within), GAMES
        )
        self.base = inherited(self.source)
        self._version = hashlib.sha256(repr(self.source.tree.plain()).encode()).hexdigest()
        self._steps: list[Step] = []
        self._trees = [self.source.tree]  # before each step that is not undone, and after the last
        self.held: list[Step] = []  # of an earlier draft, whose file has changed since

    @property
    def tree(self) -> Node:
        return self._trees[-1]

    @property
    def can_undo(self) -> bool:
        return len(self._trees) > 1

    @property
    def can_redo(self) -> bool:
        return len(self._steps) >= len(self._trees)

    @property
    def done(self) -> list[Step]:
        return self._steps[: len(self._trees) - 1]

    def is_changed_on_disk(self) -> bool:
        try:
            return self.source.files.changed() is not None
        except InputError:  # as while a spreadsheet is saving it
            return False

    def study(self, run: Run, lang: str, saved: bool = False) -> Study:
        """Of the draft, or of the file. Raises `InputError` for the mistakes in it."""
        source, tree = self.source, self.source.tree if saved else self.tree
        origin = tree if source.origin is source.tree else source.origin
        game = game_class(str(tree.get("game")))(
            replace(source, tree=tree, origin=origin), None, ()
        )
        return Study(game, run, lang, ())

    def apply(self, step: Step) -> None:
        tree = self._after(step)
        self._steps[len(self._trees) - 1 :] = [step]
        self._trees.append(tree)
        self._keep()

    def step_for(self, changes: Sequence[str]) -> Step:
        """From `PATH=VALUE` changes."""
        sections = self.source.shape.root.fields
        edits = edits_of(self.tree, changes, str(self.tree.get("default_scenario")), sections)
        return [[list(edit.path), edit.value.plain()] for edit in edits]

    def undo(self) -> None:
        if self.can_undo:
            self._trees.pop()
            self._keep()

    def redo(self) -> None:
        if self.can_redo:
            self._trees.append(self._after(self._steps[len(self._trees) - 1]))
            self._keep()

    def save(self) -> None:
        """In place. Refused if the file was changed by anything else."""
        files = edited(self.source, self._edits(), self.path, force=True)
        saving.save({p: new for p, new in files.items() if new != p.read_bytes()}, force=True)
        self.reload(keep_edits=False)

    def save_as(self, out: Path) -> None:
        """To a new file. The draft of this one is then dropped."""
        self.source.files.check_within(out)
        if self.is_changed_on_disk():  # so the text that the edits belong in is gone
            files = {out: exported(replace(self.source, tree=self.tree), out)}
        else:
            files = edited(self.source, self._edits(), out, force=False)
        saving.save(files, force=False)
        self._record.unlink(missing_ok=True)

    def reload(self, keep_edits: bool) -> None:
        """Read the file again. Edits that are kept are made on it, where their places remain."""
        steps = [*self.held, *self.done] if keep_edits else []
        self._read()
        for step in steps:
            if all(self._has_place_for(path) for path, *_value in step):
                self._steps.append(step)
                self._trees.append(self._after(step))
        self._keep()

    def _has_place_for(self, path: list[Any]) -> bool:
        """Its roster is still there, and so is each item of a list on the way."""
        ends = [n + 1 for n, key in enumerate(path) if isinstance(key, int)]
        ends += [2] if path[0] == "rosters" and len(path) > 2 else []
        return all(self.tree.at(path[:end]) for end in ends)

    def _edits(self) -> list[Edit]:
        steps = zip(self._trees, self.done, strict=False)
        return [edit for tree, step in steps for edit in self._edits_of(step, tree)]

    def _after(self, step: Step) -> Node:
        return functools.reduce(with_edit, self._edits_of(step, self.tree), self.tree)

    def _edits_of(self, step: Step, tree: Node) -> list[Edit]:
        """A name that was typed for an ability or a faction becomes its id, as in a file."""
        place, edits = f"{files_of(self.path)[0]}, line 0", []
        for path, *value in step:
            node = node_of(value[0], place) if value else REMOVED
            if value and len(path) > 2 and path[0] == "rosters":
                roster = tree.with_node(path, node).at(path[:2]) or node
                alone = with_ids(tree.with_child("rosters", Node({path[1]: roster}, place)))
                node = alone.at(path) or node
            edits.append(Edit(tuple(path), node))
        return edits

    def catch_up(self) -> bool:
        """Take up the draft that an earlier studio left, or another is making. Says if it did."""
        try:
            text = self._record.read_bytes()
            if text == self._recorded:
                return False
            record = json.loads(text)
        except (OSError, ValueError):
            return False
        self._recorded, self._steps, self._trees = text, [], self._trees[:1]
        done = record["steps"][: record["done"]]
        if record["version"] != self._version:
            self.held = [*record["held"], *done]
            return True
        self.held, self._steps = record["held"], record["steps"]
        for step in done:
            self._trees.append(self._after(step))
        return True

    def _keep(self) -> None:
        if not (self._steps or self.held):
            self._record.unlink(missing_ok=True)
            return
        record = {"file": str(self.path), "version": self._version, "held": self.held}
        record_of_steps = {"steps": self._steps, "done": len(self._trees) - 1}
        self._recorded = json.dumps({**record, **record_of_steps}).encode()
        self._record.parent.mkdir(0o700, parents=True, exist_ok=True)
        saving.save({self._record: self._recorded}, force=True)
