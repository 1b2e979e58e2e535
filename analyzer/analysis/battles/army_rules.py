"""Why a player could not field an army."""

from collections.abc import Iterator

from analyzer.analysis.rosters import in_parts, parse_army
from analyzer.games.game import Game
from analyzer.language import _


def faults_of_army(game: Game, text: str) -> Iterator[str]:
    """A sentence for each rule that a written army breaks."""
    army = in_parts(game, parse_army(game, text)[None])
    entries = [(r, n) for r, n in zip(game.rosters.values(), army[0].tolist(), strict=True) if n]
    points = sum((roster.points or 0) * n for roster, n in entries)
    if points > game.budget:
        yield _(
            "It costs {points:g}, and the budget is {budget:g}.", points=points, budget=game.budget
        )
    for roster, n in entries:
        if n > roster.most_copies:
            yield f"{roster.name}: {_('at most {n} in an army', n=roster.most_copies)}."
    models = sum(roster.models * n for roster, n in entries)
    room = min(game.battles.room(roster.id) for roster, _n in entries)
    if models > room:
        yield _("It has {models} models, and there is room for {room}.", models=models, room=room)
    if len({roster.faction for roster, _n in entries} - {""}) > 1:
        yield _("It mixes factions.")
    elif not game.battles.legal(army)[0]:
        yield _(game.battles.army_rule)
