"""Play the weapon rules that a table only names: `python benchmarks/keywords.py FILE --out FOLDER`.

FILE is a CSV ruleset on `hit-wound-save`, with the columns `#role` and `#left_out`. This writes it
again in FOLDER, with those rules played as an import would play them, and prices it. With
`--changes`, it scores the prices as `revisions.py` does.

The table has no keywords, and lists rules by unit and not by weapon. So these are guesses:
- A unit with a toughness of 8 or more is a vehicle, and any other is infantry. It is a character
  by its role, and a psyker if it has a Psychic weapon.
- A rule goes on the unit's strongest weapon of those that it suits, and on the copies of that one.
- A gun that is not `extra` is a Pistol. Infantry with other guns use it only in a melee.
- Nobody leads a unit, since the table does not say who may.
"""

import argparse
import csv
import re
import time
from collections.abc import Callable
from pathlib import Path
from string import Template
from typing import Any

import pandas as pd
import yaml
from revisions import auc, correlation, median_gap, with_interval

import analyzer
from analyzer.dice.parsing import parse
from analyzer.games.custom.data.values import mean_of
from analyzer.ruleset.model.tree import slug

Entry = dict[str, Any]

NAMES = Path(analyzer.__file__).parent / "importing" / "names" / "hit-wound-save.yaml"
OF_MODELS = ("move", "toughness", "save", "hp", "leadership", "control")
OF_WEAPONS = ("range", "attacks", "skill", "strength", "ap", "damage", "uses")
OF_GUNS = {"assault", "blast", "heavy", "ignores-cover", "indirect-fire", "melta", "rapid-fire"}
# The weapons that a rule suits best, if the unit has any such.
SIGNS: dict[str, Callable[[Entry], object]] = {
    "blast": lambda weapon: "D" in weapon["attacks"] and "torrent" not in weapon["abilities"],
    "ignores-cover": lambda weapon: "torrent" in weapon["abilities"],
    "lance": lambda weapon: weapon["range"] == "0",
    "melta": lambda weapon: re.search("melta|fusion", weapon["name"], re.IGNORECASE),
    "twin-linked": lambda weapon: "twin" in weapon["name"].lower(),
}
LEAST_FOR_A_VEHICLE = 8  # toughness


def listed(cell: str) -> list[str]:
    return [word.strip() for word in re.split(r"[;,.]", cell) if word.strip()]


def units_in(file: Path) -> list[list[dict[str, str]]]:
    """Return each unit's rows. The table begins after the settings, at its titles."""
    lines = file.read_text("utf-8").splitlines()
    start = next(n for n, line in enumerate(lines) if line.startswith("roster,"))
    units: list[list[dict[str, str]]] = []
    for row in csv.DictReader(lines[start:]):
        if row["roster"]:
            units.append([])
        units[-1].append(row)
    return units


def weapon_of(row: dict[str, str]) -> Entry:
    weapon: Entry = {"name": row["weapon"], **{key: row[key] for key in OF_WEAPONS if row[key]}}
    return weapon | {"extra": bool(row["extra"]), "abilities": listed(row["weapon_abilities"])}


def power(weapon: Entry) -> float:
    attacks, strength, damage = (
        mean_of(parse(weapon[key])) for key in ("attacks", "strength", "damage")
    )
    return attacks * strength * damage


def bearers(id: str, weapons: list[Entry]) -> list[Entry]:
    """Return the weapons that are taken to have a rule. Copies differ only in a last number."""
    suited = [weapon for weapon in weapons if id not in OF_GUNS or weapon["range"] != "0"]
    if id in SIGNS:
        suited = list(filter(SIGNS[id], suited)) or suited
    if not suited:
        return []
    name = max(suited, key=power)["name"].rpartition(" ")[0]
    return [weapon for weapon in suited if weapon["name"].rpartition(" ")[0] == name]


def roster_of(rows: list[dict[str, str]], meanings: dict[str, Entry], unplayed: set[str]) -> Entry:
    """`meanings` has a weapon's keys for each rule's slug. Other rules are added to `unplayed`."""
    first = rows[0]
    weapons = [weapon_of(row) for row in rows]
    is_vehicle = int(first["toughness"]) >= LEAST_FOR_A_VEHICLE
    tags = ["vehicle" if is_vehicle else "infantry"]
    if first["#role"] == "Characters":
        tags.append("character")
    for rule in listed(first["#left_out"]):
        name, value = re.findall(r"^(.+?)(?: (d?\d\S*))?$", rule)[0]
        id = slug(name)
        if id not in meanings:
            unplayed.add(rule)
            continue
        if id == "psychic":
            tags.append("psyker")
        calls = [Template(call).substitute(x=value) for call in meanings[id].get("abilities", [])]
        for weapon in bearers(id, weapons):
            had = weapon["abilities"]
            weapon |= meanings[id] | {"abilities": had + [c.removesuffix("()") for c in calls]}
    guns = [weapon for weapon in weapons if weapon["range"] != "0"]
    for gun in guns:
        if not gun["extra"]:
            gun["abilities"].append("pistol")
            if not is_vehicle and any(other["extra"] for other in guns):
                gun["if"] = "engaged"
    return {
        **{key: first[key] for key in ("name", "faction", *OF_MODELS) if first[key]},
        "points": float(first["points"]),
        "models": [{"count": int(first["count"])}],
        "tags": tags,
        "abilities": listed(first["abilities"]),
        "weapons": weapons,
    }


def ruleset_of(file: Path) -> Entry:
    names = yaml.safe_load(NAMES.read_text("utf-8"))
    starter = Path(__file__).parents[1] / "rulesets/custom/systems/hit-wound-save/abilities.yaml"
    abilities = yaml.safe_load(starter.read_text("utf-8"))["abilities"]
    meanings = {id: {"abilities": [f"{id}($x)"]} for id in abilities}
    meanings |= {slug(name): meaning for name, meaning in names["rules"].items()}
    unplayed: set[str] = set()
    rosters = {rows[0]["roster"]: roster_of(rows, meanings, unplayed) for rows in units_in(file)}
    print(f"Not played: {', '.join(sorted(unplayed))}")
    return {"format": 1, "based_on": "hit-wound-save", **names["with"], "rosters": rosters}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("--out", type=Path, required=True, help="for the ruleset and its prices")
    parser.add_argument("--changes", type=Path)
    parser.add_argument("--effort", default="quick")
    parser.add_argument("--tactics")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--threads", type=int)
    given = parser.parse_args()
    ruleset = ruleset_of(given.file)
    given.out.mkdir(exist_ok=True)
    path = given.out / "played.yaml"
    path.write_text(yaml.safe_dump(ruleset, allow_unicode=True, sort_keys=False), "utf-8")

    start = time.process_time()
    study = analyzer.load(path, seed=given.seed, tactics=given.tactics, threads=given.threads)
    prices = study.prices(effort=given.effort).dropna(subset="fair")
    table = prices.merge(study.rosters()[["roster", "faction"]])
    table["is_character"] = [("character" in ruleset["rosters"][id]["tags"]) for id in table.roster]
    print(f"{len(table):,} rosters priced in {time.process_time() - start:.0f} s of CPU")
    print(f"  tactics: {prices.attrs['run']['tactics']}")
    if given.changes:
        changes = pd.read_csv(given.changes).query("file == @given.file.name")
        table = table.merge(changes[["roster", "points_after"]], how="left")
    table.to_csv(given.out / "prices.csv", index=False)
    for title, part in (("All units", table), ("Not characters", table[~table.is_character])):
        print(f"{title}: {len(part)}")
        print(f"  correlation of the logs: {with_interval(correlation, part)}")
        print(f"  median gap: {with_interval(median_gap, part)}")
        if given.changes:
            print(f"  AUC, on {part.points_after.count()} changes: {with_interval(auc, part)}")


if __name__ == "__main__":
    main()
