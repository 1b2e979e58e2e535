"""Urban's battles, and battlesim's own game as a ruleset, against battlesim."""

import subprocess
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import analyzer
from speed.armies import GUNS, MELEE, TWENTY, fighting
from speed.measuring import Row, interleaved, pin, rate, ratios

# Models a side, the floor and goal, battles to time, and the matchups.
SIZES = (
    (5, 2, 8, 4000, {", melee": MELEE, ", guns": GUNS}),
    (20, None, None, 600, {"": TWENTY}),
)


def _ask(peer: subprocess.Popen[str], models: int, calls: int, k: int) -> float:
    print(models, calls, k, file=peer.stdin, flush=True)
    return float(peer.stdout.readline())


def rows(repeats: int) -> Iterator[Row]:
    pin()
    study = analyzer.load("urban", scenario="ruins", threads=1, cache=False)
    words = ["uv", "run", "--quiet", "--script", Path(__file__).with_name("peer_battlesim.py")]
    with subprocess.Popen(words, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as peer:
        _ask(peer, 5, 1, 1)  # compiles
        # Its units walk straight at the nearest enemy, which is what `charge` does.
        path = Path(__file__).with_name("droids.yaml")
        own = analyzer.load(path, tactics="charge", threads=1, cache=False)
        theirs, ours = interleaved(
            repeats, partial(_ask, peer, 5, 6, 300), fighting(own, ("droid:5", "clone:5"), 3000)
        )
        label, figures = "battlesim's game as a ruleset, 5 a side", ratios(theirs, ours)
        yield Row(label, "battlesim, k=300", figures, "×", 5, 25, False, rate(ours), rate(theirs))
        for models, floor, goal, battles, matchups in SIZES:
            # A call of `simulate_k` draws one terrain and one deployment for all its battles.
            reused, fresh, *all_ours = interleaved(
                repeats,
                partial(_ask, peer, models, 6, 300),
                partial(_ask, peer, models, 30, 1),
                *(fighting(study, armies, battles) for armies in matchups.values()),
            )
            for kind, ours in zip(matchups, all_ours, strict=True):
                for k, theirs in ((300, reused), (1, fresh)):
                    label, peers = f"Urban, {models} a side{kind}", f"battlesim, k={k}"
                    figures = ratios(theirs, ours)
                    yield Row(
                        label, peers, figures, "×", floor, goal, False, rate(ours), rate(theirs)
                    )
