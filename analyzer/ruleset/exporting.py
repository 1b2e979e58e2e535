"""A whole ruleset in one file that needs no other: a workbook, a CSV file or YAML."""

import uuid
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from analyzer.errors import InputError, shown
from analyzer.ruleset.dumping import document
from analyzer.ruleset.moving import moved
from analyzer.ruleset.shape import Shape, Spec, shape_of
from analyzer.ruleset.sheets.tabling import as_csv
from analyzer.ruleset.sources import FORMAT, YAML_SUFFIXES, Source, lent, open_source
from analyzer.ruleset.tree import Node
from analyzer.ruleset.typed import plain_spaces
from analyzer.ruleset.validation import validated
from analyzer.saving import write_atomically

SUFFIXES = (".xlsx", ".csv", *YAML_SUFFIXES)


def exported(source: Source, out: Path, lang: str = "en") -> bytes:
    """What `out` should hold. It has been read back, and found to be the same ruleset."""
    shape = shape_of(str(source.tree.get("game")))
    tree = moved(source.tree.without("extends"), out.parent)
    whole, is_based_on = tree.plain(), source.origin is shape.shipped
    own = {"format": FORMAT, "game": shape.game} | ({"based_on": shape.game} if is_based_on else {})
    own |= _difference(whole, lent(shape.game, is_based_on).plain(), shape.root)
    own |= {"game": shape.game, "rosters": own.pop("rosters")}
    if out.suffix.lower() == ".xlsx":
        own |= {key: whole[key] for key in ("name", *shape.catalogues) if key in whole}
    content = rendered(shape, own, whole, out, lang)
    if difference := mismatch(tree, content, out):
        raise InputError(f"{out}: this kind of file cannot hold {difference}; try .xlsx or .yaml")
    return content


def rendered(
    shape: Shape, own: dict[str, Any], whole: dict[str, Any], out: Path, lang: str
) -> bytes:
    if out.suffix.lower() == ".xlsx":
        from analyzer.ruleset.sheets.styling import as_workbook  # openpyxl is slow to load

        return as_workbook(shape, own, whole, lang)
    if out.suffix.lower() == ".csv":
        return as_csv(shape, own, lang)
    if out.suffix.lower() in YAML_SUFFIXES:
        return document(own).encode()
    raise InputError(f"{out}: the file's name must end in .xlsx, .csv or .yaml")


def _difference(values: dict[str, Any], base: dict[str, Any], spec: Spec) -> dict[str, Any]:
    """What must be laid over `base` to give `values`."""
    fields = spec.fields
    changes = {
        key: fields[key].raw.get("default") for key in base if key not in values and key in fields
    }
    for key, value in values.items():
        old: Any = base.get(key)
        if key in base and old == value:
            continue
        merges = isinstance(value, dict) and isinstance(old, dict) and key not in ("name", "text")
        changes[key] = _difference(value, old, fields.get(key, spec.each)) if merges else value
    return changes


def mismatch(tree: Node, content: bytes, out: Path) -> str:
    """The first value of a tree that would be read otherwise from such a file, if there is one."""
    schema = shape_of(str(tree.get("game"))).schema
    draft = out.with_name(f".{uuid.uuid4().hex}{out.suffix}")  # there, for its relative paths
    expected = validated(schema, tree.without("extends"))
    write_atomically(draft, content)
    try:
        found = validated(schema, open_source(draft).tree.without("extends"))
    except InputError as error:
        return f"all of it ({str(error).splitlines()[0].replace(draft.name, out.name)})"
    finally:
        draft.unlink(missing_ok=True)
    return next(_mismatches(expected, found, ""), "")


def _mismatches(a: Any, b: Any, path: str) -> Iterator[str]:
    a, b = map(_comparable, (a, b))
    if isinstance(a, dict) and isinstance(b, dict):
        for key in a | b:
            yield from _mismatches(a.get(key), b.get(key), f"{path}.{key}")
    elif a != b:
        yield f"{path[1:]} = {shown(a)}"


def _comparable(value: Any) -> Any:
    if isinstance(value, str):
        return " ".join(plain_spaces(value).split())
    if isinstance(value, list):
        return dict(enumerate(value))
    if isinstance(value, int | float) and not isinstance(value, bool):
        return float(f"{value:.15g}")  # all that a spreadsheet keeps
    return dict(value) if isinstance(value, BaseModel) else value
