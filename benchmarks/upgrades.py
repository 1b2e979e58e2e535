"""Are planted faults in upgrades found, and what do upgrades cost to price?

Run `python benchmarks/upgrades.py planted` or `python benchmarks/upgrades.py cost`. Both fight
real battles at quick effort, on one thread.
"""

import argparse
import tempfile
import time
from pathlib import Path

import numpy as np

import analyzer

SEEDS = 12
CHEAP_SWAP = """
format: 1
extends: quality-defence
upgrades:
  blaster: {points: 5, replaces: Rifle, weapons: [{name: Blaster, range: 24, attacks: 2}]}
rosters:
  conscripts: {upgrades: [flak-vests, blaster]}
"""
# His order helps only a unit with one tag, and only while he is in it.
NARROW_HERO = """
format: 1
extends: quality-defence
tags: [drilled]
abilities:
  volley:
    effects:
      - {when: attacking, whom: friends, within: 0, if: attacker.drilled, add: {weapon.attacks: 2}}
rosters:
  conscripts: {tags: [drilled]}
  drillmaster:
    faction: FACTION
    points: 45
    limit: 1
    abilities: [volley]
    joins: HOSTS
    weapons: [{name: Cane}]
"""


def _at_fair_prices(folder: Path) -> str:
    """The starter with its guessed prices mended, so that only the planted fault stands out."""
    study = analyzer.load("quality-defence", threads=1)
    study.write_prices(study.prices(effort="quick"), folder / "fair.yaml")
    return "extends: fair.yaml"


def planted(folder: Path) -> None:
    rosters = analyzer.load("quality-defence").rosters().set_index("roster")
    faction = rosters.faction["conscripts"]
    hosts = list(rosters.index[(rosters.faction == faction) & (rosters.models > 1)])
    hero = NARROW_HERO.replace("FACTION", faction).replace("HOSTS", str(hosts))
    parent = _at_fair_prices(folder)
    for text, part in ((CHEAP_SWAP, "blaster"), (hero, "drillmaster")):
        path = folder / f"{part}.yaml"
        path.write_text(text.replace("extends: quality-defence", parent))
        found = named = 0
        for seed in range(1, SEEDS + 1):
            table = analyzer.load(path, seed=seed, threads=1).strongest(effort="quick")
            units = table.army[0].split(",")
            found += any(unit.startswith("conscripts") and part in unit for unit in units)
            named += f"conscripts+{part}" in table.attrs["run"]["always_taken"]
        print(f"{part}: in the strongest army in {found} of {SEEDS} seeds; always taken in {named}")


def _made_up(rosters: int, has_upgrades: bool) -> str:
    """A game of `two-actions` in which each roster may have five upgrades of its own."""
    generator = np.random.default_rng(1)
    kinds = ("hp: 4", "toughness: 1", "move: 2", "weapon.attacks: 1", "weapon.strength: 1")
    upgrades, units = [], []
    for n in range(rosters):
        hp, attacks, strength = generator.integers((8, 2, 3), (25, 5, 6))
        upgrades += [f"  u{n}-{k}: {{points: 12, add: {{{kind}}}}}" for k, kind in enumerate(kinds)]
        offered = ", ".join(f"u{n}-{k}" for k in range(len(kinds) * has_upgrades))
        units.append(
            f"  r{n}: {{points: {round(7 * (hp * attacks * strength) ** 0.5)}, hp: {hp}, "
            f"upgrades: [{offered}], "
            f"weapons: [{{name: Axe, range: 1, attacks: {attacks}, strength: {strength}}}]}}"
        )
    sections = ["upgrades:", *upgrades] if has_upgrades else []
    return "\n".join(["format: 1", "based_on: two-actions", *sections, "rosters:", *units])


def cost(folder: Path) -> None:
    analyzer.load("two-actions").battle("levy", "levy", battles=2)  # any compile comes first
    last = None
    for rosters, has_upgrades in ((30, False), (30, True), (300, True)):
        path = folder / "made-up.yaml"
        path.write_text(_made_up(rosters, has_upgrades))
        start = time.process_time()
        analyzer.load(path, threads=1, cache=False).prices(effort="quick")
        seconds = time.process_time() - start
        ratio = f", {seconds / last:.1f} times the last" if last else ""
        print(f"{rosters} rosters, {5 * rosters * has_upgrades} upgrades: {seconds:.0f} s{ratio}")
        last = seconds


if __name__ == "__main__":
    checks = {check.__name__: check for check in (planted, cost)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("check", choices=checks)
    with tempfile.TemporaryDirectory() as scratch:
        checks[parser.parse_args().check](Path(scratch))
