"""How far the price formula misses, and what it costs.

`python benchmarks/formula.py [RULESET…] [--effort quick] [--seed 7]` prints a row for each ruleset.
"""

import argparse
import time

import analyzer
from analyzer.analysis.battles.fighting import metering
from analyzer.ruleset.sources import shipped


def miss(error: dict[str, float] | None) -> str:
    if error is None:
        return ""
    return f"{error['typical']:.1%} ({error['low']:.1%}–{error['high']:.1%})"


def row(ruleset: str, effort: str, seed: int, threads: int | None) -> list[str]:
    study = analyzer.load(ruleset, seed=seed, threads=threads)
    started = time.process_time()
    with metering() as meter:
        run = study.formula(effort=effort).attrs["run"]
    error, battles = run["error"], run["formula_battles"]
    worst = [
        f"{each['formula']:g} for {each['fair']:.0f} ({each['low']:.0f}–{each['high']:.0f})"
        for each in run["underpriced"][:1]
    ]
    return [
        f"`{ruleset}`",
        effort,
        miss(error),
        f"{error['most']:.0%} ({error['most_low']:.0%}–{error['most_high']:.0%})",
        f"{run['noise']:.1%}",
        miss(run["roster_error"]),
        miss(run["own_error"]),
        miss(run["own_roster_error"]),
        "".join(worst),
        f"{meter.battles / (meter.battles - battles):.1f}",
        f"{time.process_time() - started:.0f}",
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rulesets", nargs="*", default=list(shipped()))
    parser.add_argument("--effort", default="normal")
    parser.add_argument("--seed", type=int, default=7)
    parser.add_argument("--threads", type=int)
    asked = parser.parse_args()
    print(
        "| Ruleset | Effort | Median miss | Nine in ten | Luck | On its rosters | Its own formula "
        "| That, on its rosters | Best bargain | Pricings | CPU seconds |"
    )
    for ruleset in asked.rulesets:
        cells = row(ruleset, asked.effort, asked.seed, asked.threads)
        print(f"| {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
