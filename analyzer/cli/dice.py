"""The command that rolls any dice, and telling its expressions apart."""

import itertools
import re
from typing import Annotated

from typer import Argument

import analyzer
from analyzer.cli.bars import showing_bars
from analyzer.cli.options import Chart, Force, Format, Lang, NoCache, Output, Seed, Threads, Trials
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
    trials: Trials = None,
    seed: Seed = DEFAULT_SEED,
    threads: Threads = None,
    no_cache: NoCache = False,
    lang: Lang = "en",
    chart: Chart = None,
    force: Force = False,
    output: Output = Format.TABLE,
) -> None:
    """The chance of each result of some dice."""
    for word in expression:
        if re.match("--[a-z]{2}", word):
            raise InputError(f"dice has no option {word}")
    check_chart(chart, force)
    with speaking(lang):
        with showing_bars():
            texts = _expressions(expression)
            table = analyzer.roll(texts, trials=trials, seed=seed, threads=threads, lang=lang)
        if chart:
            analyzer.chart(table, chart, force=force)
        show(table, output)


def _expressions(words: list[str]) -> list[str]:
    """Join the words into expressions, since a shell also splits `2d6 + 1` and `2 d6`."""
    texts = words[:1]
    for before, word in itertools.pairwise(words):
        follows_its_count = before.isdigit() and re.match(r"[dдкw]", word, re.I)
        is_signed = re.match(r"\s*[-+−–—]", word)
        is_unfinished = _place_of_error(texts[-1]) is not None
        if follows_its_count or is_signed or is_unfinished or _place_of_error(word) == 0:
            texts[-1] += f" {word}"
        else:
            texts.append(word)
    return texts


def _place_of_error(text: str) -> int | None:
    """The index at which the text stops being dice notation, or None if it does not."""
    from analyzer.dice.parsing import parse

    try:
        parse(text)
    except NotationError as error:
        return error.at
    except InputError:
        return None
    return None
