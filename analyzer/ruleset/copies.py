"""A ruleset with some values changed, as files to save. Each is read back before it is given."""

import os
from dataclasses import dataclass, field, replace
from pathlib import Path

from analyzer import saving
from analyzer.errors import InputError
from analyzer.ruleset.exporting import SUFFIXES, exported
from analyzer.ruleset.files import CSV_SUFFIXES, YAML_SUFFIXES
from analyzer.ruleset.folders import COPY_OF, files_of, is_sheet, original_beside, ruleset_files
from analyzer.ruleset.model.editor.changes import check_readings
from analyzer.ruleset.model.editor.edits import edits_between, path_of
from analyzer.ruleset.model.editor.placing import own_tree
from analyzer.ruleset.model.tree import Node
from analyzer.ruleset.model.validation import validated
from analyzer.ruleset.moving import moved
from analyzer.ruleset.reading_back import check_read_back
from analyzer.ruleset.sources import Source, layers_of
from analyzer.ruleset.yaml import editor as yaml_text
from analyzer.ruleset.yaml.reading import read_file


@dataclass(frozen=True)
class Copy:
    files: dict[Path, bytes]
    notes: list[str] = field(default_factory=list)  # for whoever saves it


def edited(source: Source, wanted: Node, out: Path) -> Copy:
    """What to save for a copy at `out` that loads as `wanted`. `out` may be where the ruleset is.

    `out` is one file if its name has an ending, and else a folder. A copy of another kind than
    the ruleset is an export.
    """
    if changed := source.files.changed():
        raise InputError(f"{changed}: it was changed after loading; load it again")
    validated(source.games.shape_of(wanted).schema, wanted)
    check_readings(source.tree, wanted)
    files = files_of(source.path)
    is_folder = os.path.isdir(out) or not out.suffix[1:].isalpha()
    if is_sheet(files[0]):
        copy = _sheet_or_export(source, wanted, out / files[0].name if is_folder else out)
    elif is_folder:
        texts = _edited_yaml(source, wanted, out)
        copy = Copy({out / file.name: source.files.encoded(file, t) for file, t in texts.items()})
    elif own := next((file for file in files if saving.is_same_file(file, out)), None):
        copy = _one_file_of_it(source, wanted, own)
    elif out.suffix.lower() in YAML_SUFFIXES:
        copy = Copy({out: _one_yaml_file(source, wanted, out)})
    else:
        copy = Copy({out: exported(replace(source, tree=wanted), out)})
    if is_folder:
        _check_alone(source, out, copy)
    _check_not_over_an_input(source, copy)
    return copy


def can_be_edited(source: Source) -> bool:
    """Whether its own files are of a kind that is written, and not only read."""
    from analyzer.ruleset.sheets.workbook import is_editable  # openpyxl is slow to load

    file = files_of(source.path)[0]
    if file.suffix.lower() in (*YAML_SUFFIXES, *CSV_SUFFIXES):
        return True
    return is_sheet(file) and is_editable(source.files.again().content(file))


def _check_alone(source: Source, folder: Path, copy: Copy) -> None:
    if saving.is_same_file(folder, source.path):
        return
    for stray in (file for file in ruleset_files(folder) if file not in copy.files):
        raise InputError(f"{stray}: would become a part of the copy; choose another folder")


def _check_not_over_an_input(source: Source, copy: Copy) -> None:
    """Each of its own files may be edited where it is. What it extends, or a map, may not."""
    own = files_of(source.path)
    elsewhere = [out for out in copy.files if not any(saving.is_same_file(out, f) for f in own)]
    saving.check_apart(elsewhere, source.files.read)


def _one_file_of_it(source: Source, wanted: Node, file: Path) -> Copy:
    texts = _edited_yaml(source, wanted, file.parent)
    for other, text in texts.items():
        if other != file and text != source.files.again().exact_text(other):
            raise InputError(
                f"{file}: some of the changes belong in {other.name}; to change each file where "
                f"it needs it, name the folder, {source.path}"
            )
    return Copy({file: source.files.encoded(file, texts[file])})


def _edited_yaml(source: Source, wanted: Node, folder: Path) -> dict[Path, str]:
    """The text of each file, for a copy in `folder`."""
    files, layers = source.files.again(), layers_of(source)
    trees = {file: read_file(file, files) for file in files_of(source.path)}
    parts = _shared_out(trees, layers.own, own_tree(layers.own, layers.base, source.tree, wanted))
    texts = {file: yaml_text.edited(files.exact_text(file), parts[file], file) for file in trees}
    source.files.encodings |= files.encodings  # a shipped file was read long ago
    check_read_back(source, wanted, {file: files.encoded(file, t) for file, t in texts.items()})
    return {
        file: yaml_text.edited(texts[file], moved(part, folder), file)
        for file, part in parts.items()
    }


def _shared_out(trees: dict[Path, Node], old: Node, new: Node) -> dict[Path, Node]:
    """Each file's tree, with its share of the changes that turn their sum, `old`, into `new`."""
    if len(trees) == 1:
        ((file, tree),) = trees.items()
        return {file: tree.holding(_with_changes(tree, old, new))}
    parts = dict(trees)
    for path in (path_of(old, edit) for edit in edits_between(old, new)):
        home, node = _home(trees, path), new.at(path)
        parts[home] = parts[home].with_node(path, node) if node else parts[home].without_node(path)
    return parts


def _with_changes(tree: Node, old: Node, new: Node) -> dict[str, Node]:
    """What has not changed stays as the file spells it, as in `game: Urban`."""
    return {
        key: tree.entries[key] if node is old.child(key) else node
        for key, node in new.entries.items()
    }


def _home(trees: dict[Path, Node], path: tuple[str | int, ...]) -> Path:
    """The file that holds the entry; or else, so that a new one comes last, the last with any."""

    def fitness(file: Path) -> tuple[bool, bool]:
        return trees[file].at(path) is not None, trees[file].child(path[0]) is not None

    holders = [file for file in trees if any(fitness(file))]
    main = max(trees, key=lambda file: len(trees[file].entries))
    return max(reversed(holders), key=fitness, default=main)


def _one_yaml_file(source: Source, wanted: Node, out: Path) -> bytes:
    texts = _edited_yaml(source, wanted, out.parent)
    file, text = next(iter(texts.items()))
    if len(texts) > 1:
        text = yaml_text.joined(list(texts.values()))
    if original := original_beside(source.path, out):
        text = yaml_text.with_entry(text, COPY_OF, original, out)
    return text.encode() if len(texts) > 1 else source.files.encoded(file, text)


def _sheet_or_export(source: Source, wanted: Node, out: Path) -> Copy:
    from analyzer.ruleset.sheets.editor.sheets import edited_sheet  # openpyxl is slow to load

    file = files_of(source.path)[0]
    kind = file.suffix.lower()
    if out.suffix.lower() == kind and can_be_edited(source):
        content, notes = edited_sheet(source, wanted, out)
        return Copy({out: content}, notes)
    if saving.is_same_file(out, file) or (out.suffix.lower() == kind and kind not in SUFFIXES):
        raise InputError(
            f"{out}: this kind of workbook is read, but not written; write to a new .xlsx "
            "file, or save it as a plain .xlsx first to keep its formulas and styles"
        )
    return Copy({out: exported(replace(source, tree=wanted), out)})
