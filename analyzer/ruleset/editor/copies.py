"""A ruleset with some values changed, as files to save. Each is read back before it is given."""

import functools
import os
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from analyzer import saving
from analyzer.errors import InputError
from analyzer.ruleset.comparing import first_difference
from analyzer.ruleset.editor import yaml_text
from analyzer.ruleset.editor.placing import own_edits
from analyzer.ruleset.exporting import SUFFIXES, exported
from analyzer.ruleset.files import CSV_SUFFIXES, YAML_SUFFIXES
from analyzer.ruleset.moving import moves
from analyzer.ruleset.overrides import Edit, with_edit, with_readings
from analyzer.ruleset.reading import read_file
from analyzer.ruleset.sources import (
    Source,
    files_of,
    inherited,
    is_sheet,
    open_source,
    read_own,
    ruleset_files,
)
from analyzer.ruleset.tree import Node
from analyzer.ruleset.validation import validated


def write_edited(source: Source, edits: Sequence[Edit], out: Path, force: bool) -> None:
    saving.save(edited(source, edits, out, force), force)


def edited(source: Source, edits: Sequence[Edit], out: Path, force: bool) -> dict[Path, bytes]:
    """What to save for a copy at `out`, which may be where the ruleset is.

    `out` is one file if its name has an ending, and else a folder. A copy of another kind than
    the ruleset is an export.
    """
    _check_unchanged(source)
    wanted = functools.reduce(with_edit, edits, source.tree)
    validated(source.shape.schema, wanted)
    _check_readings(wanted, edits)
    files = files_of(source.path)
    kind = files[0].suffix.lower()
    is_folder = os.path.isdir(out) or not out.suffix[1:].isalpha()
    if is_folder and kind in YAML_SUFFIXES:
        texts = _edited_yaml(source, edits, wanted, out)
        copies = {out / file.name: source.files.encoded(file, text) for file, text in texts.items()}
    elif kind in YAML_SUFFIXES and out.suffix.lower() in YAML_SUFFIXES:
        texts = _edited_yaml(source, edits, wanted, out.parent)
        copies = {out: _one_yaml_file(source, texts)}
    else:
        name = files[0].name if is_sheet(files[0]) else f"{files[0].stem}.yaml"
        file = out / name if is_folder else out
        copies = {file: _sheet_or_export(source, edits, wanted, file)}
    if is_folder:
        _check_alone(out, copies)
    elif not force:
        check_not_inside(source, out)
    return copies


def check_not_inside(source: Source, out: Path) -> None:
    """A ruleset that is a folder would take one more file for a part of itself."""
    is_inside = source.path.is_dir() and out.parent.resolve() == source.path.resolve()
    if is_inside and not os.path.exists(out):
        raise InputError(
            f"{out}: it would become a part of the ruleset {source.path}; choose another folder"
        )


def _check_alone(folder: Path, copies: dict[Path, bytes]) -> None:
    for stray in (f for kind in ruleset_files(folder) for f in kind if f not in copies):
        raise InputError(f"{stray}: would become a part of the copy; choose another folder")


def _check_unchanged(source: Source) -> None:
    changed = source.files.changed()
    if changed or open_source(source.path, source.files.again(), source.games).tree != source.tree:
        raise InputError(f"{changed or source.path}: it was changed after loading; load it again")


def _check_readings(wanted: Node, edits: Sequence[Edit]) -> None:
    """`--set` has the last word over a reading, but a value in the file does not."""
    played = with_readings(wanted)
    for edit in edits:
        if edit.path[0] == "readings":
            continue
        written, used = wanted.at(edit.path), played.at(edit.path)
        if written and used and written.plain() != used.plain():
            raise InputError(
                f"{edit.value.place}: it cannot be written, since a reading sets that value too "
                f"({used.place})"
            )


def _edited_yaml(
    source: Source, edits: Sequence[Edit], wanted: Node, folder: Path
) -> dict[Path, str]:
    """The text of each file, for a copy in `folder`."""
    files = source.files.again()
    trees = {file: read_file(file, files) for file in files_of(source.path)}
    changes = own_edits(read_own(source.path, files), wanted, edits, inherited(source))
    texts = {}
    for file in trees:
        own = [edit for edit in changes if _home(trees, edit) == file]
        texts[file] = yaml_text.edited(files.exact_text(file), own, file)
    source.files.encodings |= files.encodings  # a shipped file was read long ago
    _read_back(source, wanted, {file: files.encoded(file, text) for file, text in texts.items()})
    for file, tree in trees.items():
        paths = [Edit(keys, Node(text, "")) for keys, text in moves(tree, folder)]
        texts[file] = yaml_text.edited(texts[file], paths, file)
    return texts


def _home(trees: dict[Path, Node], edit: Edit) -> Path:
    """The file that holds the entry, or else the one with the most of its section."""

    def fitness(file: Path) -> tuple[bool, int]:
        section = trees[file].child(edit.path[0])
        return trees[file].at(edit.path[:2]) is not None, len(section.entries) if section else -1

    return max(trees, key=fitness)


def _one_yaml_file(source: Source, texts: dict[Path, str]) -> bytes:
    if len(texts) > 1:
        return yaml_text.joined(list(texts.values())).encode()
    ((file, text),) = texts.items()
    return source.files.encoded(file, text)


def _sheet_or_export(source: Source, edits: Sequence[Edit], wanted: Node, out: Path) -> bytes:
    from analyzer.ruleset.editor.sheets import edited_sheet  # openpyxl is slow to load
    from analyzer.ruleset.sheets.workbook import is_editable

    file, files = files_of(source.path)[0], source.files.again()
    kind = file.suffix.lower()
    if is_sheet(file) and out.suffix.lower() == kind:
        if kind in CSV_SUFFIXES or is_editable(files.content(file)):
            content = edited_sheet(file, files, source.shape, source.tree, edits, inherited(source))
            _read_back(source, wanted, {file: content})
            return _moved_sheet(source, file, content, wanted, out)
        if kind not in SUFFIXES or out.resolve() == file.resolve():
            raise InputError(
                f"{out}: this kind of workbook is read, but not written; write to a new .xlsx "
                "file, or save it as a plain .xlsx first to keep its formulas and styles"
            )
    return exported(replace(source, tree=wanted), out)


def _moved_sheet(source: Source, file: Path, content: bytes, wanted: Node, out: Path) -> bytes:
    from analyzer.ruleset.editor.sheets import edited_sheet
    from analyzer.ruleset.sheets.reading import open_sheets

    files = source.files.again({file: content})
    settings = open_sheets(file, files).settings
    paths = [Edit(keys, Node(text, "")) for keys, text in moves(settings, out.parent)]
    if not paths:
        return content
    return edited_sheet(file, files, source.shape, wanted, paths, inherited(source))


def _read_back(source: Source, wanted: Node, unsaved: dict[Path, bytes]) -> None:
    files = source.files.again(unsaved)
    try:
        found = open_source(source.path, files, source.games)
        difference = first_difference(wanted, found.tree, source.shape)
        cause = difference and f"it would not hold {difference}"
    except InputError as error:
        cause = str(error).splitlines()[0]
    if cause:
        raise InputError(
            f"{source.path}: the change cannot be made in this layout ({cause}); "
            "make it by hand, or write a file of another kind"
        )
