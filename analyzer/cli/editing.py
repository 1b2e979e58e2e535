"""The commands that make rulesets to edit."""

import json
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import analyzer
from analyzer.cli.options import Encoding, Force, Ruleset
from analyzer.cli.output import say
from analyzer.cli.shared import app

_editing = app.command(rich_help_panel="Your own ruleset")

Language = Annotated[str, Option("--lang", help="en or ru, for titles and comments.")]


@_editing
def new(
    folder: Annotated[Path, Argument(help="The folder to start it in, or the file's own name.")],
    extends: Annotated[
        str, Option("--from", metavar="RULESET", help="The ruleset that it adds to.")
    ] = "urban",
    workbook: Annotated[bool, Option("--workbook", help="A workbook, in place of YAML.")] = False,
    lang: Language = "en",
    force: Force = False,
    encoding: Encoding = None,
) -> None:
    """Start a small ruleset of your own, with one roster as an example."""
    file = analyzer.new_ruleset(
        folder, extends=extends, workbook=workbook, lang=lang, force=force, encoding=encoding
    )
    say(file)


@_editing
def export(
    ruleset: Ruleset,
    file: Annotated[Path, Argument(help="Its name ends in .xlsx, .csv or .yaml.")],
    lang: Language = "en",
    force: Force = False,
    encoding: Encoding = None,
) -> None:
    """Write a ruleset as a spreadsheet to edit. Every command takes that file as its ruleset."""
    say(analyzer.export_ruleset(ruleset, file, lang=lang, force=force, encoding=encoding))


@_editing
def schema(ruleset: Ruleset = "urban", lang: Language = "en", encoding: Encoding = None) -> None:
    """Print the JSON Schema that lets an editor complete and check a YAML ruleset."""
    described = analyzer.ruleset_schema(ruleset, lang=lang, encoding=encoding)
    say(json.dumps(described, ensure_ascii=False, indent=1))
