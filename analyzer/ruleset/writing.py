"""A copy of a ruleset with other prices."""

import contextlib
import math
import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from ruamel.yaml.error import YAMLError

from analyzer.errors import InputError, shown, unknown
from analyzer.ruleset.dumping import document
from analyzer.ruleset.patching import joined, patched
from analyzer.ruleset.reading import file_text, read_text
from analyzer.ruleset.sources import YAML_SUFFIXES, files_of, locate, open_source, read_own, shipped
from analyzer.saving import refuse_to_overwrite, write_together


def write_repriced(
    ruleset: str | Path, prices: Mapping[str, float], out: Path, force: bool = False
) -> None:
    """Copy a ruleset to `out` with these rosters' `points`, keeping its comments and layout.

    `out` is one file if its name ends in .yaml, and else a folder.
    """
    if not force:
        refuse_to_overwrite(out)
    path, rosters = locate(ruleset), open_source(ruleset).tree.get("rosters") or {}
    for roster, points in prices.items():
        if roster not in rosters:
            raise InputError(unknown("roster", roster, rosters))
        if not (math.isfinite(points) and points > 0):
            raise InputError(f"{roster}: a price must be more than 0, not {shown(points)}")
    changes: dict[str, Any] = {
        "rosters": {name: {"points": float(points)} for name, points in prices.items()}
    }
    is_file = out.suffix.lower() in YAML_SUFFIXES
    own = read_own(path).plain()
    if own.get("extends") is not None:
        changes["extends"] = reference(str(own["extends"]), path, out.parent if is_file else out)
    texts = {file.name: file_text(file) for file in files_of(path)}
    if is_file:
        copies = {out: _edited(list(texts.values()), own, changes)}
    else:
        copies = {out / name: text for name, text in _each_edited(texts, changes).items()}
        for stray in sorted(set(files_of(out) if out.is_dir() else ()) - copies.keys()):
            raise InputError(f"{stray}: would become a part of the copy; choose another folder")
    write_together({file: text.encode() for file, text in copies.items()}, force)


def reference(extends: str, written_in: Path, folder: Path) -> str:
    """How a file in `folder` names what `extends` names from the ruleset `written_in`."""
    if extends in shipped() or os.path.isabs(extends):
        return extends
    target = ((written_in if written_in.is_dir() else written_in.parent) / extends).resolve()
    try:
        relative = Path(os.path.relpath(target, folder.resolve())).as_posix()
    except ValueError:  # on another drive
        return str(target)
    return f"./{relative}" if relative in shipped() else relative


def _each_edited(texts: dict[str, str], changes: dict[str, Any]) -> dict[str, str]:
    """Each price goes to the file that holds its roster, or else to the one with the most."""
    trees = {name: _plain(text) for name, text in texts.items()}
    held = {name: tree.get("rosters") or {} for name, tree in trees.items()}
    main = max(held, key=lambda name: (len(held[name]), "rosters" in trees[name]))
    homes = {roster: name for name, rosters in held.items() for roster in rosters}
    edited = {}
    for name, tree in trees.items():
        own = {key: value for key, value in changes.items() if key in tree}
        own["rosters"] = {r: c for r, c in changes["rosters"].items() if homes.get(r, main) == name}
        edited[name] = _edited([texts[name]], tree, own)
    return edited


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
