"""No edited file is saved unless it reads back as what was wanted."""

from collections.abc import Mapping
from pathlib import Path

from analyzer.errors import InputError
from analyzer.ruleset.model.editor.comparing import Difference, differences
from analyzer.ruleset.model.tree import Node
from analyzer.ruleset.sources import Source, open_source


def misread(source: Source, wanted: Node, unsaved: Mapping[Path, bytes]) -> list[Difference]:
    """What would be read otherwise, if these stood in place of the ruleset's files."""
    try:
        found = open_source(source.path, source.files.again(unsaved), source.games)
        return differences(wanted, found.tree, source.games.shape_of(wanted))
    except InputError as error:
        return [Difference((), str(error).splitlines()[0])]


def check_read_back(source: Source, wanted: Node, unsaved: Mapping[Path, bytes]) -> None:
    if faults := misread(source, wanted, unsaved):
        raise layout_fault(source, faults[0])


def layout_fault(source: Source, difference: Difference) -> InputError:
    cause = f"it would not hold {difference}" if difference.path else str(difference)
    return InputError(
        f"{source.path}: the change cannot be made in this layout ({cause}); "
        "make it by hand, or write a file of another kind"
    )
