"""Rosters whose prices battles cannot tell apart from the budget.

If every army holds just one leader, then ten points more on every leader change nothing but the
size of armies. So only the differences between those rivals are measured.
"""

from collections.abc import Sequence

from analyzer.analysis.rosters import drawn_rosters, roster_in_note
from analyzer.games.game import Game
from analyzer.language import _


def compulsory_groups(game: Game, among: Sequence[str] | None = None) -> list[list[str]]:
    """The groups of rosters of which every army that can have any has the same number."""
    drawn = [game.rosters[id] for id in among or drawn_rosters(game)]
    groups = []
    for id, slot in game.slots.items():
        members = [roster for roster in drawn if roster.slot == id]
        factions = dict.fromkeys(roster.faction for roster in members)
        rivals = [[r for r in members if r.faction == faction] for faction in factions]
        for group in [members] if "" in factions else rivals:
            if 0 < min(slot.most, sum(roster.most_copies for roster in group)) <= slot.least:
                groups.append([roster.id for roster in group])
    return groups


def compulsory_notes(game: Game) -> dict[str, str]:
    """What to say beside the price of each such roster."""
    notes = {}
    for group in compulsory_groups(game):
        for roster in group:
            rivals = [roster_in_note(game, other) for other in group if other != roster]
            if rivals:
                notes[roster] = _(
                    "every army fills this slot, so it is measured only against {rivals}, and "
                    "their mean price is held",
                    rivals=", ".join(rivals),
                )
            else:
                notes[roster] = _(
                    "every army must take it, so battles cannot tell its price, and it is held"
                )
    return notes
