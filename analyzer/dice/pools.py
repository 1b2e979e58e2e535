"""A throw with no names, as a table of what each face does. Rolling and solving start from it."""

import functools
import math
from collections import defaultdict
from dataclasses import dataclass, replace
from itertools import compress, product

from analyzer import limits
from analyzer.dice.expressions import FUNCTIONS, Expression, Test, Throw, bind
from analyzer.errors import InputError

_NEGLIGIBLE = 1e-15  # explosions are followed until the chance of any more is below this
_LARGEST_TOTAL = 10_000  # that one compounding die may reach


@dataclass(frozen=True)
class FaceTable:
    """What each face of a throw's dice does, and which of the dice are kept.

    `scores`, `rerolled` and `explodes` have an entry for each face, lowest first. A face that is
    rerolled until it goes away can never stand, and has no entry.
    """

    scores: tuple[int, ...]  # what the face adds to the result, if its die is kept
    rerolled: tuple[bool, ...]  # whether the face is rerolled once
    explodes: tuple[bool, ...]
    keeps: tuple[tuple[str, int], ...]  # kh, kl, dh or dl, and how many
    compound: "Compound | None" = None  # if there is one, each face here is one of its totals

    @functools.cached_property
    def chances(self) -> tuple[float, ...]:
        """The chance of each face, after any reroll."""
        if self.compound:
            return tuple(self.compound.totals.values())
        faces = len(self.scores)
        # Count the pairs of a roll and a reroll that end on a face.
        ways_by_reroll = sum(self.rerolled)
        chance_if_rerolled = ways_by_reroll / faces**2
        chance_if_it_stands = (faces + ways_by_reroll) / faces**2
        return tuple(
            chance_if_rerolled if rerolled else chance_if_it_stands for rerolled in self.rerolled
        )

    @functools.cached_property
    def chance_to_explode(self) -> float:
        return sum(compress(self.chances, self.explodes))

    def kept(self, dice: int) -> range:
        """The indices of the dice that count, among so many sorted from the lowest."""
        low, high = 0, dice
        for kind, count in self.keeps:
            if kind == "kh":
                low = max(dice - count, 0)
            elif kind == "dl":
                low = count
            elif kind == "kl":
                high = min(count, dice)
            else:
                high = dice - count
        return range(low, max(high, low))

    def extra_dice(self, dice: int) -> list[float]:
        """The chances that explosions add 0, 1, 2… dice to so many, until the rest is negligible.

        This is a negative binomial distribution, worked in logarithms so as not to underflow.
        """
        if self.chance_to_explode == 0 or dice == 0:
            return [1.0]
        chances = []
        log_chance = dice * math.log1p(-self.chance_to_explode)
        for extra in range(limits.DICE_WITH_EXPLOSIONS - dice):
            chances.append(math.exp(log_chance))
            ratio_to_next = self.chance_to_explode * (dice + extra) / (extra + 1)
            if ratio_to_next < 1:
                # The ratios only fall, so a geometric series bounds the tail.
                tail = chances[-1] * ratio_to_next / (1 - ratio_to_next)
                if tail < _NEGLIGIBLE:
                    return chances
            log_chance += math.log(ratio_to_next)
        raise InputError(
            f"its explosions could pass the limit of {limits.DICE_WITH_EXPLOSIONS:,} dice"
        )

    def most_dice(self, dice: int) -> int:
        """The most dice that so many can become by exploding, but for a negligible chance."""
        return dice + len(self.extra_dice(dice)) - 1


@dataclass(frozen=True)
class Compound:
    """A die whose explosions are added onto it. It acts as one die with a face for each total."""

    die: FaceTable  # the die that is really rolled. Each face scores its own number

    @functools.cached_property
    def most_rolls(self) -> int:
        return self.die.most_dice(1)

    @functools.cached_property
    def totals(self) -> dict[int, float]:
        """The chance of each total, lowest first."""
        die = self.die
        faces = list(zip(die.scores, die.chances, die.explodes, strict=True))
        if self.most_rolls * max(map(abs, die.scores)) > _LARGEST_TOTAL:
            raise InputError(f"one die could explode past the limit of {_LARGEST_TOTAL:,}")
        totals: dict[int, float] = defaultdict(float)
        still_rolling = {0: 1.0}  # the chance of each total so far, for a die that goes on
        for _roll in range(self.most_rolls):
            exploded: dict[int, float] = defaultdict(float)
            for (total, so_far), (face, chance, explodes) in product(still_rolling.items(), faces):
                if explodes:
                    exploded[total + face] += so_far * chance
                else:
                    totals[total + face] += so_far * chance
            still_rolling = exploded
        return dict(sorted(totals.items()))


def face_table_of(throw: Throw) -> FaceTable:
    """The face table of a throw. Its number of dice is left to the caller, as it may be rolled."""
    return _face_table(replace(throw, count=1))


@functools.lru_cache(maxsize=4096)
def _face_table(throw: Throw) -> FaceTable:
    faces = _faces_of(throw)
    if not throw.once:
        faces = [face for face in faces if not _passes(face, *throw.rerolls)]
    if not faces:
        raise InputError("every face is rerolled, so the roll would never end")
    explodes = tuple(_passes(face, *throw.explodes) for face in faces)
    if all(explodes):
        raise InputError("every face explodes, so the roll would never end")
    rerolled = tuple(throw.once and _passes(face, *throw.rerolls) for face in faces)
    compound = None
    if throw.compounds:
        compound = Compound(FaceTable(tuple(faces), rerolled, explodes, keeps=()))
        faces = list(compound.totals)
        rerolled = explodes = (False,) * len(faces)
    return FaceTable(
        scores=tuple(_score(face, throw) for face in _clamped(faces, throw)),
        rerolled=rerolled,
        explodes=explodes,
        keeps=tuple((kind, max(_whole(count), 0)) for kind, count in throw.keeps),
        compound=compound,
    )


def _faces_of(throw: Throw) -> list[int]:
    """The numbers on a throw's die, lowest first."""
    sides = len(throw.faces) if throw.faces else _whole(throw.sides)
    if sides < 1:
        raise InputError(f"a die of {sides:,} faces is no die")
    if sides > limits.FACES_A_DIE:
        raise InputError(
            f"a die of {sides:,} faces is past the limit of {limits.FACES_A_DIE:,} faces a die"
        )
    if throw.faces:
        return sorted(map(_whole, throw.faces))
    return list(range(1, sides + 1))


def _clamped(faces: list[int], throw: Throw) -> list[int]:
    """What each face counts as, under the throw's `least` and `most`."""
    least = -math.inf if throw.least is None else _whole(throw.least)
    most = math.inf if throw.most is None else _whole(throw.most)
    if least > most:
        raise InputError(f"no die can be at least {least} and at most {most}")
    return [int(min(max(face, least), most)) for face in faces]


def _score(face: int, throw: Throw) -> int:
    """What a face adds to the result: its number, or 1, 0 or -1 if the dice are counted."""
    if throw.counted is None:
        return face
    score = 0
    if throw.fails is not None and _passes(face, throw.fails):
        score -= 1
    if _passes(face, throw.counted):
        score += 1
    return score


def _passes(face: int, *tests: Test) -> bool:
    """Whether a face passes any of the tests."""
    return any(FUNCTIONS[test.sign](face, bind(test.against, {})) for test in tests)


def _whole(expression: Expression) -> int:
    """The value of an expression with no names or dice, rounded down."""
    value = bind(expression, {})
    assert isinstance(value, int | float)
    return math.floor(value)
