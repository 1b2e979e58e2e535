"""A ruleset with some values changed, as files to save. Each is first read back as a check."""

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
from analyzer.ruleset.reading_back import check_read_back
from analyzer.ruleset.relative_paths import with_paths_from
from analyzer.ruleset.sources import Source, layers_of
from analyzer.ruleset.yaml.editor import edited_text, joined_texts, text_with_entry
from analyzer.ruleset.yaml.reading import read_file


@dataclass(frozen=True)
class Copy:
    files: dict[Path, bytes]  # the content to save at each path
    notes: list[str] = field(default_factory=list)  # to show to whoever saves it


def edited(source: Source, wanted: Node, out: Path) -> Copy:
    """What to save for a copy at `out` that loads as `wanted`. `out` may be where the ruleset is.

    `out` is one file if its name has an ending, and else a folder. A copy of another kind than
    the ruleset is an export.
    """
    if changed := source.files.changed():
        raise InputError(f"{changed}: it was changed after loading; load it again")
    validated(source.games.shape_of(wanted).schema, wanted)
    check_readings(source.tree, wanted)
    is_folder = os.path.isdir(out) or not out.suffix[1:].isalpha()
    if is_folder:
        copy = _copy_to_folder(source, wanted, out)
        _check_no_other_ruleset(source, out, copy)
    else:
        copy = _copy_to_file(source, wanted, out)
    _check_not_over_an_input(source, copy)
    return copy


def can_be_edited(source: Source) -> bool:
    """Whether a ruleset's own files are of a kind that is written, and not only read."""
    # openpyxl is slow to load.
    from analyzer.ruleset.sheets.workbook_reading import is_editable

    file = files_of(source.path)[0]
    if file.suffix.lower() in (*YAML_SUFFIXES, *CSV_SUFFIXES):
        return True
    return is_sheet(file) and is_editable(source.files.for_rereading().content(file))


def _copy_to_folder(source: Source, wanted: Node, folder: Path) -> Copy:
    first = files_of(source.path)[0]
    if is_sheet(first):
        return _copy_of_sheet(source, wanted, folder / first.name)
    contents = {}
    for file, text in _edited_yaml(source, wanted, folder).items():
        contents[folder / file.name] = source.files.encoded(file, text)
    return Copy(contents)


def _copy_to_file(source: Source, wanted: Node, out: Path) -> Copy:
    own_files = files_of(source.path)
    if is_sheet(own_files[0]):
        return _copy_of_sheet(source, wanted, out)
    for file in own_files:
        if saving.is_same_file(file, out):
            return _yaml_in_place(source, wanted, file)
    if out.suffix.lower() in YAML_SUFFIXES:
        return Copy({out: _as_one_yaml_file(source, wanted, out)})
    return _export(source, wanted, out)


def _export(source: Source, wanted: Node, out: Path) -> Copy:
    return Copy({out: exported(replace(source, tree=wanted), out)})


def _check_no_other_ruleset(source: Source, folder: Path, copy: Copy) -> None:
    """Refuses a folder that holds a file which would be read together with the copy."""
    if saving.is_same_file(folder, source.path):
        return
    for file in ruleset_files(folder):
        if file not in copy.files:
            raise InputError(f"{file}: would become a part of the copy; choose another folder")


def _check_not_over_an_input(source: Source, copy: Copy) -> None:
    """Refuses to overwrite what a ruleset extends, or a map. Its own files may be overwritten."""
    own_files = files_of(source.path)
    elsewhere = []
    for out in copy.files:
        if not any(saving.is_same_file(out, file) for file in own_files):
            elsewhere.append(out)
    saving.check_apart(elsewhere, source.files.read)


def _yaml_in_place(source: Source, wanted: Node, file: Path) -> Copy:
    """One of the ruleset's own files, edited. No change may belong in another of them."""
    texts = _edited_yaml(source, wanted, file.parent)
    for other, text in texts.items():
        if other != file and text != source.files.for_rereading().exact_text(other):
            raise InputError(
                f"{file}: some of the changes belong in {other.name}; to change each file where "
                f"it needs it, name the folder, {source.path}"
            )
    return Copy({file: source.files.encoded(file, texts[file])})


def _edited_yaml(source: Source, wanted: Node, folder: Path) -> dict[Path, str]:
    """The new text of each of the ruleset's files, for a copy in `folder`."""
    files = source.files.for_rereading()
    layers = layers_of(source)
    old_trees = {file: read_file(file, files) for file in files_of(source.path)}
    new_own = own_tree(layers.own, layers.base, source.tree, wanted)
    new_trees = _edited_trees(old_trees, layers.own, new_own)
    texts = {
        file: edited_text(files.exact_text(file), tree, file) for file, tree in new_trees.items()
    }
    # A shipped ruleset comes from a cache, so the source has no encodings for its files.
    source.files.encodings |= files.encodings
    contents = {file: files.encoded(file, text) for file, text in texts.items()}
    check_read_back(source, wanted, contents)
    # Relative paths change only now, since the texts were read back in the original's folder.
    return {
        file: edited_text(texts[file], with_paths_from(folder, tree), file)
        for file, tree in new_trees.items()
    }


def _edited_trees(trees: dict[Path, Node], old: Node, new: Node) -> dict[Path, Node]:
    """Each file's tree, with its share of the changes that turn their sum, `old`, into `new`."""
    if len(trees) == 1:
        ((file, tree),) = trees.items()
        entries = dict(new.entries)
        for key, node in new.entries.items():
            if node is old.child(key):  # it stays as the file spells it, as in `game: Urban`
                entries[key] = tree.entries[key]
        return {file: tree.holding(entries)}
    new_trees = dict(trees)
    for edit in edits_between(old, new):
        path = path_of(old, edit)
        file = _file_for(trees, path)
        new_node = new.at(path)
        if new_node is None:
            new_trees[file] = new_trees[file].without_node(path)
        else:
            new_trees[file] = new_trees[file].with_node(path, new_node)
    return new_trees


def _file_for(trees: dict[Path, Node], path: tuple[str | int, ...]) -> Path:
    """The file in which to write an entry.

    That is the file that holds it; or the last that holds its section, so that a new entry comes
    last; or the file with the most top-level keys.
    """
    for wanted_path in (path, path[:1]):
        for file in reversed(trees):
            if trees[file].at(wanted_path) is not None:
                return file
    return max(trees, key=lambda file: len(trees[file].entries))


def _as_one_yaml_file(source: Source, wanted: Node, out: Path) -> bytes:
    """A single file keeps its encoding. The files of a folder are joined, in UTF-8."""
    texts = _edited_yaml(source, wanted, out.parent)
    if len(texts) > 1:
        text = joined_texts(list(texts.values()))
        return _marked_as_copy(source, text, out).encode()
    ((file, text),) = texts.items()
    return source.files.encoded(file, _marked_as_copy(source, text, out))


def _marked_as_copy(source: Source, text: str, out: Path) -> str:
    """The text, with `copy_of` if `out` would otherwise be read as a part of its folder."""
    if original := original_beside(source.path, out):
        return text_with_entry(text, COPY_OF, original, out)
    return text


def _copy_of_sheet(source: Source, wanted: Node, out: Path) -> Copy:
    """The spreadsheet edited, if `out` is of its kind and that can be written; or an export."""
    from analyzer.ruleset.sheets.editor.sheets import edited_sheet  # openpyxl is slow to load

    file = files_of(source.path)[0]
    suffix = file.suffix.lower()
    is_same_kind = out.suffix.lower() == suffix
    if is_same_kind and can_be_edited(source):
        content, notes = edited_sheet(source, wanted, out)
        return Copy({out: content}, notes)
    if saving.is_same_file(out, file) or (is_same_kind and suffix not in SUFFIXES):
        raise InputError(
            f"{out}: this kind of workbook is read, but not written; write to a new .xlsx "
            "file, or save it as a plain .xlsx first to keep its formulas and styles"
        )
    return _export(source, wanted, out)
