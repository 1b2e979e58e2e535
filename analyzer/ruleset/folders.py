"""Which files of a folder are its ruleset. None is passed over unless it says what else it is."""

import contextlib
import os
import re
from pathlib import Path

from analyzer.errors import InputError
from analyzer.ruleset.files import CSV_SUFFIXES, SHEET_SUFFIXES, YAML_SUFFIXES, Files
from analyzer.ruleset.model.glossary import count_titles
from analyzer.saving import is_same_file

COPY_OF = "copy_of"  # a file with this key is a ruleset by itself, and no part of its folder

_RESULT_COLUMNS = {"low", "high", "rated", "verdict", "probability"}  # as commands print them
_TITLES_OF_A_PRICE_LIST = 2  # roster and points
_SAMPLE_LENGTH = 20_000  # characters of a CSV file that are enough to tell what it is


def is_sheet(path: Path) -> bool:
    return path.suffix.lower() in SHEET_SUFFIXES


def holds_a_ruleset(folder: Path) -> bool:
    """Whether a folder has a ruleset's files. The tables in a report's folder do not count."""
    files = ruleset_files(folder)
    is_report = (folder / "run.json").exists() and all(map(is_sheet, files))
    return bool(files) and not is_report


def files_of(path: Path) -> list[Path]:
    """A ruleset's files: the file itself, or a folder's YAML files, or else its one spreadsheet."""
    if not os.path.isdir(path):
        return [path]
    files = ruleset_files(path)
    if len(files) > 1:
        originals = [file for file in files if not _is_a_copy(file)]
        if originals:
            files = originals
    sheets = [file for file in files if is_sheet(file)]
    if sheets and len(files) > 1:
        others = [file for file in files if file != sheets[0]]
        first, second = sorted([sheets[0], others[0]])
        raise InputError(
            f"{path}: the folder holds both {first.name} and {second.name}; name the file that "
            "you mean, or move the other away"
        )
    if not files:
        raise InputError(f"{path}: the folder holds no .yaml, .xlsx or .csv file")
    return files


def ruleset_files(folder: Path) -> list[Path]:
    """A folder's YAML files and spreadsheets. Other tables count only if there is nothing else."""
    if not os.path.isdir(folder):
        return []
    visible = sorted(folder.glob("[!.~]*"))  # Excel keeps a ~$ file beside an open workbook
    files = [file for file in visible if _has_ruleset_suffix(file)]
    return [file for file in files if not _is_other_table(file)] or files


def _has_ruleset_suffix(path: Path) -> bool:
    return is_sheet(path) or path.suffix.lower() in YAML_SUFFIXES


def check_not_a_part(out: Path, ruleset: Path) -> None:
    """Refuses to write a file of results where a ruleset's folder would read it as its own."""
    if _has_ruleset_suffix(out) and is_same_file(out.parent, ruleset):
        raise InputError(f"{out}: it would become a part of the ruleset {ruleset}; name another")


def original_beside(ruleset: Path, out: Path) -> str:
    """The name of the ruleset that a new file would be taken for a part of, if there is one."""
    others = [file for file in ruleset_files(out.parent) if not is_same_file(file, out)]
    if is_same_file(ruleset, out.parent) and others:
        return ruleset.resolve().name
    for file in others:
        if file.stem == "ruleset":  # as `analyzer new` names it
            return file.name
    return ""


def _is_other_table(file: Path) -> bool:
    """Whether a file is a CSV file of results, a price list, or not about rosters at all."""
    if file.suffix.lower() not in CSV_SUFFIXES:
        return False
    try:
        text = Files().quietly().text(file)[:_SAMPLE_LENGTH]
    except InputError:
        return False
    rows = [re.split(r'"?[,;\t|]"?', line.strip('"')) for line in text.split("\n")]
    if re.search(r"format=|\b(extends|based.on)\b", text):
        return False
    if _RESULT_COLUMNS.intersection(rows[0]):
        return True
    return max(map(count_titles, rows)) <= _TITLES_OF_A_PRICE_LIST


def _is_a_copy(file: Path) -> bool:
    from analyzer.ruleset.sheets.settings import open_sheets
    from analyzer.ruleset.yaml.reading import read_file

    files = Files().quietly()
    with contextlib.suppress(InputError):  # it is reported when the file is loaded
        if is_sheet(file):
            return COPY_OF in open_sheets(file, files).settings.entries
        return COPY_OF in files.text(file) and COPY_OF in read_file(file, files).entries
    return False
