"""What happened in a pricing's battles, and what never did: uses of things, and stalemates."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property

import pandas as pd
from scipy.special import gammaincinv, stdtrit

from analyzer.analysis.intervals import wilson
from analyzer.games.game import Game
from analyzer.games.usables import Usable
from analyzer.language import _
from analyzer.results import kinds
from analyzer.results.result import Result
from analyzer.skirmish.ledger import Entry, Ledger
from analyzer.skirmish.matchups import Counts
from analyzer.skirmish.tally import Tally

MANY_STALEMATES = 0.1  # of the battles
_FEW_USES = 30  # with fewer, the spread between batches says little


class Usage:
    """Counts of uses and stalemates, added batch by batch. Their spread gives the intervals."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._ids = list(game.rosters)
        self._battles = self._stalemates = 0
        self._copies: Counter[str] = Counter()  # fielded, over all the battles
        self._batches: Counter[str] = Counter()  # in which it was fielded
        self._uses: Counter[tuple[str, str]] = Counter()  # by roster and key
        self._squares: dict[tuple[str, str], float] = {}  # each batch's uses², over its copies

    def add(self, ledger: Ledger, tallies: Counts) -> None:
        """Count one batch of battles. Each row of the tallies is a single battle."""
        self._battles += len(tallies)
        self._stalemates += int((tallies[:, [Tally.LOST_A, Tally.LOST_B]] == 0).all(axis=1).sum())
        counts: Counter[tuple[str, str]] = Counter()
        for (_side, place, key), count in ledger.items():
            counts[self._ids[place], key] += count
        for (roster, key), count in counts.items():
            copies = counts[roster, Entry.FIELDED.key] // self._game.rosters[roster].models
            if key == Entry.FIELDED.key:
                self._copies[roster] += copies
                self._batches[roster] += 1
            elif copies:
                self._uses[roster, key] += count
                self._squares[roster, key] = self._squares.get((roster, key), 0) + count**2 / copies

    @cached_property
    def _usables(self) -> dict[str, list[Usable]]:
        return self._game.battles.usables()

    def has_seen(self, roster: str) -> bool:
        return self._copies[roster] > 0

    def _counted(self, roster: str) -> list[Usable]:
        """The roster's usables whose counts mean something: all but passive ones never counted."""
        if not self.has_seen(roster):
            return []
        return [
            usable
            for usable in self._usables[roster]
            if self._uses[roster, usable.key] or not usable.is_passive
        ]

    def result(self, rosters: Iterable[str]) -> Result:
        """The mean uses of each thing that these rosters have."""
        rows = [
            (roster, usable.kind, usable.name, *self._mean(roster, usable.key))
            for roster in rosters
            for usable in self._counted(roster)
        ]
        table = pd.DataFrame(rows, columns=["roster", "kind", "what", "uses", "low", "high"])
        return Result(kinds.USAGE, table)

    def _mean(self, roster: str, key: str) -> tuple[float, float, float]:
        """The mean uses by one copy in one battle, and its low and high bounds."""
        uses = self._uses[roster, key]
        copies = self._copies[roster]
        freedom = self._batches[roster] - 1  # degrees of freedom
        mean = uses / copies
        margin = 0.0
        if freedom:
            spread = max(self._squares.get((roster, key), 0) - uses * mean, 0) / freedom
            margin = float(stdtrit(freedom, 0.975)) * (spread / copies) ** 0.5
        low, high = max(mean - margin, 0), mean + margin
        if uses < _FEW_USES or not freedom:  # no narrower than Poisson's exact interval
            poisson_low = float(gammaincinv(uses, 0.025)) / copies if uses else 0.0
            low = min(low, poisson_low)
            high = max(high, float(gammaincinv(uses + 1, 0.975)) / copies)
        return mean, low, high

    def stalemates(self) -> dict[str, float | None]:
        """The share of battles that ended with neither side having lost anything."""
        keys = ("stalemates", "stalemates_low", "stalemates_high")
        if not self._battles:
            return dict.fromkeys(keys)
        low, high = wilson(self._stalemates, self._battles)
        figures = self._stalemates / self._battles, float(low), float(high)
        return dict(zip(keys, figures, strict=True))

    @property
    def _is_stale(self) -> bool:
        return self._stalemates > MANY_STALEMATES * self._battles

    def note_on(self, roster: str) -> str:
        """A note for a roster's price, on the things that it has and never used."""
        paid_for = [usable for usable in self._counted(roster) if not usable.is_general]
        unused = _names(usable for usable in paid_for if not self._uses[roster, usable.key])
        if not unused:
            return ""
        return _("never used in these battles: {things}", things=unused)

    def note_on_all(self) -> str:
        """What to say beside every price."""
        if not self._is_stale:
            return ""
        return _(
            "{share:.0%} of the battles were stalemates", share=self._stalemates / self._battles
        )

    def notes(self) -> list[str]:
        """Sentences on the battles as a whole."""
        return [*self.on_stalemates(), *self._on_general()]

    def on_stalemates(self) -> list[str]:
        """A sentence on the stalemates, if there were many."""
        if not self._is_stale:
            return []
        share, low, high = self.stalemates().values()
        words = _(
            "{share:.1%} of the battles ({low:.1%} to {high:.1%}) were stalemates, in which nobody "
            "lost anything. See that the sides can meet in time, and hurt each other.",
            share=share,
            low=low,
            high=high,
        )
        return [words]

    def _on_general(self) -> list[str]:
        """A sentence on the things that anyone may use and nobody did, if there are any."""
        used = {key for _roster, key in self._uses}
        offered = (usable for roster in self._ids for usable in self._counted(roster))
        idle = _names(usable for usable in offered if usable.is_general and usable.key not in used)
        if not idle:
            return []
        return [_("Nobody ever used these, so no price rests on them: {things}.", things=idle)]

    def uncounted(self, rosters: Sequence[str]) -> list[str]:
        """A sentence on what the table of these rosters leaves out, if anything."""
        left_out = []
        for roster in filter(self.has_seen, rosters):
            passive = [usable for usable in self._usables[roster] if usable.is_passive]
            left_out += [usable for usable in passive if not self._uses[roster, usable.key]]
        names = _names(left_out)
        if not names:
            return []
        return [_("Left out, since they can work without being counted: {things}.", things=names)]


def _names(usables: Iterable[Usable]) -> str:
    return ", ".join(dict.fromkeys(usable.name for usable in usables))
