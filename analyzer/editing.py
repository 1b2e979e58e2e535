"""Making rulesets to edit: a starter, a spreadsheet, and a schema for text editors."""

from pathlib import Path
from typing import Any

from analyzer import saving
from analyzer.errors import InputError, unknown
from analyzer.games.registry import load_game
from analyzer.language import LANGUAGES
from analyzer.ruleset.exporting import SUFFIXES, exported
from analyzer.ruleset.files import user_path
from analyzer.ruleset.folders import ruleset_files
from analyzer.ruleset.json_schema import editor_schema
from analyzer.ruleset.model.tree import shipped
from analyzer.ruleset.relative_paths import path_from
from analyzer.ruleset.starter import starter_files


def export_ruleset(
    ruleset: str | Path,
    file: str | Path,
    *,
    lang: str = "en",
    force: bool = False,
    encoding: str | None = None,
) -> Path:
    """Write a whole ruleset as one .xlsx, .csv or .yaml file, which `load` reads back the same.

    Args:
        ruleset, encoding: As for `load`.
        file: The file to write. Its path is returned.
        lang: "en" or "ru", for the titles of columns.
        force: Replace a file that is in the way.

    >>> import analyzer
    >>> analyzer.export_ruleset("two-actions", "mine.xlsx").name
    'mine.xlsx'
    """
    out = user_path(file)
    _check_language(lang)
    saving.check([out], force)
    source = load_game(ruleset, encoding=encoding).source
    saving.check_apart([out], source.files.read)
    saving.save({out: exported(source, out, lang)}, force)
    return out


def new_ruleset(
    folder: str | Path,
    *,
    extends: str | Path = "urban",
    workbook: bool = False,
    lang: str = "en",
    force: bool = False,
    encoding: str | None = None,
) -> Path:
    """Start a ruleset that extends another with one example roster, and return its file.

    Args:
        folder: Where to write a commented `ruleset.yaml`. If it ends in .yaml, .xlsx or .csv, it
            is the file itself.
        extends: The ruleset to add to.
        workbook: Write `ruleset.xlsx` instead.
        lang: "en" or "ru", for titles and comments.
        force: Replace a file that is in the way.
        encoding: As for `load`.

    >>> import analyzer
    >>> analyzer.new_ruleset("mine", extends="two-actions").name
    'ruleset.yaml'
    """
    out = user_path(folder)
    _check_language(lang)
    if out.suffix.lower() not in SUFFIXES:
        out /= "ruleset.xlsx" if workbook else "ruleset.yaml"
        others = [file for file in ruleset_files(out.parent) if file != out]
        if others:
            raise InputError(f"{others[0]}: the folder already holds a ruleset; choose another")
    elif workbook and out.suffix.lower() != ".xlsx":
        raise InputError(f"{out}: a workbook's name must end in .xlsx")
    source = load_game(extends, encoding=encoding).source
    if source.path.resolve() in (out.resolve(), out.parent.resolve()):
        raise InputError(f"{out}: a ruleset cannot extend itself; choose another folder")
    if source.path in shipped().values():
        parent = source.name
    else:
        parent = path_from(out.parent, source.path)
    files = starter_files(source, parent, out, lang)
    saving.check_apart(files, source.files.read)
    saving.save(files, force)
    return out


def ruleset_schema(
    ruleset: str | Path = "urban", *, lang: str = "en", encoding: str | None = None
) -> dict[str, Any]:
    """The JSON Schema of YAML files for a ruleset's game, which offers that ruleset's ids.

    Args:
        ruleset, encoding: As for `load`.
        lang: "en" or "ru", for the help on each key.

    >>> import analyzer
    >>> "rosters" in analyzer.ruleset_schema("urban")["properties"]
    True
    """
    _check_language(lang)
    source = load_game(ruleset, encoding=encoding).source
    return editor_schema(source.shape, source.tree.plain(), lang)


def _check_language(lang: str) -> None:
    if lang not in LANGUAGES:
        raise InputError(unknown("language", lang, LANGUAGES))
