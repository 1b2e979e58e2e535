"""Edits to the text of a YAML file that leave the rest of it, comments too, as it was."""

import contextlib
import functools
import re
import textwrap
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from analyzer.errors import InputError
from analyzer.ruleset.files import plain_text
from analyzer.ruleset.model.editor.matching import matches
from analyzer.ruleset.model.tree import Node, is_same
from analyzer.ruleset.sources import joined_trees
from analyzer.ruleset.yaml.dumping import document
from analyzer.ruleset.yaml.outline import Outline, comments_in
from analyzer.ruleset.yaml.reading import read_text
from analyzer.ruleset.yaml.splicing import Splice, Splicer, is_equal

_MOST_PASSES = 40


def edited_text(text: str, wanted: Node, file: Path) -> str:
    """The text, changed as little as it takes to read as `wanted`. `file` is for messages."""
    tree = _read(text, str(file))
    if is_same(tree, wanted):
        return text
    # Items go first, with their comments, so that those which stay are not written over them.
    for stage in (_without_removed_items(tree, wanted), wanted):
        if not is_same(tree, stage):
            text = _spliced(text, tree.plain(), stage.plain(), file)
            tree = stage
    return text


def text_with_entry(text: str, key: str, value: str, file: Path) -> str:
    """The text with one top-level key set."""
    tree = _read(text, str(file))
    return edited_text(text, tree.with_child(key, Node(value, "")), file)


def _read(text: str, name: str) -> Node:
    return read_text(plain_text(text).rstrip("\0"), lambda line: f"{name}, line {line}")


def _without_removed_items(old: Node, new: Node) -> Node:
    """`old`, without the records that its lists have lost in `new`, and otherwise unchanged."""
    if old.entries and new.entries:
        entries = {
            key: _without_removed_items(node, new.entries.get(key, node))
            for key, node in old.entries.items()
        }
        return old.holding(entries)
    are_lists_of_records = bool(old.items and new.items and old.items[0].entries)
    if not are_lists_of_records or is_same(old, new):
        return old
    new_indices = {j: i for i, j in matches(old.items, new.items).items()}
    kept = []
    for j, item in enumerate(old.items):
        if j in new_indices:
            kept.append(_without_removed_items(item, new.items[new_indices[j]]))
    return old.holding(kept) if kept else old


def _spliced(text: str, current: Any, wanted: Any, file: Path) -> str:
    """The text, which reads as the plain value `current`, changed to read as `wanted`."""
    # A value under an anchor also changes at its aliases, and the next pass puts those back.
    for _ in range(_MOST_PASSES):
        if is_equal(current, wanted):
            return text
        outline = Outline(text)
        splices = Splicer(outline).next_pass(current, wanted)
        text = _apply(text, splices, outline.line_end)
        current = _read(text, f"{file}, edited").plain()
    raise InputError(f"{file}: its aliases are too tangled to edit; write a file of another kind")


def _apply(text: str, splices: Sequence[Splice], line_end: str) -> str:
    """Makes the splices from the end backwards. One that overlaps another waits for a new pass."""
    untouched_up_to = len(text)
    for start, end, new_text in sorted(splices, reverse=True):
        if end <= untouched_up_to:
            text = text[:start] + new_text.replace("\n", line_end) + text[end:]
            untouched_up_to = start
    return text


def joined_texts(texts: Sequence[str]) -> str:
    """The files of a folder as one. A section that several hold gets the lines of each."""
    texts = [plain_text(text) for text in texts]
    wanted = functools.reduce(joined_trees, (read_text(text, str) for text in texts)).plain()
    with contextlib.suppress(InputError):
        joined = _with_sections_joined(texts)
        if _read(joined, "").plain() == wanted:
            return joined
    # The lines do not fit together, as when two files use one anchor's name. So the values are
    # written afresh, below all the comments.
    comments = []
    for text in texts:
        outline = Outline(text)
        comments += outline.comments(outline.root, 0, len(text))
    return _as_lines(comments) + document(wanted)


def _with_sections_joined(texts: Sequence[str]) -> str:
    sections: dict[str, str] = {}  # the text of each, by its key
    for text in texts:
        lines = text.split("\n")
        spans = Outline(text).root.entries
        key_lines = [span.start_mark.line for span in spans.values()]
        # A section starts with the comments just above its key, and ends where the next starts.
        bounds = [0, *(_first_comment_above(lines, line) for line in key_lines[1:]), len(lines)]
        for i, (key, span) in enumerate(spans.items()):
            start, end = bounds[i], bounds[i + 1]
            if key not in sections:
                sections[key] = "\n".join(lines[start:end]) + "\n"
            elif span.entries:
                body_start = key_lines[i] + 1
                sections[key] += _only_comments(lines[start:body_start])
                sections[key] += _indented_like(sections[key], lines[body_start:end])
            else:  # a repeated value, such as `format: 1`
                sections[key] += _only_comments(lines[start:end])
    return "".join(sections.values()).rstrip("\n") + "\n"


def _first_comment_above(lines: list[str], index: int) -> int:
    """The start of the run of comment lines just above a line; or that line, if there are none."""
    while index > 0 and lines[index - 1].startswith("#"):
        index -= 1
    return index


def _only_comments(lines: list[str]) -> str:
    return _as_lines(comments_in("\n".join(lines)))


def _indented_like(section: str, lines: list[str]) -> str:
    """The lines as text, indented as the entries of a section are."""
    first_indent = re.search(r"^ +(?=[^\s#])", section, re.MULTILINE)
    indent = first_indent[0] if first_indent else "  "
    return textwrap.indent(textwrap.dedent("\n".join(lines)), indent) + "\n"


def _as_lines(lines: list[str]) -> str:
    return "".join(f"{line}\n" for line in lines)
