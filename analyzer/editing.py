"""Making rulesets to edit: a starter, a spreadsheet, and a schema for text editors."""

from pathlib import Path
from typing import Any

from analyzer.errors import InputError, unknown
from analyzer.games import load_game
from analyzer.ruleset.editor_schema import editor_schema
from analyzer.ruleset.exporting import SUFFIXES, exported
from analyzer.ruleset.glossary import LANGUAGES
from analyzer.ruleset.moving import reference
from analyzer.ruleset.shape import shape_of
from analyzer.ruleset.sources import ruleset_files, shipped
from analyzer.ruleset.starter import starter
from analyzer.saving import refuse_to_overwrite, write_together


def export_ruleset(
    ruleset: str | Path, file: str | Path, *, lang: str = "en", force: bool = False
) -> Path:
    """Write a whole ruleset as one .xlsx, .csv or .yaml file, which `load` reads back the same.

    `lang` is `en` or `ru`, for the titles of columns. An existing file is kept unless `force`.
    """
    out = Path(file)
    _check_language(lang)
    if not force:
        refuse_to_overwrite(out)
    write_together({out: exported(load_game(ruleset).source, out, lang)}, force)
    return out


def new_ruleset(
    folder: str | Path,
    *,
    extends: str | Path = "urban",
    workbook: bool = False,
    lang: str = "en",
    force: bool = False,
) -> Path:
    """Start a ruleset that extends another with one example roster, and return its file.

    That is a commented `ruleset.yaml` in `folder`, or else `ruleset.xlsx`. If `folder` ends in
    .yaml, .xlsx or .csv, it is the file itself. An existing file is kept unless `force`.
    """
    out = Path(folder)
    _check_language(lang)
    if out.suffix.lower() not in SUFFIXES:
        out /= "ruleset.xlsx" if workbook else "ruleset.yaml"
        for other in (file for files in ruleset_files(out.parent) for file in files if file != out):
            raise InputError(f"{other}: the folder already holds a ruleset; choose another")
    elif workbook and out.suffix.lower() != ".xlsx":
        raise InputError(f"{out}: a workbook's name must end in .xlsx")
    source, parent = load_game(extends).source, Path(extends)
    if not (isinstance(extends, str) and extends in shipped()):
        if parent.resolve() in (out.resolve(), out.parent.resolve()):
            raise InputError(f"{out}: a ruleset cannot extend itself; choose another folder")
        extends = reference(parent, out.parent)
    write_together(starter(source, str(extends), out, lang), force)
    return out


def ruleset_schema(ruleset: str | Path = "urban", *, lang: str = "en") -> dict[str, Any]:
    """The JSON Schema of YAML files for a ruleset's game, which offers that ruleset's ids."""
    _check_language(lang)
    whole = load_game(ruleset).source.tree.plain()
    return editor_schema(shape_of(str(whole["game"])), whole, lang)


def _check_language(lang: str) -> None:
    if lang not in LANGUAGES:
        raise InputError(unknown("language", lang, LANGUAGES))
