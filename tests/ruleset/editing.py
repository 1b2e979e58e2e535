import shutil
import subprocess
from pathlib import Path

import pytest

from analyzer import load
from analyzer.games.registry import load_game
from analyzer.run.digest import digest

PRICES = {"knights": 75, "field-cannon": 12.125, "rat": 4.5}


def edit(ruleset, changes, out, force=False):
    """`prices --set … --write`, with no price suggested and so no battle fought."""
    study = load(ruleset, changes=changes)
    study.write_prices(study.rosters().assign(suggested=None), out, force=force)


def write_repriced(ruleset, prices, out, force=False):
    edit(ruleset, [f"{roster}.points={price:.4f}" for roster, price in prices.items()], out, force)


def assert_repriced(source, copy, prices):
    expected = load_game(source).source.tree.get("rosters")
    for roster, points in prices.items():
        expected[roster]["points"] = points
    assert load_game(copy).source.tree.get("rosters") == expected


def assert_edited(ruleset, changes, out):
    """The copy plays as the original does with `--set`."""

    def played(game):
        fights = [digest(game.battles.signature(roster)) for roster in sorted(game.rosters)]
        return fights, game.settings, listed(game)

    def listed(game):
        return {r.id: (str(r.name), r.points, r.most_copies) for r in game.rosters.values()}

    assert played(load_game(out)) == played(load_game(ruleset, None, changes))


needs_libreoffice = pytest.mark.skipif(not shutil.which("soffice"), reason="needs LibreOffice")


def through_libreoffice(path, *more):
    profile = f"-env:UserInstallation={(Path.cwd() / 'profile').as_uri()}"
    command = ["soffice", profile, "--headless", "--convert-to", "xlsx", "--outdir", "again", path]
    subprocess.run([*command, *more], check=True, capture_output=True, timeout=200)
    return Path("again") / path.name
