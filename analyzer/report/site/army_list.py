"""The page that playtesters are handed: each roster as it was priced."""

from collections.abc import Iterable, Mapping
from typing import Any

import pandas as pd

from analyzer.analysis.rosters import names_of
from analyzer.games.game import Game
from analyzer.language import _
from analyzer.report.site.pages import page


def army_list_page(
    game: Game, shown: Iterable[str], suggested: pd.DataFrame | None, run: Mapping[str, Any]
) -> bytes:
    """The page of the `shown` rosters, at the `suggested` prices, or else at the printed ones."""
    rosters = [game.rosters[roster] for roster in shown]
    ruleset = game.ruleset
    rows_by_roster = None
    if suggested is not None:
        rows_by_roster = {row.roster: row for row in suggested.itertuples()}
    return page(
        "army-list.html",
        game=game,
        title=ruleset.name or game.name,
        rosters=rosters,
        names=names_of(game),
        suggested=rows_by_roster,
        run=run,
        length_unit=_(game.length_unit),
        glossary={word: text for roster in rosters for word, text in roster.glossary.items()},
        readings=[
            (question.text, question.answers[ruleset.reading(name)].text)
            for name, question in ruleset.questions.items()
        ],
    )
