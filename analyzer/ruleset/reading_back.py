"""No edited file is saved unless it reads back as what was wanted."""

from collections.abc import Mapping
from pathlib import Path

from analyzer.errors import InputError
from analyzer.ruleset.model.editor.comparing import Difference, differences
from analyzer.ruleset.model.tree import Node
from analyzer.ruleset.sources import Source, open_source


def differences_read_back(
    source: Source, wanted: Node, unsaved: Mapping[Path, bytes]
) -> list[Difference]:
    """The values of `wanted` that would not load, if `unsaved` replaced the ruleset's files."""
    try:
        read_back = open_source(source.path, source.files.for_rereading(unsaved), source.games)
        return differences(wanted, read_back.tree, source.games.shape_of(wanted))
    except InputError as error:
        return [Difference((), str(error).splitlines()[0])]


def check_read_back(source: Source, wanted: Node, unsaved: Mapping[Path, bytes]) -> None:
    if lost := differences_read_back(source, wanted, unsaved):
        raise layout_error(source, lost[0])


def layout_error(source: Source, difference: Difference) -> InputError:
    """The error for an edit that a ruleset's files cannot hold as they are laid out."""
    cause = f"it would not hold {difference}" if difference.path else str(difference)
    return InputError(
        f"{source.path}: the change cannot be made in this layout ({cause}); "
        "make it by hand, or write a file of another kind"
    )
