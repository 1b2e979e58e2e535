"""A whole ruleset in one file that needs no other: a workbook, a CSV file or YAML."""

from pathlib import Path
from typing import Any

from analyzer.errors import InputError
from analyzer.ruleset.files import YAML_SUFFIXES, Files
from analyzer.ruleset.folders import COPY_OF, original_beside
from analyzer.ruleset.model.editor.comparing import differences
from analyzer.ruleset.model.editor.placing import own_tree
from analyzer.ruleset.model.shape import Shape
from analyzer.ruleset.model.tree import Node
from analyzer.ruleset.moving import moved
from analyzer.ruleset.sheets.tabling import as_csv
from analyzer.ruleset.sources import FORMAT, Source, game_defaults, open_source
from analyzer.ruleset.yaml.dumping import document

SUFFIXES = (".xlsx", ".csv", *YAML_SUFFIXES)


def exported(source: Source, out: Path, lang: str = "en") -> bytes:
    """What `out` should hold. It has been read back, and found to be the same ruleset."""
    shape = source.shape
    tree = moved(source.tree.without("extends"), out.parent)
    whole, is_based_on = tree.plain(), source.origin is shape.shipped
    own = {"format": FORMAT, "game": shape.game} | ({"based_on": shape.game} if is_based_on else {})
    if original := original_beside(source.path, out):
        own[COPY_OF] = original
    defaults = game_defaults(shape.game, is_based_on)
    base = source.games.inherited(defaults, tree)
    if unit := defaults.child("length_unit"):  # another must be stated, for lengths to follow it
        base = base.with_child("length_unit", unit)
    changes = own_tree(Node({}, ""), base, base, tree.holding(tree.entries | _opening(base)))
    own |= {key: changes.get(key) for key in (*whole, *base.entries) if key in changes.entries}
    own["rosters"] = own.pop("rosters")
    if out.suffix.lower() == ".xlsx":
        own |= {key: whole[key] for key in ("name", *shape.catalogues) if key in whole}
    content = rendered(shape, own, whole, out, lang)
    if difference := _mismatch(source, tree, content, out):
        raise InputError(f"{out}: this kind of file cannot hold {difference}; try .xlsx or .yaml")
    return content


def _opening(base: Node) -> dict[str, Node]:
    return {key: base.entries[key] for key in ("format", "game")}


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


def _mismatch(source: Source, tree: Node, content: bytes, out: Path) -> str:
    """The first value of a tree that would be read otherwise from such a file, if there is one."""
    try:
        found = open_source(out, Files(unsaved={out: content}).quietly(), source.games)
        return str(next(iter(differences(tree, found.tree, source.shape)), ""))
    except InputError as error:
        return f"all of it ({str(error).splitlines()[0]})"
