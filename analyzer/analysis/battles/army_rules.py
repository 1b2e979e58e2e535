"""The rules on what an army may hold, for thousands of armies at once or in words for one."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from analyzer.analysis.rosters import (
    in_parts,
    listed_prices,
    model_counts,
    parse_army,
    roster_indices,
)
from analyzer.games.game import Game
from analyzer.language import _, listed, term
from analyzer.skirmish.matchups import Armies, Counts

NO_LIMIT = 10**6


class ArmyRules:
    """A game's slots, and its sets of rosters of which an army takes only one."""

    def __init__(self, game: Game) -> None:
        self.count = len(game.rosters)  # the rosters are an army's first columns
        slots = list(game.slots)
        # The rosters that have no slot share one more, which has no limits.
        self.slot_of = np.array(
            [slots.index(r.slot) if r.slot in slots else len(slots) for r in game.rosters.values()]
        )
        self.least = np.array([*(slot.least for slot in game.slots.values()), 0])
        self.most = np.array([*(slot.most for slot in game.slots.values()), NO_LIMIT])
        self._in_slot = np.eye(len(slots) + 1)[self.slot_of]
        self.in_set = np.zeros((self.count, len(game.ruleset.one_of)))
        for n, rosters in enumerate(game.ruleset.one_of.values()):
            self.in_set[roster_indices(game, rosters), n] = 1
        self.is_free = not (slots or game.ruleset.one_of)  # there are no such rules

    def filled(self, armies: Armies) -> Counts:
        """The copies in each slot of each army."""
        return np.asarray(armies[:, : self.count] @ self._in_slot, np.int64)

    def _taken(self, armies: Armies) -> Counts:
        """How many rosters of each set each army has."""
        return np.asarray((armies[:, : self.count] > 0) @ self.in_set, np.int64)

    def kept_by(self, armies: Armies, least: Counts | None = None) -> NDArray[np.bool_]:
        """Which armies keep these rules. `least` may ask less of each army's slots."""
        if self.is_free:
            return np.ones(len(armies), bool)
        filled = self.filled(armies)
        fits = (filled >= (self.least if least is None else least)) & (filled <= self.most)
        return np.asarray(fits.all(axis=1) & (self._taken(armies) <= 1).all(axis=1))

    def room(self, armies: Armies) -> Counts:
        """How many more copies of each roster each army may take. It is below 0 past a limit."""
        room = (self.most - self.filled(armies))[:, self.slot_of]
        has_it = armies[:, : self.count] > 0
        rivals = self._taken(armies) @ self.in_set.T - has_it * self.in_set.sum(axis=1)
        return np.asarray(np.where(rivals > 0, -has_it.astype(np.int64), room))


def army_rule_words(game: Game) -> Iterator[str]:
    """A sentence for each slot, and for each set of rosters of which an army takes only one."""
    for id, slot in game.slots.items():
        if slot.least == slot.most:
            yield _("The slot {slot}: exactly {n}.", slot=term("slot", id), n=slot.least)
        elif slot.most >= NO_LIMIT:
            yield _("The slot {slot}: at least {n}.", slot=term("slot", id), n=slot.least)
        else:
            yield _(
                "The slot {slot}: from {least} to {most}.",
                slot=term("slot", id),
                least=slot.least,
                most=slot.most,
            )
    yield from one_of_words(game, game.ruleset.one_of.values())


def one_of_words(game: Game, sets: Collection[Sequence[str]]) -> Iterator[str]:
    """A sentence for each set. Pairs that share a roster share a sentence."""
    groups = by_shared_roster([rosters for rosters in sets if len(rosters) == 2])
    lone_pairs = [[roster, *others] for roster, others in groups.items() if len(others) == 1]
    for rosters in [*lone_pairs, *(rosters for rosters in sets if len(rosters) > 2)]:
        names = [str(game.rosters[roster].name) for roster in rosters]
        yield _("An army may have only one of {rosters}.", rosters=listed(names, _("and")))
    for roster, others in groups.items():
        if len(others) > 1:
            yield _(
                "{name} may not serve with {rosters}.",
                name=game.rosters[roster].name,
                rosters=listed([str(game.rosters[other].name) for other in others], _("or")),
            )


def by_shared_roster(pairs: Sequence[Sequence[str]]) -> dict[str, list[str]]:
    """The pairs in few groups: for a roster that many share, the other roster of each."""
    groups = {}
    while pairs:
        ((shared, _count),) = Counter(roster for pair in pairs for roster in pair).most_common(1)
        groups[shared] = [r for pair in pairs if shared in pair for r in pair if r != shared]
        pairs = [pair for pair in pairs if shared not in pair]
    return groups


def faults_of_army(game: Game, text: str) -> Iterator[str]:
    """A sentence for each rule that a written army breaks."""
    army = in_parts(game, parse_army(game, text)[None])
    copies = zip(game.rosters.values(), army[0].tolist(), strict=False)
    entries = [(roster, n) for roster, n in copies if n]
    points = float(army[0] @ np.nan_to_num(listed_prices(game)))
    if points > game.budget:
        yield _(
            "It costs {points:g}, and the budget is {budget:g}.", points=points, budget=game.budget
        )
    for roster, n in entries:
        if n > roster.most_copies:
            yield f"{roster.name}: {_('at most {n} in an army', n=roster.most_copies)}."
    for id, slot in game.slots.items():
        n = sum(n for roster, n in entries if roster.slot == id)
        if n < slot.least:
            yield _(
                "The slot {slot} needs at least {least}, and has {n}.",
                slot=term("slot", id),
                least=slot.least,
                n=n,
            )
        elif n > slot.most:
            yield _(
                "The slot {slot} takes at most {most}, and has {n}.",
                slot=term("slot", id),
                most=slot.most,
                n=n,
            )
    for rivals in game.ruleset.one_of.values():
        taken = [roster.id for roster, _n in entries if roster.id in rivals]
        if len(taken) > 1:
            yield from one_of_words(game, [taken])
    models = int(army[0] @ model_counts(game))
    room = min(game.battles.room(roster.id) for roster, _n in entries)
    if models > room:
        yield _("It has {models} models, and there is room for {room}.", models=models, room=room)
    if len({roster.faction for roster, _n in entries} - {""}) > 1:
        yield _("It mixes factions.")
    elif not game.battles.legal(army)[0]:
        yield _(game.battles.army_rule)
