"""The command that rolls any dice, and telling its expressions apart."""

import itertools
import re
from typing import Annotated

from typer import Argument

import analyzer
from analyzer.cli import options as o
from analyzer.cli.bars import showing_bars
from analyzer.cli.options import Format
from analyzer.cli.output import check_chart, show
from analyzer.cli.shared import app
from analyzer.errors import InputError, NotationError
from analyzer.language import speaking
from analyzer.run.seeds import DEFAULT_SEED


@app.command(context_settings={"ignore_unknown_options": True})  # so that `-1` is a number
def dice(
    expression: Annotated[
        list[str], Argument(help="Such as 2d6+1, 4d6kh3 or '5d6>=4'. Give several to compare them.")
    ],
    trials: o.Trials = None,
    seed: o.Seed = DEFAULT_SEED,
    threads: o.Threads = None,
    no_cache: o.NoCache = False,
    lang: o.Lang = "en",
    chart: o.Chart = None,
    force: o.Force = False,
    output: o.Output = Format.TABLE,
) -> None:
    """The chance of each result of some dice."""
    if option := next((word for word in expression if re.match("--[a-z]{2}", word)), None):
        raise InputError(f"dice has no option {option}")
    check_chart(chart, force)
    with speaking(lang):
        with showing_bars():
            texts = _expressions(expression)
            table = analyzer.roll(texts, trials=trials, seed=seed, threads=threads, lang=lang)
        if chart:
            analyzer.chart(table, chart, force=force)
        show(table, output)


def _expressions(words: list[str]) -> list[str]:
    """A shell splits `2d6 + 1` and `2 d6` into words too, so a word may go on with the last one."""
    texts = words[:1]
    for before, word in itertools.pairwise(words):
        follows_its_count = before.isdigit() and re.match(r"[dдкw]", word, re.I)
        is_signed = re.match(r"\s*[-+−–—]", word)
        is_unfinished = _fault_in(texts[-1]) is not None
        if follows_its_count or is_signed or is_unfinished or _fault_in(word) == 0:
            texts[-1] += f" {word}"
        else:
            texts.append(word)
    return texts


def _fault_in(text: str) -> int | None:
    from analyzer.dice.parsing import parse

    try:
        parse(text)
    except InputError as error:
        return error.at if isinstance(error, NotationError) else None
    return None
