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
from analyzer.ruleset.model.names import name_key
from analyzer.ruleset.model.shape import Shape
from analyzer.ruleset.model.tree import Node, shipped, shipped_games
from analyzer.ruleset.sources import read_shipped
from analyzer.studio.exports import bytes_written
from analyzer.studio.forms import FormBuilder, label_of, name_of
from analyzer.studio.workbench import Workbench

Query = Mapping[str, str]
Values = dict[str, Any]

_ROWS_A_PAGE = 60
_TRIALS = 20_000  # these figures must come at once
_MOST_RESULTS = 120  # of a roll, that are listed
_NOT_SECTIONS = ("rosters", "questions", "faults", "assumptions")
_FIRST_SECTIONS = ("attack", "abilities", "weapons", "factions", "scenario")
_PRICE_COLUMNS = ["roster", "points", "fair", "low", "high", "verdict", "note"]


def part(bench: Workbench, name: str, query: Query) -> str:
    """The HTML of one part of the page. A mistake in the ruleset is shown in its place."""
    if bench.draft is None and name not in ("header", "open", "dice", "roll"):
        name = "open"
    game = bench.snapshot.game if bench.snapshot else None
    values: Values = {"bench": bench, "draft": bench.draft, "game": game, "query": query}
    try:
        values |= PARTS[name](bench, query)
    except InputError as error:
        name = "problem"
        values = {"lines": str(error).splitlines()}
    return templates(__package__).get_template(f"{name}.html").render(values)


def _nothing(bench: Workbench, query: Query) -> Values:
    return {}


def _open(bench: Workbench, query: Query) -> Values:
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


def _list(bench: Workbench, query: Query) -> Values:
    table, state = _prices(bench)
    bars = price_bars(table)
    wanted = name_key(query.get("find", "").strip())
    if wanted:
        words = table.roster + " " + table.name + " " + table.faction
        table = table[[wanted in name_key(text) for text in words]]
    orders = {
        "name": table.name.str.lower(),
        "points": -table.points,
        "gap": table.points / table.fair,
    }
    order = orders.get(query.get("order", ""))
    if order is not None:
        table = table.loc[order.sort_values(kind="stable").index]
    pages = max(math.ceil(len(table) / _ROWS_A_PAGE), 1)
    page = 0
    if query.get("page", "").isdecimal():
        page = min(int(query["page"]), pages - 1)
    rows = list(table[page * _ROWS_A_PAGE :].head(_ROWS_A_PAGE).itertuples())
    run = bench.snapshot.settings if bench.snapshot else None
    if bench.board.prices:  # an estimate has the player of an earlier draft
        run = bench.board.prices.table.attrs.get("run", run)
    return {"rows": rows, "bars": bars, "state": state, "page": page, "pages": pages, "run": run}


def _price(bench: Workbench, query: Query) -> Values:
    table, state = _prices(bench)
    table = table[table.roster == query.get("id")]
    return {"row": next(table.itertuples(), None), "bars": price_bars(table), "state": state}


def _damage(bench: Workbench, query: Query) -> Values:
    if bench.faults or not bench.snapshot or query.get("id") not in bench.snapshot.game.rosters:
        return {"row": None}
    table = bench.sound_study().damage(query["id"], summary=True, trials=_trials(bench))
    return {"row": next(table.itertuples()), "run": table.attrs["run"]}


def _trials(bench: Workbench) -> int:
    """How many rolls to make. A game whose rolls are slow sets its own, lower number."""
    limits = bench.sound_snapshot().game.damage.trials
    if limits:
        return min(_TRIALS, limits.in_table // 4)
    return _TRIALS


def _form_builder(bench: Workbench) -> FormBuilder:
    assert bench.draft
    if not bench.shape:
        bench.sound_study()  # raises the mistake that left the draft without a shape
    assert bench.shape
    return FormBuilder(bench.shape, bench.draft.tree, bench.draft.inherited)


def _unit(bench: Workbench, query: Query) -> Values:
    path = ("rosters", query.get("id", ""))
    node = bench.draft.tree.at(path) if bench.draft else None
    if not node:
        return {"form": None}
    faults = [f for f in bench.faults if f.path[:2] == path or bench.last_edited[:2] == path]
    return {
        "form": _form_builder(bench).form(path, faults, bench.last_edited),
        "name": name_of(node, path[1]),
    }


def _rules(bench: Workbench, query: Query) -> Values:
    builder = _form_builder(bench)
    assert bench.shape
    assert bench.draft
    tree = bench.draft.tree
    keys = _section_keys(bench.shape, tree)
    section = query.get("section") or keys[0]
    id = query.get("id", "")
    path: list[str] = [section] if section in keys else []
    entries = None  # the names of the section's records, if it is made of records
    if path and bench.shape.root.fields[section].holds_records:
        records = tree.child(section) or Node({}, "")
        entries = {key: name_of(node, key) for key, node in records.entries.items()}
        path.append(id)
    form = None
    if entries is None or id in entries:
        form = builder.form(path, bench.faults, bench.last_edited)
    return {
        "sections": {key: label_of(key) for key in keys},
        "section": section,
        "entries": entries,
        "form": form,
        "is_own": builder.is_own(path),
    }


def _section_keys(shape: Shape, tree: Node) -> list[str]:
    """The sections that have a page among the rules, with the most used first."""
    keys = [
        key
        for key, spec in shape.root.fields.items()
        if spec.kind in ("object", "array") and key not in _NOT_SECTIONS
    ]
    if "readings" in keys and not tree.child("questions"):
        keys.remove("readings")
    first = [key for key in _FIRST_SECTIONS if key in keys]
    return first + [key for key in keys if key not in first]


def _odds(bench: Workbench, query: Query) -> Values:
    if bench.faults or not bench.snapshot:
        return {"table": None}
    rosters = [r.id for r in bench.snapshot.game.rosters.values() if r.rated and not r.parts]
    a = query["a"] if query.get("a") in rosters else rosters[0]
    b = query["b"] if query.get("b") in rosters else rosters[-1]
    table = bench.sound_study().attack(a, b, trials=_TRIALS)
    return {
        "table": table[table.measure == "damage"].head(_MOST_RESULTS),
        "run": table.attrs["run"],
    }


def _battle(bench: Workbench, query: Query) -> Values:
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


def _roll(bench: Workbench, query: Query) -> Values:
    texts = [text for text in query.get("dice", "").split(";") if text.strip()]
    if not texts:
        return {"tables": []}
    whole = roll(texts, seed=bench.options.seed, lang=bench.lang)
    tables = [whole]
    if len(texts) > 1:
        tables = [roll(text, seed=bench.options.seed, lang=bench.lang) for text in texts]
    picture = bytes_written("dice.png", lambda path: chart(whole, path))
    return {"tables": tables, "most": _MOST_RESULTS, "png": base64.b64encode(picture).decode()}


def _changes(bench: Workbench, query: Query) -> Values:
    assert bench.draft
    if bench.faults or not bench.snapshot:
        return {"rosters": None, "rules": []}
    try:
        old = bench.load(saved=True)
    except InputError:  # the file itself has mistakes
        return {"rosters": None, "rules": []}
    differences = bench.snapshot.differences_from(old)
    return {"rosters": differences.rosters, "rules": differences.rules}


def _nothing_if_valid(bench: Workbench, query: Query) -> Values:
    """For a part that needs no values, but cannot be shown while the draft has mistakes."""
    bench.sound_study()
    return {}


PARTS: dict[str, Callable[[Workbench, Query], Values]] = {
    "header": _nothing,
    "units": _nothing,
    "counsel": _nothing,
    "dice": _nothing,
    "shifts": _nothing,
    "rebalance": _nothing_if_valid,
    "rebalanced": _nothing_if_valid,
    "export": _nothing_if_valid,
    "downloads": _nothing_if_valid,
    "fight": _nothing_if_valid,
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
