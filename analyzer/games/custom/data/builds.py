"""The units that a ruleset's armies can hold: each roster with its upgrades and its heroes."""

import contextlib
import itertools
import math
import random
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from analyzer.games.armies import Build
from analyzer.games.custom.data.profiles import Squad
from analyzer.games.custom.data.upgrades import Armoury, carrying
from analyzer.ruleset.model.validation import Faults

# Where there are more builds than these, drawn armies take a fixed sample. Any other can be named.
_MOST_A_ROSTER, _MOST_IN_ALL = 48, 1500  # with several upgrades
_MOST_A_PAIR, _MOST_JOINED = 24, 1000  # of a hero and a host
_FEWEST = 4


class Builds:
    """Makes each build's squad, once. `squads` has the bare ones and all that have been made."""

    def __init__(self, armoury: Armoury, bare: Mapping[str, Squad]) -> None:
        self._armoury = armoury
        self._bare = bare
        self.squads = dict(bare)

    def squad(self, build: Build) -> Squad:
        """Raise `Faults` if its upgrades cannot all be given."""
        if build.id not in self.squads:
            if build.passengers:
                transport = self.squad(replace(build, passengers=()))
                squad = carrying(transport, list(map(self.squad, build.passengers)))
            elif build.hero:
                host = self.squad(replace(build, hero=None))
                squad = self._armoury.joined(host, self.squad(build.hero))
            else:
                squad = self._armoury.upgraded(self._bare[build.roster], build.upgrades)
            self.squads[build.id] = squad
        return self.squads[build.id]

    def drawn(self) -> list[Build]:
        """The builds of several parts that drawn armies may hold."""
        choosers = [squad for squad in self._bare.values() if len(squad.upgrades) > 1]
        most = min(max(_MOST_IN_ALL // max(len(choosers), 1), _FEWEST), _MOST_A_ROSTER)
        several = {squad.id: list(self._combinations(squad, most)) for squad in choosers}

        def every_build(roster: str) -> list[Build]:
            singles = [Build(roster, (id,)) for id in self._bare[roster].upgrades]
            return [Build(roster), *singles, *several.get(roster, ())]

        builds = [build for some in several.values() for build in some]
        pairs = [(host, hero.id) for hero in self._bare.values() for host in hero.joins]
        most = min(max(_MOST_JOINED // max(len(pairs), 1), _FEWEST), _MOST_A_PAIR)
        for host, hero in pairs:
            bare, *others = itertools.product(every_build(host), every_build(hero))
            if len(others) >= most:
                others = random.Random(f"{host}+{hero}").sample(others, most - 1)
            builds += [replace(unit, hero=leader) for unit, leader in (bare, *others)]
        return builds

    def _combinations(self, squad: Squad, most: int) -> Iterator[Build]:
        """Yield up to `most` ways for a roster to take two or more upgrades."""
        groups: dict[object, list[str]] = {}
        for id in squad.upgrades:
            groups.setdefault(self._armoury.upgrade(id).written.group or (id,), []).append(id)
        for taken in _choices(list(groups.values()), most, random.Random(squad.id)):
            build = Build(squad.id, tuple(id for id in squad.upgrades if id in taken))
            with contextlib.suppress(Faults):  # as when both replace the same weapon
                self.squad(build)
                yield build


def _choices(groups: Sequence[list[str]], most: int, lots: random.Random) -> list[frozenset[str]]:
    """Sets of two or more ids, with at most one of each group: all of them, or a sample."""
    if math.prod(len(group) + 1 for group in groups) <= 4 * most:
        picks = list(itertools.product(*(["", *group] for group in groups)))
    else:
        picks = [
            tuple(lots.choice(group) if lots.random() < 0.5 else "" for group in groups)
            for _try in range(4 * most)
        ]
    sets = dict.fromkeys(frozenset(filter(None, pick)) for pick in picks)
    several = [taken for taken in sets if len(taken) > 1]
    return several if len(several) <= most else lots.sample(several, most)
