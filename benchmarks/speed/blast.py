"""A grenade on the ship's deck, against the same thing in plain Python."""

import functools
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from random import random

from analyzer.analysis.settings import TRIALS
from analyzer.games.chain_reaction.data.maps.plan import Cell
from analyzer.games.chain_reaction.data.maps.reading import open_plan
from analyzer.games.chain_reaction.data.maps.wave import spread
from analyzer.games.chain_reaction.data.vocabulary import NO_EFFECT, Landing, numbered
from analyzer.games.chain_reaction.odds.blast import charge_of
from analyzer.games.chain_reaction.odds.cases import BlastCase
from analyzer.games.game import Game
from analyzer.games.registry import load_game
from analyzer.ruleset.files import Files
from analyzer.skirmish.matchups import Counts
from speed.measuring import Row, check_counts, interleaved, pin, rate, ratios, timer

MAP = "ship"


def _compiled(game: Game) -> Counts:
    return game.rules["blast"].experiment(BlastCase(map=MAP)).odds.counts(TRIALS, 1, 1)


def _plain(game: Game) -> list[int]:
    """Each figure's hits and casualties. It too spreads the wave just once from each square."""
    rules, plan = game.ruleset, open_plan(MAP, Path(), Files())
    grenade, throw, harm = rules.weapons["grenade"], rules.tables.throw, rules.base.damage
    figures = [
        (2 * n, plan.marks[mark], figure.rep, rules.impact(grenade, figure.armour or "soft"))
        for n, (mark, figure) in enumerate(plan.figures.items())
    ]
    wave = functools.cache(partial(spread, plan, charge=charge_of(rules, grenade)))

    def caught(way: Landing, inches: int) -> list[tuple[int, Cell, int, int]]:
        return [figure for figure in figures if figure[1] in wave(plan.landing(way, inches))]

    in_hand, on_target = caught(Landing.IN_HAND, 0), caught(Landing.ON_TARGET, 0)
    astray = [[caught(numbered(Landing, w), n) for n in throw.distances] for w in throw.directions]
    felled = [result in ("out", "dead") for result in harm.recovery]
    tally, thrower, dead_on = [0] * 2 * len(figures), figures[0][2], harm.dead_on
    for _ in range(TRIALS):
        # `random() * 6 < rep` is a d6 that shows Rep or less, and far quicker than `randint`.
        passed = (random() * 6 < thrower) + (random() * 6 < thrower)
        if passed == 1:
            victims = astray[int(random() * 6)][int(random() * 6)]
        else:
            victims = on_target if passed else in_hand
        for at, _, rep, impact in victims:
            if not passed and random() * 6 < rep:
                continue
            tally[at] += 1
            if impact != NO_EFFECT:
                face = random() * 6
                if (
                    face < dead_on
                    or face < impact
                    or felled[(random() * 6 < rep) + (random() * 6 < rep)]
                ):
                    tally[at + 1] += 1
    return tally


def rows(repeats: int) -> Iterator[Row]:
    pin()
    game = load_game("5150")
    exact = game.rules["blast"].experiment(BlastCase(map=MAP)).odds.exact()
    check_counts("analyzer", _compiled(game), exact, TRIALS)
    check_counts("plain Python", _plain(game), exact, TRIALS)
    timers = timer(partial(_compiled, game), TRIALS), timer(partial(_plain, game), TRIALS)
    ours, theirs = interleaved(repeats, *timers)
    label, figures = "Blast spread on the deck", ratios(theirs, ours)
    yield Row(label, "plain Python", figures, "×", 30, 100, here=rate(ours), there=rate(theirs))
