"""The commands that make rulesets to edit."""

import json
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import analyzer
from analyzer.cli.options import Encoding, Force, Format, Output, Ruleset
from analyzer.cli.output import say, show
from analyzer.cli.shared import app
from analyzer.language import speaking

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


@app.command("import", rich_help_panel="Your own ruleset")
def import_(
    files: Annotated[list[Path], Argument(help="Books, catalogues or a list.", show_default=False)],
    out: Annotated[Path, Option(help="The ruleset to write: .yaml, .xlsx or .csv.")],
    based_on: Annotated[
        str | None,
        Option(metavar="RULESET", help="A starter system, or your rules; unless set, what fits."),
    ] = None,
    lang: Language = "en",
    force: Force = False,
    encoding: Encoding = None,
    output: Output = Format.TABLE,
) -> None:
    """Open files from Army Forge, BattleScribe or New Recruit, as a ruleset."""
    table = analyzer.import_ruleset(
        files, out, based_on=based_on, lang=lang, force=force, encoding=encoding
    )
    with speaking(lang):
        show(table, output)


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
