"""What the scripts that measure tactics share. It knows games only through `Game`."""

import numpy as np

from analyzer.analysis.battles.armies import Recruiter
from analyzer.analysis.battles.fighting import fight
from analyzer.analysis.intervals import Z
from analyzer.analysis.rosters import no_armies, printed_prices
from analyzer.analysis.settings import Run
from analyzer.games.game import Game
from analyzer.run.seeds import generator_for, seed_for
from analyzer.skirmish.matchups import Armies, Counts, Numbers, Styles
from analyzer.skirmish.tally import Tally

MOST_COPIES = 5
DRAWN_FOR_EACH_KEPT = 8
SCREENING_BATTLES = 6

Pairings = tuple[Armies, Armies]


def tallies(
    game: Game,
    pairings: Pairings,
    tactics: tuple[str, str],
    battles: int,
    *seed: object,
    styles: Styles | None = None,
) -> Counts:
    """The same `seed` gives the same terrain and dice, whatever the tactics and `styles`."""
    seeds = generator_for(seed_for(0, *seed)).integers(2**62, size=len(pairings[0]))
    run = Run(threads=1, tactics=tactics, cache=False, styles=styles or {})
    return fight(game, pairings, seeds, battles, printed_prices(game), run, "").tallies


def scores(
    game: Game,
    pairings: Pairings,
    tactics: tuple[str, str],
    battles: int,
    *seed: object,
    styles: Styles | None = None,
) -> Numbers:
    counts = tallies(game, pairings, tactics, battles, *seed, styles=styles)
    return (counts[:, Tally.WINS] + counts[:, Tally.DRAWS] / 2) / battles


def error_of(samples: Numbers) -> float:
    """Of the mean. A sample is a whole pairing, since its battles share their armies."""
    return float(samples.std(ddof=1) / np.sqrt(len(samples)))


def percent(samples: Numbers, sign: str = "") -> str:
    return f"{100 * samples.mean():{sign}.1f} ± {100 * Z * error_of(samples):.1f}"


def recruiter(game: Game, *seed: object) -> Recruiter:
    return Recruiter(game, printed_prices(game), generator_for(seed_for(0, "armies", *seed)))


def mirrored(game: Game, count: int, share: float, *seed: object) -> Pairings:
    """Random armies of that share of the budget, each against itself."""
    drawer = recruiter(game, *seed)
    armies = drawer.draw(np.full(count, share * drawer.budget), None)
    return armies, armies


def drawn_rosters(game: Game) -> list[str]:
    ids = list(game.rosters)
    return [ids[n] for n in recruiter(game).rated]


def close_fights(game: Game, roster: str, count: int, seed: int) -> Pairings:
    """A small army of one roster, and opponents of one or two that are about its match.

    Equal points will not do: in a fight that is won or lost anyway, play makes no difference.
    """
    ids, prices, infos = list(game.rosters), printed_prices(game), list(game.rosters.values())
    fighters = np.array([n for n in recruiter(game).rated if not infos[n].support])
    own, drawn = ids.index(roster), count * DRAWN_FOR_EACH_KEPT
    a, b = no_armies(game, 2, drawn)
    most = min(infos[own].most_copies, MOST_COPIES)
    a[:, own] = np.clip(1.5 * np.median(prices[fighters]) // prices[own], 1, most)
    if infos[own].support:
        a[:, fighters[prices[fighters].argmin()]] = a[:, own]
    generator = generator_for(seed, "opponents", roster)
    for army in b:
        size = min(generator.integers(1, 3), len(fighters))
        army[generator.choice(fighters, size, replace=False)] = 1
    screened = scores(game, (a, b), ("skilled", "skilled"), SCREENING_BATTLES, seed, "screening")
    closest = np.argsort(abs(screened - 0.5), kind="stable")[:count]
    return a[closest], b[closest]
