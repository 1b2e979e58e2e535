"""Files that are no ruleset at all. Each gets one message: what it seems to be, and what to do."""

import os
import re
from pathlib import Path
from typing import NamedTuple

from analyzer.errors import InputError
from analyzer.ruleset.files import SHEET_SUFFIXES, YAML_SUFFIXES, Files


class _Kind(NamedTuple):
    description: str
    is_imported: bool = False


_BY_SUFFIX = {
    (".ros", ".rosz"): _Kind("a roster from BattleScribe or New Recruit", True),
    (".cat", ".catz", ".gst", ".gstz", ".bsr"): _Kind("a BattleScribe catalogue", True),
    (".pdf", ".doc", ".docx", ".odt", ".rtf", ".htm", ".html"): _Kind("a document"),
    (".png", ".jpg", ".jpeg"): _Kind("a picture"),
}
_BY_CONTENT = {
    rb"battleScribeVersion|battlescribe\.net|\"costLimits\"": _Kind(
        "a file from BattleScribe or New Recruit", True
    ),
    rb"\"(gameSystem|armyId|upgradePackages)\"\s*:": _Kind("a file from Army Forge", True),
    rb"\bQ\d\+ D\d\+ \| \d+ ?pts": _Kind("a list from Army Forge", True),
    rb"\A\W{0,4}<[?!a-zA-Z]": _Kind("an XML or HTML file"),
}
_FORMAT_KEY = re.compile(rb"\bformat['\"]?\s*:\s*['\"]?\d")  # which every ruleset has


def check_not_foreign(path: Path, files: Files) -> None:
    """Refuses a file whose ending or content shows that it is not a ruleset."""
    suffix = path.suffix.lower()
    if os.path.isdir(path) or suffix in (*SHEET_SUFFIXES, *YAML_SUFFIXES):
        return
    if suffix in (".xlsb", ".numbers"):
        raise InputError(f"{path}: this kind of spreadsheet is not read; save it as .xlsx")
    if suffix in (".zip", ".rar", ".7z"):
        raise InputError(f"{path}: this is an archive; unpack it, and name the ruleset inside")
    for suffixes, kind in _BY_SUFFIX.items():
        if suffix in suffixes:
            raise _refusal(path, kind)
    content = files.content(path)
    if _FORMAT_KEY.search(content):
        return
    for pattern, kind in _BY_CONTENT.items():
        if re.search(pattern, content):
            raise _refusal(path, kind)
    if suffix == ".json":
        raise _refusal(path, _Kind("another program's data"))


def _refusal(path: Path, kind: _Kind) -> InputError:
    if kind.is_imported:
        return InputError(
            f"{path}: this seems to be {kind.description}; make a ruleset of it first, with "
            f'analyzer import "{path}" --out mine.yaml'
        )
    return InputError(
        f"{path}: this seems to be {kind.description}, which is not read; start from the nearest "
        "system, as with 'analyzer new mine --from hit-wound-save --workbook', and put its units "
        "in that workbook"
    )
