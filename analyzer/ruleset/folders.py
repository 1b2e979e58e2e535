"""Which files of a folder are its ruleset. None is passed over unless it says what else it is."""

import contextlib
import os
import re
from pathlib import Path

from analyzer.errors import InputError
from analyzer.ruleset.files import CSV_SUFFIXES, SHEET_SUFFIXES, YAML_SUFFIXES, Files
from analyzer.ruleset.model.glossary import titles_among
from analyzer.saving import is_same_file

COPY_OF = "copy_of"  # a file with this key is a ruleset by itself, and no part of its folder

_OF_RESULTS = {"low", "high", "rated", "verdict", "probability"}  # columns that commands print
_PRICE_LIST = 2  # titles: roster and points


def is_sheet(path: Path) -> bool:
    return path.suffix.lower() in SHEET_SUFFIXES


def holds_a_ruleset(folder: Path) -> bool:
    """The tables in a report's folder are no ruleset."""
    files = ruleset_files(folder)
    is_report = (folder / "run.json").exists() and all(map(is_sheet, files))
    return bool(files) and not is_report


def files_of(path: Path) -> list[Path]:
    """The file itself, or a folder's YAML files, or else its one spreadsheet."""
    if not os.path.isdir(path):
        return [path]
    files = ruleset_files(path)
    if len(files) > 1:
        files = [file for file in files if not _is_a_copy(file)] or files
    sheets = [file for file in files if is_sheet(file)]
    if sheets and len(files) > 1:
        first, second = sorted([sheets[0], next(file for file in files if file != sheets[0])])
        raise InputError(
            f"{path}: the folder holds both {first.name} and {second.name}; name the file that "
            "you mean, or move the other away"
        )
    if not files:
        raise InputError(f"{path}: the folder holds no .yaml, .xlsx or .csv file")
    return files


def ruleset_files(folder: Path) -> list[Path]:
    """Its YAML files and its spreadsheets."""
    # Excel keeps a ~$ file beside an open workbook.
    files = sorted(folder.glob("[!.~]*")) if os.path.isdir(folder) else []
    files = [file for file in files if is_sheet(file) or file.suffix.lower() in YAML_SUFFIXES]
    return [file for file in files if not _is_other_table(file)] or files


def check_not_a_part(out: Path, ruleset: Path) -> None:
    """For a file that is no ruleset, which a folder would still take for a part of itself."""
    is_read = is_sheet(out) or out.suffix.lower() in YAML_SUFFIXES
    if is_read and is_same_file(out.parent, ruleset):
        raise InputError(f"{out}: it would become a part of the ruleset {ruleset}; name another")


def original_beside(ruleset: Path, out: Path) -> str:
    """The name of the ruleset that a new file would be taken for a part of, if there is one."""
    others = [file for file in ruleset_files(out.parent) if not is_same_file(file, out)]
    if is_same_file(ruleset, out.parent) and others:
        return ruleset.resolve().name
    made_by_new = (file.name for file in others if file.stem == "ruleset")
    return next(made_by_new, "")


def _is_other_table(file: Path) -> bool:
    """A CSV file of results, a price list, or one that is not about rosters at all."""
    if file.suffix.lower() not in CSV_SUFFIXES:
        return False
    try:
        text = Files().quietly().text(file)[:20_000]
    except InputError:
        return False
    rows = [re.split(r'"?[,;\t|]"?', line.strip('"')) for line in text.split("\n")]
    if re.search(r"format=|\b(extends|based.on)\b", text):
        return False
    return bool(_OF_RESULTS & set(rows[0])) or max(map(titles_among, rows)) <= _PRICE_LIST


def _is_a_copy(file: Path) -> bool:
    from analyzer.ruleset.sheets.reading import open_sheets
    from analyzer.ruleset.yaml.reading import read_file

    files = Files().quietly()
    with contextlib.suppress(InputError):  # which is told when the file is read in earnest
        if is_sheet(file):
            return COPY_OF in open_sheets(file, files).settings.entries
        return COPY_OF in files.text(file) and COPY_OF in read_file(file, files).entries
    return False
