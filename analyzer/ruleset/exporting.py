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
from analyzer.ruleset.relative_paths import with_paths_from
from analyzer.ruleset.sheets.writing import as_csv
from analyzer.ruleset.sources import FORMAT, Source, game_defaults, open_source
from analyzer.ruleset.yaml.dumping import document

SUFFIXES = (".xlsx", ".csv", *YAML_SUFFIXES)


def exported(source: Source, out: Path, lang: str = "en") -> bytes:
    """The content for the file `out`. It has been read back, and found to be the same ruleset."""
    shape = source.shape
    tree = with_paths_from(out.parent, source.tree.without("extends"))
    whole = tree.plain()
    is_based_on = source.origin is shape.shipped
    own: dict[str, Any] = {"format": FORMAT, "game": shape.game}
    if is_based_on:
        own["based_on"] = shape.game
    if original := original_beside(source.path, out):
        own[COPY_OF] = original
    own |= _changes_from_defaults(source, tree, is_based_on)
    own["rosters"] = own.pop("rosters")  # so that they come after the settings
    if out.suffix.lower() == ".xlsx":  # a workbook has room to show these in full
        own |= {key: whole[key] for key in ("name", *shape.catalogues) if key in whole}
    content = rendered(shape, own, whole, out, lang)
    if difference := first_difference(source, tree, {out: content}, out):
        raise InputError(f"{out}: this kind of file cannot hold {difference}; try .xlsx or .yaml")
    return content


def _changes_from_defaults(source: Source, tree: Node, is_based_on: bool) -> dict[str, Any]:
    """What a file must say to load as `tree`, when it inherits only its game's defaults."""
    defaults = game_defaults(source.shape.game, is_based_on)
    base = source.games.inherited(defaults, tree)
    # A unit other than the default must be stated, for inherited lengths to follow it.
    if unit := defaults.child("length_unit"):
        base = base.with_child("length_unit", unit)
    wanted = tree
    for key in ("format", "game"):  # the caller writes these
        wanted = wanted.with_child(key, base.entries[key])
    changes = own_tree(own=Node({}, ""), base=base, old=base, new=wanted)
    return {key: changes.get(key) for key in tree.entries | base.entries if key in changes.entries}


def rendered(
    shape: Shape, own: dict[str, Any], whole: dict[str, Any], out: Path, lang: str
) -> bytes:
    """`own` as a file of the kind that `out` names. `whole` is `own` with all that it inherits."""
    suffix = out.suffix.lower()
    if suffix == ".xlsx":
        from analyzer.ruleset.sheets.workbook_writing import as_workbook  # openpyxl is slow to load

        return as_workbook(shape, own, whole, lang)
    if suffix == ".csv":
        return as_csv(shape, own, lang)
    if suffix in YAML_SUFFIXES:
        return document(own).encode()
    raise InputError(f"{out}: the file's name must end in .xlsx, .csv or .yaml")


def first_difference(source: Source, tree: Node, unsaved: dict[Path, bytes], out: Path) -> str:
    """The first value of a tree that the file `out` does not read back as, or an empty string."""
    try:
        read_back = open_source(out, Files(unsaved=unsaved).quietly(), source.games)
        lost = differences(tree, read_back.tree, source.shape)
    except InputError as error:
        return f"all of it ({str(error).splitlines()[0]})"
    return str(lost[0]) if lost else ""
