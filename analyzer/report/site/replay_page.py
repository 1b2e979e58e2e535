"""One battle as a page that plays it back."""

import dataclasses
from collections.abc import Mapping
from typing import Any

import numpy as np

from analyzer.analysis.battles.examples import Example
from analyzer.analysis.rosters import army_in_words, names_of
from analyzer.analysis.unplayed import rosters_in, unplayed_words
from analyzer.games.game import Game
from analyzer.language import _, mark_for_translation
from analyzer.report.site.pages import page
from analyzer.skirmish.replay import Replay


def replay_page(example: Example, game: Game, run: Mapping[str, Any], back: str = "") -> bytes:
    """The page of one battle. `back` is the address of the page that leads to it, if any."""
    return page("replay.html", **replay_values(example, game), run=run, back=back)


def replay_values(example: Example, game: Game) -> dict[str, Any]:
    """The values that a template needs to play the battle back."""
    return {
        "example": example,
        "armies": [army_in_words(army, names_of(game)) for army in (example.a, example.b)],
        "notes": unplayed_words(game, rosters_in(game, (example.a, example.b))),
        "battle": _plain(example.replay),
        "ground_words": _ground_words(example.replay),
    }


def _ground_words(replay: Replay) -> str:
    """What the colours of the patches on the table mean."""
    if not replay.patches:
        return ""
    if not replay.grounds:
        return _("Green is a wood, blue a marsh, and yellow sand.")
    sentences = {
        "woods": mark_for_translation("Green is {name}."),
        "marsh": mark_for_translation("Blue is {name}."),
        "sand": mark_for_translation("Yellow is {name}."),
    }
    return " ".join(_(sentences[ground], name=name) for ground, name in replay.grounds.items())


def _plain(value: Any) -> Any:
    """A value in JSON's types, with no more digits than a drawing needs."""
    if dataclasses.is_dataclass(value):
        return {key: _plain(part) for key, part in vars(value).items()}
    if isinstance(value, list | tuple):
        return [_plain(part) for part in value]
    if isinstance(value, np.generic):
        value = value.item()
    if isinstance(value, float):
        return round(value, 3)
    return value
