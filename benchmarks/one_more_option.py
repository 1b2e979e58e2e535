"""Does one more option ever hurt? Run `python -m benchmarks.one_more_option GAME`.

With one more weapon or optional ability, or better stats, at the same price, a side may
lose no more than 5 points of score. The exit status is 1 if one clearly does.
"""

import argparse
import importlib
import sys

from analyzer.ruleset.sources import shipped
from analyzer.run.seeds import generator_for
from benchmarks.law import custom
from benchmarks.law.sweep import MOST_LOSS, ruleset_of, sweep

DRAWERS = {
    "urban": "benchmarks.law.urban",
    "5150": "benchmarks.law.chain_reaction",
    "blades": "benchmarks.law.blades",
}
SHOWN = 10

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=shipped())
    parser.add_argument("--cases", type=int, default=400)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--tactics", default="skilled", choices=("skilled", "learned"))
    parser.add_argument("--choices", action="store_true", help="give a starter system abilities")
    parser.add_argument("--show", type=int, nargs="+", help="print these cases as a ruleset")
    args = parser.parse_args()
    module = DRAWERS.get(args.game)
    if module:
        draw = importlib.import_module(module).draw_case
    else:
        draw = (custom.choice_drawer if args.choices else custom.drawer)(args.game)
    if args.show:
        cases = {n: draw(generator_for(args.seed, "law", n)) for n in args.show}
        print(ruleset_of(args.game, cases))
        sys.exit()
    found = sweep(args.game, draw, range(args.cases), args.seed, args.tactics)
    outcomes = sorted(found, key=lambda outcome: -outcome.loss)
    print(f"{args.game}, {args.cases} cases, seed {args.seed}; ± is a 95% interval. The worst:")
    print(*outcomes[:SHOWN], sep="\n")
    over = sum(o.loss > MOST_LOSS and not o.case.excuse for o in outcomes)
    broken = sum(outcome.breaks_law for outcome in outcomes)
    print(f"{over} lose over {100 * MOST_LOSS:g} points with no rule to blame, {broken} clearly so")
    sys.exit(1 if broken else 0)
