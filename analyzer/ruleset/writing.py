"""A copy of a ruleset with other prices."""

import contextlib
import math
from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from ruamel.yaml.error import YAMLError

from analyzer.errors import InputError, shown, unknown
from analyzer.ruleset.dumping import document
from analyzer.ruleset.exporting import SUFFIXES, exported, mismatch
from analyzer.ruleset.moving import moved, moves
from analyzer.ruleset.overrides import overlay
from analyzer.ruleset.patching import joined, patched
from analyzer.ruleset.reading import file_text, read_file, read_text
from analyzer.ruleset.shape import shape_of, source_named
from analyzer.ruleset.sources import (
    YAML_SUFFIXES,
    Source,
    files_of,
    is_sheet,
    locate,
    read_own,
    ruleset_files,
)
from analyzer.ruleset.tree import Node
from analyzer.ruleset.validation import validated
from analyzer.saving import refuse_to_overwrite, write_together


def write_repriced(
    ruleset: str | Path, prices: Mapping[str, float], out: Path, force: bool = False
) -> None:
    """Copy a ruleset to `out` with these rosters' `points`, keeping its comments and layout.

    `out` is one file if its name ends in .yaml, .xlsx or .csv, and else a folder. A copy of another
    kind than the ruleset is an export.
    """
    if not force:
        refuse_to_overwrite(out)
    source = source_named(ruleset)
    validated(shape_of(str(source.tree.get("game"))).schema, source.tree)
    rosters = source.tree.get("rosters")
    for roster, points in prices.items():
        if roster not in rosters:
            raise InputError(unknown("roster", roster, rosters))
        if not (math.isfinite(points) and points > 0):
            raise InputError(f"{roster}: a price must be more than 0, not {shown(points)}")
    changes = {"rosters": {name: {"points": float(points)} for name, points in prices.items()}}
    files = files_of(locate(ruleset))
    if files[0].suffix.lower() in YAML_SUFFIXES and not is_sheet(out):
        copies = _yaml_copies(files, changes, out)
    else:
        out = out if out.suffix.lower() in (*SUFFIXES, files[0].suffix) else out / files[0].name
        copies = {out: _other_copy(source, files[0], changes, out)}
    write_together(copies, force)


def _yaml_copies(files: list[Path], changes: dict[str, Any], out: Path) -> dict[Path, bytes]:
    if out.suffix.lower() in YAML_SUFFIXES:
        own = moved(read_own(files[0].parent if len(files) > 1 else files[0]), out.parent)
        return {out: _edited([*map(file_text, files)], own.plain(), changes).encode()}
    copies = {out / file.name: text.encode() for file, text in _each_edited(files, changes, out)}
    for stray in (f for kind in ruleset_files(out) for f in kind if f not in copies):
        raise InputError(f"{stray}: would become a part of the copy; choose another folder")
    return copies


def _other_copy(source: Source, file: Path, changes: dict[str, Any], out: Path) -> bytes:
    """A spreadsheet with its cells changed; or an export, where that would not give the same."""
    from analyzer.ruleset.sheets.reading import open_sheets
    from analyzer.ruleset.sheets.repricing import repriced_sheets

    tree = overlay(source.tree, _as_tree(changes, str(out)))
    if is_sheet(file) and out.suffix.lower() == file.suffix.lower():
        sheets = open_sheets(file)
        if out.resolve() == file.resolve() and any(grid.has_formulas for grid in sheets.grids):
            raise InputError(f"{out}: its formulas would become plain values; choose another name")
        prices = {name: roster["points"] for name, roster in changes["rosters"].items()}
        paths = dict(moves(sheets.settings, out.parent))
        shape = shape_of(str(tree.get("game")))
        content = repriced_sheets(file, shape, tree.entries["rosters"], prices, paths)
        if not mismatch(moved(tree, out.parent), content, out):
            return content
    return exported(replace(source, tree=tree), out)


def _as_tree(value: Any, place: str) -> Node:
    if isinstance(value, dict):
        return Node({key: _as_tree(item, place) for key, item in value.items()}, place)
    return Node(value, place)


def _each_edited(
    files: list[Path], changes: dict[str, Any], out: Path
) -> Iterator[tuple[Path, str]]:
    """Each price goes to the file that holds its roster, or else to the one with the most."""
    trees = {file: moved(read_file(file), out).plain() for file in files}
    held = {file: tree.get("rosters") or {} for file, tree in trees.items()}
    main = max(held, key=lambda file: (len(held[file]), "rosters" in trees[file]))
    homes = {roster: file for file, rosters in held.items() for roster in rosters}
    for file, tree in trees.items():
        own = {r: change for r, change in changes["rosters"].items() if homes.get(r, main) == file}
        yield file, _edited([file_text(file)], tree, {"rosters": own})


def _edited(texts: list[str], tree: dict[str, Any], changes: dict[str, Any]) -> str:
    """The text is patched, and read back. If it is too tangled for that, it is written anew."""
    wanted = _merged(tree, changes)
    with contextlib.suppress(InputError, YAMLError, AttributeError):
        text = texts[0] if len(texts) == 1 else joined(texts)
        for _ in range(4):  # a price that is shared by an alias moves others, which are put back
            found = _plain(text)
            if found == wanted:
                return text
            text = patched(text, _difference(wanted, found))
    return document(wanted)


def _plain(text: str) -> dict[str, Any]:
    tree: dict[str, Any] = read_text(text, str).plain()
    return tree


def _merged(tree: Any, changes: Any) -> Any:
    if not (isinstance(tree, dict) and isinstance(changes, dict)):
        return changes
    return tree | {k: _merged(tree.get(k), change) for k, change in changes.items() if change != {}}


def _difference(wanted: dict[str, Any], found: dict[str, Any]) -> dict[str, Any]:
    missing: dict[str, Any] = {}
    for key, value in wanted.items():
        if isinstance(value, dict) and isinstance(found.get(key), dict):
            if inner := _difference(value, found[key]):
                missing[key] = inner
        elif key not in found or found[key] != value:
            missing[key] = value
    return missing
