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
from analyzer.ruleset.yaml.outline import Outline, comments_in, is_equal
from analyzer.ruleset.yaml.reading import read_text

_MOST_PASSES = 40


def edited(text: str, wanted: Node, file: Path) -> str:
    """The text, changed as little as it takes to read as `wanted`."""
    tree = read_text(plain_text(text).rstrip("\0"), lambda n: f"{file}, line {n}")
    if is_same(tree, wanted):
        return text
    # Items go first, with their comments, so that those which stay are not written over them.
    for stage in (_without_removed_items(tree, wanted), wanted):
        if not is_same(tree, stage):
            text, tree = _spliced(text, tree.plain(), stage.plain(), file), stage
    return text


def with_entry(text: str, key: str, value: str, file: Path) -> str:
    tree = read_text(plain_text(text).rstrip("\0"), str)
    return edited(text, tree.with_child(key, Node(value, "")), file)


def _without_removed_items(old: Node, new: Node) -> Node:
    if old.entries and new.entries:
        inner = {k: _without_removed_items(n, new.child(k) or n) for k, n in old.entries.items()}
        return old.holding(inner)
    if not (old.items and new.items and old.items[0].entries) or is_same(old, new):
        return old
    now = {k: new.items[n] for n, k in matches(old.items, new.items).items()}
    kept = [_without_removed_items(item, now[k]) for k, item in enumerate(old.items) if k in now]
    return old.holding(kept) if kept else old


def _spliced(text: str, found: Any, wanted: Any, file: Path) -> str:
    # A value under an anchor also changes at its aliases, and the next pass puts those back.
    for _ in range(_MOST_PASSES):
        if is_equal(found, wanted):
            return text
        outline, limit = Outline(text), len(text)
        splices = list(outline.splices(outline.root, found, wanted))
        for start, end, new in sorted(outline.unaliased(splices, found) or splices, reverse=True):
            if end <= limit:  # else it overlaps the last one, and waits for the next pass
                text, limit = text[:start] + new.replace("\n", outline.line_end) + text[end:], start
        found = _values(text, file)
    raise InputError(f"{file}: its aliases are too tangled to edit; write a file of another kind")


def _values(text: str, file: Path | str) -> Any:
    return read_text(plain_text(text).rstrip("\0"), lambda n: f"{file}, edited, line {n}").plain()


def joined(texts: Sequence[str]) -> str:
    """The files of a folder as one. A section that several hold gets the lines of each."""
    texts = [plain_text(text) for text in texts]
    wanted = functools.reduce(joined_trees, (read_text(text, str) for text in texts)).plain()
    with contextlib.suppress(InputError):
        if _values(text := _sections_together(texts), "") == wanted:
            return text
    # The lines do not fit together, as when two files use one anchor's name.
    outlines = [Outline(text) for text in texts]
    comments = [c for o in outlines for c in o.comments(o.root, 0, len(o.text))]
    return "".join(f"{comment}\n" for comment in comments) + document(wanted)


def _sections_together(texts: Sequence[str]) -> str:
    sections: dict[str, str] = {}
    for text in texts:
        lines, entries = text.split("\n"), Outline(text).root.entries
        keys = [span.key.event.start_mark.line for span in entries.values() if span.key]
        starts = [0, *(_comment_start(lines, line) for line in keys[1:]), len(lines)]
        for (key, span), own, start, end in zip(
            entries.items(), keys, starts[:-1], starts[1:], strict=True
        ):
            if key not in sections:
                sections[key] = "\n".join(lines[start:end]) + "\n"
                continue
            repeated = lines[start : own + 1 if span.entries else end]
            sections[key] += "".join(f"{c}\n" for c in comments_in("\n".join(repeated)))
            if span.entries:
                indent = re.search(r"^ +(?=[^\s#])", sections[key], re.MULTILINE)
                body = textwrap.dedent("\n".join(lines[own + 1 : end]))
                sections[key] += textwrap.indent(body, indent[0] if indent else "  ") + "\n"
    return "".join(sections.values()).rstrip("\n") + "\n"


def _comment_start(lines: list[str], line: int) -> int:
    while line and lines[line - 1].startswith("#"):
        line -= 1
    return line
