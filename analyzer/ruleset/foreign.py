"""Files that are no ruleset at all. Each gets one message: what it seems to be, and what to do."""

import os
import re
from pathlib import Path

from analyzer.errors import InputError
from analyzer.ruleset.files import SHEET_SUFFIXES, YAML_SUFFIXES, Files

_TYPE_IT_IN = (
    "start from the nearest system, as with 'analyzer new mine --from {system} --workbook', "
    "and put its units in that workbook"
)
_BATTLESCRIBE = "hit-wound-save"
_BY_SUFFIX = {
    (".ros", ".rosz"): "a roster from BattleScribe or New Recruit",
    (".cat", ".catz", ".gst", ".gstz", ".bsr"): "a BattleScribe catalogue",
    (".pdf", ".doc", ".docx", ".odt", ".rtf", ".htm", ".html"): "a document",
    (".png", ".jpg", ".jpeg"): "a picture",
}
_BY_CONTENT = (
    (
        rb"battleScribeVersion|battlescribe\.net|\"costLimits\"",
        "a file from BattleScribe or New Recruit",
        _BATTLESCRIBE,
    ),
    (rb"\"(gameSystem|armyId|upgradePackages)\"\s*:", "a file from Army Forge", "quality-defence"),
    (rb"\bQ\d\+ D\d\+ \| \d+ ?pts", "a list from Army Forge", "quality-defence"),
    (rb"\A\W{0,4}<[?!a-zA-Z]", "an XML or HTML file", _BATTLESCRIBE),
)
_RULESET_KEY = re.compile(rb"\bformat['\"]?\s*:\s*['\"]?\d")


def check_not_foreign(path: Path, files: Files) -> None:
    suffix = path.suffix.lower()
    if os.path.isdir(path) or suffix in (*SHEET_SUFFIXES, *YAML_SUFFIXES):
        return
    if suffix in (".xlsb", ".numbers"):
        raise InputError(f"{path}: this kind of spreadsheet is not read; save it as .xlsx")
    if suffix in (".zip", ".rar", ".7z"):
        raise InputError(f"{path}: this is an archive; unpack it, and name the ruleset inside")
    for suffixes, kind in _BY_SUFFIX.items():
        if suffix in suffixes:
            raise _foreign(path, kind, _BATTLESCRIBE)
    content = files.content(path)
    if _RULESET_KEY.search(content):
        return
    for pattern, kind, system in _BY_CONTENT:
        if re.search(pattern, content):
            raise _foreign(path, kind, system)
    if suffix == ".json":
        raise _foreign(path, "another program's data", _BATTLESCRIBE)


def _foreign(path: Path, kind: str, system: str) -> InputError:
    step = _TYPE_IT_IN.format(system=system)
    return InputError(f"{path}: this seems to be {kind}, which is not read; {step}")
