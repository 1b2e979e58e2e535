"""The parts of the page. Each is a template, and a function that gathers what it shows."""

import base64
import math
from collections.abc import Callable, Mapping
from typing import Any

import pandas as pd

from analyzer.api import chart, roll
from analyzer.errors import InputError
from analyzer.report.site.pages import templates
from analyzer.report.site.price_bars import price_bars
from analyzer.ruleset.model.names import loosely
from analyzer.ruleset.model.tree import shipped, shipped_games
from analyzer.ruleset.sources import read_shipped
from analyzer.studio.exports import written
from analyzer.studio.forms import Former, label_of, name_of
from analyzer.studio.workbench import Workbench

Asked = Mapping[str, str]
Values = dict[str, Any]

_ROWS_A_PAGE = 60
_TRIALS = 20_000  # these figures must come at once
_MOST_RESULTS = 120  # of a roll, that are listed
_NOT_SECTIONS = ("rosters", "questions", "faults", "assumptions")
_FIRST_SECTIONS = ("attack", "abilities", "weapons", "factions", "scenario")
_PRICE_COLUMNS = ["roster", "points", "fair", "low", "high", "verdict", "note"]


def part(bench: Workbench, name: str, asked: Asked) -> str:
    if bench.draft is None and name not in ("header", "open", "dice", "roll"):
        name = "open"
    game = bench.snapshot.game if bench.snapshot else None
    values: Values = {"bench": bench, "draft": bench.draft, "game": game, "asked": asked}
    try:
        values |= PARTS[name](bench, asked)
    except InputError as error:
        name, values = "problem", {"lines": str(error).splitlines()}
    return templates(__package__).get_template(f"{name}.html").render(values)


def _nothing(bench: Workbench, asked: Asked) -> Values:
    return {}


def _open(bench: Workbench, asked: Asked) -> Values:
    names = {id: name_of(read_shipped(path), id) for id, path in shipped().items()}
    games = {id: name for id, name in names.items() if id in shipped_games()}
    systems = {id: name for id, name in names.items() if id not in games}
    return {"files": {name: name for name in bench.rulesets()}, "games": games, "systems": systems}


def _prices(bench: Workbench) -> tuple[pd.DataFrame, str]:
    """A row for each roster of the draft; and whether they are stale, estimates or final."""
    assert bench.draft
    rosters = bench.draft.tree.entries["rosters"].entries
    shown = bench.board.prices
    table = pd.DataFrame(
        {"roster": list(rosters), "name": [name_of(n, id) for id, n in rosters.items()]}
    )
    figures = shown.table if shown else pd.DataFrame(columns=_PRICE_COLUMNS)
    table = table.merge(figures[_PRICE_COLUMNS], how="left", on="roster")
    known = bench.snapshot.game.rosters if bench.snapshot else {}
    table["points"] = [known[id].points if id in known else None for id in rosters]
    table["faction"] = [known[id].faction if id in known else "" for id in rosters]
    table = table.astype(dict.fromkeys(["points", "fair", "low", "high"], float))
    state = "stale"
    if shown and shown.study is bench.study and not bench.faults:
        state = "final" if shown.is_final else "estimate"
    return table.fillna({"verdict": "", "note": ""}), state


def _list(bench: Workbench, asked: Asked) -> Values:
    table, state = _prices(bench)
    bars, wanted = price_bars(table), loosely(asked.get("find", "").strip())
    if wanted:
        words = table.roster + " " + table.name + " " + table.faction
        table = table[[wanted in loosely(text) for text in words]]
    orders = {
        "name": table.name.str.lower(),
        "points": -table.points,
        "gap": table.points / table.fair,
    }
    if (order := orders.get(asked.get("order", ""))) is not None:
        table = table.loc[order.sort_values(kind="stable").index]
    pages = max(math.ceil(len(table) / _ROWS_A_PAGE), 1)
    page = min(int(asked["page"]) if asked.get("page", "").isdecimal() else 0, pages - 1)
    rows = list(table[page * _ROWS_A_PAGE :].head(_ROWS_A_PAGE).itertuples())
    run = bench.snapshot.settings if bench.snapshot else None
    return {"rows": rows, "bars": bars, "state": state, "page": page, "pages": pages, "run": run}


def _price(bench: Workbench, asked: Asked) -> Values:
    table, state = _prices(bench)
    table = table[table.roster == asked.get("id")]
    return {"row": next(table.itertuples(), None), "bars": price_bars(table), "state": state}


def _damage(bench: Workbench, asked: Asked) -> Values:
    if bench.faults or not bench.snapshot or asked.get("id") not in bench.snapshot.game.rosters:
        return {"row": None}
    table = bench.sound_study().damage(asked["id"], summary=True, trials=_trials(bench))
    return {"row": next(table.itertuples()), "run": table.attrs["run"]}


def _trials(bench: Workbench) -> int:
    slow = bench.sound_snapshot().game.damage.trials
    return min(_TRIALS, slow.in_table // 4) if slow else _TRIALS


def _former(bench: Workbench) -> Former:
    assert bench.draft
    if not bench.shape:
        bench.sound_study()
    assert bench.shape
    return Former(bench.shape, bench.draft.tree, bench.draft.inherited)


def _unit(bench: Workbench, asked: Asked) -> Values:
    path = ("rosters", asked.get("id", ""))
    if not (node := bench.draft and bench.draft.tree.at(path)):
        return {"form": None}
    faults = [f for f in bench.faults if f.path[:2] == path or bench.last_edited[:2] == path]
    return {
        "form": _former(bench).form(path, faults, bench.last_edited),
        "name": name_of(node, path[1]),
    }


def _rules(bench: Workbench, asked: Asked) -> Values:
    former = _former(bench)
    assert bench.shape
    assert bench.draft
    tree, fields = bench.draft.tree, bench.shape.root.fields
    keys = [
        k
        for k, spec in fields.items()
        if spec.kind in ("object", "array") and k not in _NOT_SECTIONS
    ]
    keys = [
        k
        for k in dict.fromkeys([*_FIRST_SECTIONS, *keys])
        if k in keys and (k != "readings" or tree.child("questions"))
    ]
    section, id = asked.get("section") or keys[0], asked.get("id", "")
    path: list[str] = [section] if section in keys else []
    entries = None
    if path and fields[section].holds_records:
        own = tree.child(section)
        entries = {key: name_of(node, key) for key, node in (own.entries if own else {}).items()}
        path += [id]
    form = (
        None
        if entries is not None and id not in entries
        else former.form(path, bench.faults, bench.last_edited)
    )
    return {
        "sections": {key: label_of(key) for key in keys},
        "section": section,
        "entries": entries,
        "form": form,
        "is_own": former.is_own(path),
    }


def _odds(bench: Workbench, asked: Asked) -> Values:
    if bench.faults or not bench.snapshot:
        return {"table": None}
    rosters = [r.id for r in bench.snapshot.game.rosters.values() if r.rated and not r.parts]
    a, b = (
        asked[side] if asked.get(side) in rosters else rosters[n]
        for side, n in (("a", 0), ("b", -1))
    )
    table = bench.sound_study().attack(a, b, trials=_TRIALS)
    return {
        "table": table[table.measure == "damage"].head(_MOST_RESULTS),
        "run": table.attrs["run"],
    }


def _battle(bench: Workbench, asked: Asked) -> Values:
    study = bench.sound_study()
    rosters = bench.sound_snapshot().game.rosters
    faults = {}
    for side, army in bench.armies.items():
        for gone in army.keys() - rosters.keys():
            del army[gone]
        try:
            faults[side] = study.army_faults(army) if army else []
        except InputError as error:
            faults[side] = [str(error)]
    totals = {
        side: sum((rosters[id].points or 0) * n for id, n in army.items())
        for side, army in bench.armies.items()
    }
    return {"faults": faults, "totals": totals}


def _roll(bench: Workbench, asked: Asked) -> Values:
    texts = [text for text in asked.get("dice", "").split(";") if text.strip()]
    if not texts:
        return {"tables": []}
    whole = roll(texts, seed=bench.options.seed, lang=bench.lang)
    tables = (
        [whole]
        if len(texts) == 1
        else [roll(t, seed=bench.options.seed, lang=bench.lang) for t in texts]
    )
    picture = written("dice.png", lambda path: chart(whole, path))
    return {"tables": tables, "most": _MOST_RESULTS, "png": base64.b64encode(picture).decode()}


def _changes(bench: Workbench, asked: Asked) -> Values:
    assert bench.draft
    if bench.faults or not bench.snapshot:
        return {"rosters": None, "rules": []}
    try:
        old = bench.load(saved=True)
    except InputError:  # the file itself has mistakes
        return {"rosters": None, "rules": []}
    differences = bench.snapshot.differences_from(old)
    return {"rosters": differences.rosters, "rules": differences.rules}


def _sound(bench: Workbench, asked: Asked) -> Values:
    bench.sound_study()
    return {}


PARTS: dict[str, Callable[[Workbench, Asked], Values]] = {
    **dict.fromkeys(("header", "units", "counsel", "dice", "shifts"), _nothing),
    **dict.fromkeys(("rebalance", "rebalanced", "export", "downloads", "fight"), _sound),
    "open": _open,
    "list": _list,
    "price": _price,
    "damage": _damage,
    "unit": _unit,
    "rules": _rules,
    "odds": _odds,
    "battle": _battle,
    "roll": _roll,
    "changes": _changes,
}
