"""Where a draft is kept, in the user's data folder, so that it outlives its studio."""

import hashlib
import json
import os
from pathlib import Path
from typing import Any, NamedTuple

import platformdirs

from analyzer import saving
from analyzer.ruleset.model.editor.edits import REMOVED, Edit, Item, edit_at, with_edit
from analyzer.ruleset.model.tree import Node, is_shipped
from analyzer.ruleset.sources import Source

_FORMAT = 2


class StoredDraft(NamedTuple):
    base: dict[str, Any]  # the whole ruleset that the edits were made on
    steps: list[list[Edit]]
    done: int  # the steps after these were undone
    is_base_known: bool  # or else `base` only stands in for it


def drafts_folder() -> Path:
    data = os.environ.get("ANALYZER_DATA") or platformdirs.user_data_dir("analyzer")
    return Path(data) / "drafts"


class DraftRecord:
    def __init__(self, ruleset: Path, folder: Path | None) -> None:
        """A shipped ruleset has a draft for each `folder` that it is edited from."""
        owner = f"{ruleset.resolve()}\n{folder.resolve() if folder else ''}"
        self.path = drafts_folder() / f"{hashlib.sha256(os.fsencode(owner)).hexdigest()[:32]}.json"
        self._ruleset = ruleset
        self._last_seen = b""

    def read_if_changed(self, source: Source) -> StoredDraft | None:
        """The stored draft, or None if there is none or it is as it was last read or written."""
        try:
            text = self.path.read_bytes()
            if text == self._last_seen:
                return None
            record = json.loads(text)
            written_at = self.path.stat().st_mtime
        except (OSError, ValueError):
            return None
        self._last_seen = text
        if "format" not in record:
            return _from_format_1(record, source, written_at)
        steps = [[_edit_from(edit) for edit in step] for step in record["steps"]]
        return StoredDraft(record["base"], steps, record["done"], record["is_base_known"])

    def write(self, stored: StoredDraft) -> None:
        steps = [[_as_json(edit) for edit in step] for step in stored.steps]
        record = {"format": _FORMAT, "file": str(self._ruleset), **stored._asdict(), "steps": steps}
        self._last_seen = json.dumps(record).encode()
        self.path.parent.mkdir(0o700, parents=True, exist_ok=True)
        saving.save({self.path: self._last_seen}, force=True)

    def delete(self) -> None:
        self.path.unlink(missing_ok=True)


def _as_json(edit: Edit) -> dict[str, Any]:
    target = [[k.name, k.namesakes_before] if isinstance(k, Item) else k for k in edit.target]
    if edit.value is REMOVED:
        return {"target": target}
    return {"target": target, "value": edit.value}


def _edit_from(stored: dict[str, Any]) -> Edit:
    target = tuple(Item(*key) if isinstance(key, list) else key for key in stored["target"])
    return Edit(target, stored.get("value", REMOVED))


def _from_format_1(record: dict[str, Any], source: Source, written_at: float) -> StoredDraft:
    """Read a record of format 1, which finds items by their places in lists.

    It has only a checksum of the ruleset that it was made on. That covers the shipped rules too,
    which a release may change, so the files' dates also count.
    """
    checksum = hashlib.sha256(repr(source.tree.plain()).encode()).hexdigest()
    users_files = [path for path in source.files.read if not is_shipped(str(path))]
    is_unchanged = record["version"] == checksum or all(
        path.stat().st_mtime < written_at for path in users_files
    )
    tree = source.tree
    steps = []
    for old_step in (*record["held"], *record["steps"]):
        step: list[Edit] = []
        for path, *value in old_step:
            if _has_place_for(tree, path):
                edit = edit_at(tree, path, value[0] if value else REMOVED)
                step.append(edit)
                tree = with_edit(tree, edit)
        steps.append(step)
    done = len(record["held"]) + record["done"]
    return StoredDraft(source.tree.plain(), steps, done, is_unchanged and not record["held"])


def _has_place_for(tree: Node, path: list[Any]) -> bool:
    """Whether every list item that the path goes through exists."""
    return all(tree.at(path[: n + 1]) for n, key in enumerate(path) if isinstance(key, int))
