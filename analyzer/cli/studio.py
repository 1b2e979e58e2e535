"""The command that opens the workbench in a browser."""

from typing import Annotated

from typer import Argument, Option

import analyzer
from analyzer.cli.options import Battles, Effort, Encoding, Lang, Seed, Threads
from analyzer.cli.shared import app
from analyzer.run.seeds import DEFAULT_SEED


@app.command()
def studio(
    ruleset: Annotated[
        str | None, Argument(help="A shipped name, a file or a folder; or choose in the browser.")
    ] = None,
    port: Annotated[int, Option(help="Any free one unless set.")] = 0,
    no_browser: Annotated[bool, Option("--no-browser", help="Only print the address.")] = False,
    lang: Lang = "en",
    encoding: Encoding = None,
    effort: Effort = "quick",
    battles: Battles = None,
    seed: Seed = DEFAULT_SEED,
    threads: Threads = None,
) -> None:
    """Edit units in a browser, and watch their prices move."""
    analyzer.open_studio(
        ruleset,
        port=port,
        browser=not no_browser,
        lang=lang,
        effort=effort,
        battles=battles,
        seed=seed,
        threads=threads,
        encoding=encoding,
    )
