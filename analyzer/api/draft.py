"""A ruleset with edits that are not saved yet."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from analyzer import saving
from analyzer.api.draft_record import DraftRecord, Stored
from analyzer.api.entry import checked_run
from analyzer.api.snapshot import Snapshot
from analyzer.errors import InputError
from analyzer.games.registry import GAMES, game_of
from analyzer.language import _
from analyzer.ruleset.copies import Copy, can_be_edited, edited
from analyzer.ruleset.exporting import exported
from analyzer.ruleset.files import Files
from analyzer.ruleset.folders import files_of
from analyzer.ruleset.model.editor.changes import in_file, parse_changes
from analyzer.ruleset.model.editor.edits import Edit, edits_between, grafted, with_edits
from analyzer.ruleset.model.editor.merging import Conflict, merged
from analyzer.ruleset.model.tree import Node, is_same
from analyzer.ruleset.sources import Source, layers_of, open_source, shipped

Step = list[Edit]  # one thing that can be undone


class Draft:
    def __init__(self, path: Path, within: Path, encoding: str | None = None) -> None:
        """No file of the user's outside the folder `within` is read or written."""
        self.path, self._within, self._encoding = path, within, encoding
        self.is_shipped = path in shipped().values()
        self._record = DraftRecord(path, within if self.is_shipped else None)
        self._start_from(self._read())
        self.catch_up()

    def _read(self) -> Source:
        return open_source(self.path, Files(self._encoding, within=self._within), GAMES)

    def _start_from(self, source: Source) -> None:
        self.source, self.inherited = source, layers_of(source).base
        self._place = f"{files_of(self.path)[0]}, line 0"
        self.needs_new_file = self.is_shipped or not can_be_edited(source)
        self._steps: list[Step] = []
        self._trees = [source.tree]  # before each step that is not undone, and after the last
        self._is_base_known = True  # the first of those, on which the edits were made
        self.conflicts: list[Conflict] = []  # that the last merge met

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

    def is_outdated(self) -> bool:
        """Whether the file is no longer the one that the edits were made on."""
        if self._trees[0] is not self.source.tree or not self._is_base_known:
            return True
        try:
            return self.source.files.changed() is not None
        except InputError:  # as while a spreadsheet is saving it
            return False

    def snapshot(self, seed: int, threads: int | None, lang: str, saved: bool = False) -> Snapshot:
        """Load the draft, or the file as it is `saved`. Raises `InputError` for its mistakes."""
        tree = self._trees[0] if saved else self.tree
        return Snapshot(game_of(self.source.holding(tree)), checked_run(seed, threads), lang)

    def apply(self, step: Step) -> None:
        """Refused if it could not be saved. A mistake is taken, to be shown and mended."""
        tree = self._after(self.tree, step)
        try:
            if not self.is_outdated() and (self.is_shipped or not self.needs_new_file):
                edited(self.source, tree, self.path)
        except InputError:
            if self._is_sound(tree):
                raise
        self._steps[len(self._trees) - 1 :] = [step]
        self._trees.append(tree)
        self.conflicts = []
        self._keep()

    def _is_sound(self, tree: Node) -> bool:
        try:
            game_of(self.source.holding(tree))
        except InputError:
            return False
        return True

    def step_for(self, changes: Sequence[str]) -> Step:
        """From changes as `--set` takes them."""
        edits = parse_changes(self.source.holding(self.tree), changes)
        return [in_file(self.tree, edit, str(self.tree.get("default_scenario"))) for edit in edits]

    def undo(self) -> None:
        if self.can_undo:
            self._trees.pop()
            self._keep()

    def redo(self) -> None:
        if self.can_redo:
            self._trees.append(self._after(self.tree, self._steps[len(self._trees) - 1]))
            self._keep()

    def save(self) -> list[str]:
        """In place. Returns notes on what else will change."""
        if self.is_outdated():
            raise InputError(_("The file was changed elsewhere. First say what to do about that."))
        copy = edited(self.source, self.tree, self.path)
        saving.save({p: new for p, new in copy.files.items() if new != p.read_bytes()}, force=True)
        self.drop_edits()
        return copy.notes

    def save_as(self, out: Path) -> list[str]:
        """To a new file. The draft of this one is then dropped."""
        self.source.files.check_within(out)
        if self.is_outdated():  # so the text that the edits belong in is gone
            copy = Copy({out: exported(replace(self.source, tree=self.tree), out)})
        else:
            copy = edited(self.source, self.tree, out)
        saving.save(copy.files, force=False)
        self._record.delete()
        return copy.notes

    def drop_edits(self) -> None:
        """And read the file again."""
        self._start_from(self._read())
        self._keep()

    def merge(self, takes_mine: Mapping[str, bool]) -> None:
        """Read the file again, and make the edits on it.

        If that meets `conflicts` for whose ids there is no choice, nothing else changes.
        """
        source = self._read()
        tree, self.conflicts = merged(
            self._trees[0], self.tree, source.tree, takes_mine, asks_always=not self._is_base_known
        )
        if self.conflicts:
            return
        self._start_from(source)
        if step := edits_between(source.tree, tree):
            self._steps.append(step)
            self._trees.append(self._after(self.tree, step))
        self._keep()

    def catch_up(self) -> bool:
        """Take up the draft that an earlier studio left, or another is making. Says if it did."""
        stored = self._record.news(self.source)
        if stored is None:
            return False
        base = grafted(self.source.tree, stored.base, self._place)
        if stored.done == 0 and not is_same(base, self.source.tree):
            return False
        self._steps, self._trees, self._is_base_known = stored.steps, [base], stored.is_base_known
        for step in stored.steps[: stored.done]:
            self._trees.append(self._after(self.tree, step))
        return True

    def _after(self, tree: Node, step: Step) -> Node:
        return with_edits(tree, (replace(edit, place=self._place) for edit in step))

    def _keep(self) -> None:
        if self._steps:
            base, done = self._trees[0].plain(), len(self._trees) - 1
            self._record.write(Stored(base, self._steps, done, self._is_base_known))
        else:
            self._record.delete()
