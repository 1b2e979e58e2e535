"""A ruleset with edits that are not saved yet."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from analyzer import saving
from analyzer.api.draft_record import DraftRecord, StoredDraft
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
        self.path = path
        self._within = within
        self._encoding = encoding
        self.is_shipped = path in shipped().values()
        self._record = DraftRecord(path, within if self.is_shipped else None)
        self._start_from(self._read())
        self.catch_up()

    def _read(self) -> Source:
        return open_source(self.path, Files(self._encoding, within=self._within), GAMES)

    def _start_from(self, source: Source) -> None:
        self.source = source
        self.inherited = layers_of(source).base
        self._place = f"{files_of(self.path)[0]}, line 0"
        self.needs_new_file = self.is_shipped or not can_be_edited(source)
        self._steps: list[Step] = []
        self._trees = [source.tree]  # before each step that is not undone, and after the last
        self._is_base_known = True  # whether the first tree is the one the edits were made on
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
        """The steps that have been made and not undone."""
        return self._steps[: len(self._trees) - 1]

    def is_outdated(self) -> bool:
        """Whether the file is no longer the one that the edits were made on."""
        if self._trees[0] is not self.source.tree or not self._is_base_known:
            return True
        try:
            return self.source.files.changed() is not None
        except InputError:  # as while a spreadsheet is saving it
            return False

    def snapshot(
        self,
        seed: int,
        threads: int | None,
        lang: str,
        saved: bool = False,
        is_learned: bool = False,
    ) -> Snapshot:
        """Load the draft, or the file as it is `saved`. Raises `InputError` for its mistakes."""
        tree = self._trees[0] if saved else self.tree
        game = game_of(self.source.holding(tree))
        return Snapshot(game, checked_run(seed, threads), lang, is_learned)

    def apply(self, step: Step) -> None:
        """Make a step, unless it could not be saved. One with a mistake is taken, to be mended."""
        tree = self._after(self.tree, step)
        try:
            if not self.is_outdated() and (self.is_shipped or not self.needs_new_file):
                edited(self.source, tree, self.path)
        except InputError:
            if self._loads(tree):
                raise
        self._steps[len(self._trees) - 1 :] = [step]
        self._trees.append(tree)
        self.conflicts = []
        self._store()

    def _loads(self, tree: Node) -> bool:
        try:
            game_of(self.source.holding(tree))
        except InputError:
            return False
        return True

    def step_for(self, changes: Sequence[str]) -> Step:
        """The step that makes these changes, which are written as `--set` takes them."""
        edits = parse_changes(self.source.holding(self.tree), changes)
        return [in_file(self.tree, edit, str(self.tree.get("default_scenario"))) for edit in edits]

    def undo(self) -> None:
        if self.can_undo:
            self._trees.pop()
            self._store()

    def redo(self) -> None:
        if self.can_redo:
            self._trees.append(self._after(self.tree, self._steps[len(self._trees) - 1]))
            self._store()

    def save(self) -> list[str]:
        """Write the edits to the ruleset's own files. Returns notes on what else will change."""
        if self.is_outdated():
            raise InputError(_("The file was changed elsewhere. First say what to do about that."))
        copy = edited(self.source, self.tree, self.path)
        changed = {path: new for path, new in copy.files.items() if new != path.read_bytes()}
        saving.save(changed, force=True)
        self.drop_edits()
        return copy.notes

    def save_as(self, out: Path) -> list[str]:
        """Write the edited ruleset to a new file, and drop the stored draft. Returns notes."""
        self.source.files.check_within(out)
        if self.is_outdated():  # so the text that the edits belong in is gone
            copy = Copy({out: exported(replace(self.source, tree=self.tree), out)})
        else:
            copy = edited(self.source, self.tree, out)
        saving.save(copy.files, force=False)
        self._record.delete()
        return copy.notes

    def drop_edits(self) -> None:
        """Forget all the edits, and read the file again."""
        self._start_from(self._read())
        self._store()

    def merge(self, takes_mine: Mapping[str, bool]) -> None:
        """Read the file again, and make the edits on it.

        `takes_mine` says, by a conflict's id, whether the draft's side wins. Conflicts that it
        does not settle are put in `conflicts`, and then nothing else changes.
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
        self._store()

    def catch_up(self) -> bool:
        """Take up the draft that an earlier studio left, or another is making. Says if it did."""
        stored = self._record.read_if_changed(self.source)
        if stored is None:
            return False
        base = grafted(self.source.tree, stored.base, self._place)
        if stored.done == 0 and not is_same(base, self.source.tree):
            return False
        self._steps = stored.steps
        self._trees = [base]
        self._is_base_known = stored.is_base_known
        for step in stored.steps[: stored.done]:
            self._trees.append(self._after(self.tree, step))
        return True

    def _after(self, tree: Node, step: Step) -> Node:
        return with_edits(tree, (replace(edit, place=self._place) for edit in step))

    def _store(self) -> None:
        """Write the draft to its record, so that it outlives the studio."""
        if self._steps:
            base = self._trees[0].plain()
            done = len(self._trees) - 1
            self._record.write(StoredDraft(base, self._steps, done, self._is_base_known))
        else:
            self._record.delete()
