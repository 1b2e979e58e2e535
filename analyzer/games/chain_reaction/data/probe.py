"""The plain squad against which the worth of weapons, armour and Rep is measured."""

from typing import Annotated

from pydantic import Field

from analyzer.games.chain_reaction.data.vocabulary import MOST_REP
from analyzer.games.probes import Setting
from analyzer.ruleset.model.schema import Id
from analyzer.ruleset.model.validation import Strict


class PlainSquad(Strict):
    count: Annotated[int, Field(ge=2, le=20)]
    rep: Annotated[int, Field(ge=2, le=MOST_REP - 1)]
    armour: Id
    gun: Id
    supplement: list[Id]  # the weapons and gear that the supplement adds
    settings: dict[Id, Setting]  # other scenarios in which some things are measured too
