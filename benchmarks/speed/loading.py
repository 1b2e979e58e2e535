"""Opening the largest YAML ruleset that the limits allow, and one a tenth of its size."""

import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from ruamel.yaml import YAML

import analyzer
from speed.measuring import Row, interleaved, pin, ratios, span, timer

ROSTERS, MODELS, WEAPONS = 500, 10, 6


def _ruleset(folder: Path, rosters: int) -> Path:
    lines = ["format: 1", "game: urban", "rosters:"]
    for roster in range(rosters):
        lines += [f"  roster-{roster}:", f"    points: {100 + roster}", "    models:"]
        for model in range(MODELS):
            lines += [f"      - name: Model {model}", "        hp: 10", "        speed: 12"]
            lines += ["        weapons:"]
            lines += [
                f"          - {{name: Gun {n}, damage: {1 + n}d6, range: {10 + model}}}"
                for n in range(WEAPONS)
            ]
    path = folder / f"{rosters}.yaml"
    path.write_text("\n".join(lines))
    return path


def rows(repeats: int) -> Iterator[Row]:
    pin()
    with tempfile.TemporaryDirectory() as folder:
        small, large = (_ruleset(Path(folder), size) for size in (ROSTERS // 10, ROSTERS))
        text, parser = small.read_text(), YAML(typ="safe", pure=True)
        analyzer.load(small)
        few, many, parsing = interleaved(
            repeats,
            *(timer(partial(analyzer.load, path)) for path in (small, large)),
            timer(lambda: list(parser.parse(text))),
        )
        size = f"{large.stat().st_size / 1e6:.1f} MB"
    times = {"here": span(few), "there": span(parsing)}
    yield Row("Loading 50 rosters", "only parsing in Python", ratios(parsing, few), "×", 2, **times)
    label = f"Ten times the rosters, {size}: time"
    yield Row(label, "50", ratios(many, few), "×", 13, None, True, span(many), span(few))
