"""A throw whose numbers are all known, face by face. Rolling and solving both start from this."""

import functools
import math
from collections import defaultdict
from dataclasses import dataclass, replace
from itertools import product

from analyzer import limits
from analyzer.dice.expressions import FUNCTIONS, Expression, Test, Throw, bind
from analyzer.errors import InputError

UNSEEN = 1e-15  # the chance of more exploding dice than are allowed for
_LARGEST_TOTAL = 10_000  # of one die that explodes onto itself


@dataclass(frozen=True)
class Pool:
    """Each tuple has an entry for each face, lowest first."""

    scores: tuple[int, ...]  # what the face adds to the result, if its die is kept
    rerolled: tuple[bool, ...]  # once. A face that is rerolled until it passes is not there at all
    explodes: tuple[bool, ...]
    keeps: tuple[tuple[str, int], ...]
    compound: "Compound | None" = None  # if so, each face here is one of its totals

    @functools.cached_property
    def chances(self) -> tuple[float, ...]:
        """Of each face, after any reroll."""
        if self.compound:
            return tuple(self.compound.totals.values())
        faces, again = len(self.scores), sum(self.rerolled)
        return tuple((faces * (not rerolled) + again) / faces**2 for rerolled in self.rerolled)

    @functools.cached_property
    def chance_to_explode(self) -> float:
        return sum(chance for chance, more in zip(self.chances, self.explodes, strict=True) if more)

    def kept(self, dice: int) -> range:
        """The places of the dice that count, among so many sorted from the lowest."""
        low, high = 0, dice
        for kind, count in self.keeps:
            if kind in ("kh", "dl"):
                low = max(dice - count, 0) if kind == "kh" else count
            else:
                high = min(count, dice) if kind == "kl" else dice - count
        return range(low, max(high, low))

    def extra_dice(self, dice: int) -> list[float]:
        """The chance that explosions add 0, 1, 2… dice, until the rest is never seen."""
        again = self.chance_to_explode
        if not (again and dice):
            return [1.0]
        chances, logarithm = [], dice * math.log1p(-again)
        for extra in range(limits.DICE_WITH_EXPLOSIONS - dice):
            chances.append(math.exp(logarithm))
            ratio = again * (dice + extra) / (extra + 1)
            if ratio < 1 and chances[-1] * ratio / (1 - ratio) < UNSEEN:
                return chances
            logarithm += math.log(ratio)
        raise InputError(
            f"its explosions could pass the limit of {limits.DICE_WITH_EXPLOSIONS:,} dice"
        )

    def most_dice(self, dice: int) -> int:
        return dice + len(self.extra_dice(dice)) - 1


@dataclass(frozen=True)
class Compound:
    """A die whose explosions are added onto it, and so one die with many faces of unlike chance."""

    die: Pool  # that is really rolled. Each face scores itself

    @functools.cached_property
    def most_rolls(self) -> int:
        return self.die.most_dice(1)

    @functools.cached_property
    def totals(self) -> dict[int, float]:
        """The chance of each, lowest first."""
        die = self.die
        faces = list(zip(die.scores, die.chances, die.explodes, strict=True))
        if self.most_rolls * max(map(abs, die.scores)) > _LARGEST_TOTAL:
            raise InputError(f"one die could explode past the limit of {_LARGEST_TOTAL:,}")
        totals: dict[int, float] = defaultdict(float)
        rolling = {0: 1.0}
        for _roll in range(self.most_rolls):
            before, rolling = rolling, defaultdict(float)
            for (total, so_far), (face, chance, explodes) in product(before.items(), faces):
                (rolling if explodes else totals)[total + face] += so_far * chance
        return dict(sorted(totals.items()))


def pool_of(throw: Throw) -> Pool:
    """The number of dice is left to the caller, since it may be rolled."""
    return _pool_of(replace(throw, count=1))


@functools.lru_cache(maxsize=4096)
def _pool_of(throw: Throw) -> Pool:
    sides = len(throw.faces) or _whole(throw.sides)
    if not 1 <= sides <= limits.FACES_A_DIE:
        past = f"past the limit of {limits.FACES_A_DIE:,} faces a die"
        raise InputError(f"a die of {sides:,} faces is {past if sides > 0 else 'no die'}")
    faces = sorted(map(_whole, throw.faces)) or list(range(1, sides + 1))
    if not throw.once:
        faces = [face for face in faces if not _passes(face, *throw.rerolls)]
    if not faces:
        raise InputError("every face is rerolled, so the roll would never end")
    explodes = tuple(_passes(face, *throw.explodes) for face in faces)
    if all(explodes):
        raise InputError("every face explodes, so the roll would never end")
    rerolled = tuple(throw.once and _passes(face, *throw.rerolls) for face in faces)
    compound = Compound(Pool(tuple(faces), rerolled, explodes, ())) if throw.compounds else None
    if compound:
        faces = list(compound.totals)
        rerolled = explodes = (False,) * len(faces)
    least = -math.inf if throw.least is None else _whole(throw.least)
    most = math.inf if throw.most is None else _whole(throw.most)
    if least > most:
        raise InputError(f"no die can be at least {least} and at most {most}")
    shown = [int(min(max(face, least), most)) for face in faces]
    return Pool(
        scores=tuple(_score(face, throw) for face in shown),
        rerolled=rerolled,
        explodes=explodes,
        keeps=tuple((kind, max(_whole(count), 0)) for kind, count in throw.keeps),
        compound=compound,
    )


def _score(face: int, throw: Throw) -> int:
    if throw.counted is None:
        return face
    fails = throw.fails is not None and _passes(face, throw.fails)
    return int(_passes(face, throw.counted)) - int(fails)


def _passes(face: int, *tests: Test) -> bool:
    return any(FUNCTIONS[test.sign](face, bind(test.against, {})) for test in tests)


def _whole(expression: Expression) -> int:
    value = bind(expression, {})
    assert isinstance(value, int | float)
    return math.floor(value)
