"""Edits to the text of a YAML file that leave the rest of it, comments too, as it was."""

import contextlib
import functools
import re
import textwrap
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from analyzer.errors import InputError
from analyzer.ruleset.dumping import document
from analyzer.ruleset.editor.yaml_outline import Outline, comments_in, is_same
from analyzer.ruleset.files import plain_text
from analyzer.ruleset.overrides import REMOVED, Edit
from analyzer.ruleset.reading import read_text
from analyzer.ruleset.sources import joined_trees

_MOST_PASSES = 40


def edited(text: str, edits: Sequence[Edit], file: Path) -> str:
    if not edits:
        return text
    found = _values(text, file)
    tree = read_text(plain_text(text), str)
    for edit in edits:
        is_removal = edit.value is REMOVED
        tree = tree.without_node(edit.path) if is_removal else tree.with_node(edit.path, edit.value)
    wanted = tree.plain()
    # A value under an anchor also changes at its aliases, and the next pass puts those back.
    for _ in range(_MOST_PASSES):
        if is_same(found, wanted):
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
