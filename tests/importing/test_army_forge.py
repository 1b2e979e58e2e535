"""Army Forge's files, from the file to the questions that a player asks."""

from pathlib import Path

import numpy as np
import pytest
import yaml
from scipy.stats import binom

import analyzer
from analyzer import InputError
from analyzer.analysis.rebalancing.diff import roster_changes, rule_changes, with_old_ids
from tests.importing.army_forge import book, option, rule, saved, section, weapon

pytestmark = pytest.mark.usefixtures("here")

LIST = """++ Diggers - Burrowers (v1.0) [GF 465pts] ++

Chief [1] Q4+ D5+ | 75pts | Hero, Tough(3), 1x Drum(Furious Aura)
Club (A3)
| Joined to:
Moles [5] Q4+ D5+ | 190pts | 5x Strider, Banner
4x Sling (18", A1), Bow (24", A2, AP(1), Blast(3)), 5x Stick (A1)

2x Worm [1] Q4+ D5+ | 100pts | Tough(6), Impact(+3), Tunnel(2)
2x Jaws (A4)
"""


def written(name="out.yaml"):
    return yaml.safe_load(Path(name).read_text("utf-8"))


def imported(*files, out="out.yaml", **options):
    return analyzer.import_ruleset(files, out, **options)


def text(content=LIST, encoding="utf-8"):
    Path("list.txt").write_bytes(content.encode(encoding))
    return "list.txt"


def test_a_book_gives_each_unit_with_its_options():
    table = imported(saved("book.json", book()))
    assert table[["roster", "points", "models", "unplayed"]].to_numpy().tolist() == [
        ["chief", 60, 1, []],
        ["moles", 100, 5, []],
        ["worm", 200, 1, ["Tunnel"]],
        ["seer", 80, 1, []],
    ]
    assert table.attrs["run"]["based_on"] == "quality-defence"
    rosters, upgrades = written()["rosters"], written()["upgrades"]
    assert rosters["worm"]["weapons"] == [{"name": "Jaws", "attacks": 4, "ap": 1}] * 2
    assert rosters["worm"]["abilities"] == ["impact(3)", "tunnel(2)"]
    assert rosters["chief"]["joins"] == rosters["seer"]["joins"] == ["moles"]
    assert (upgrades["bow"]["points"], upgrades["bow"]["models"]) == (5, 1)
    assert (upgrades["axe"]["replaces"], upgrades["axe"]["loses"]) == (["Stick"], ["shielded"])
    assert upgrades["pony"]["set"] == {"hp": 6}
    chained = upgrades["pony-and-cannon"]
    assert (chained["points"], [w["name"] for w in chained["weapons"]]) == (50, ["Cannon"])


def test_an_aura_reaches_the_unit_that_its_hero_joins():
    imported(saved("book.json", book()))
    units = analyzer.load("out.yaml")._context.game.loaded.units
    for id, has_it in (("moles+chief+drum", True), ("moles+chief", False)):
        assert [bool(p.stats.get("furious")) for p in units[id].profiles] == [has_it] * 2


def test_spells_are_cast_and_win_battles():
    imported(saved("book.json", book()))
    study = analyzer.load("out.yaml", distance=10)
    assert "Quake" in " ".join(study.battle_log("seer", "moles").line)
    mute = analyzer.load("out.yaml", distance=10, changes=["seer.abilities=[]"])
    with_spells, without = (s.battle("seer:3", "moles", battles=300) for s in (study, mute))
    assert with_spells.low[0] > without.high[0]


def test_a_spell_that_is_not_understood_is_named():
    odd = book()
    odd["spells"].append({"name": "Odd", "threshold": 1, "effect": "It rains."})
    assert imported(saved("book.json", odd)).unplayed.iloc[-1] == ["Odd (spell)"]


@pytest.mark.parametrize(
    ("content", "encoding"),
    [
        (LIST, "utf-8"),
        (LIST.replace("\n", "\r\n"), "utf-8-sig"),
        (LIST, "utf-16"),
        (
            LIST.replace('"', "”").replace(" | ", "\u00a0| ").replace("| Joined", "# Joined"),
            "utf-8",
        ),
    ],
)
def test_a_text_list_is_its_units_as_fielded(content, encoding):
    table = imported(text(content, encoding))
    run = table.attrs["run"]
    assert list(table.points) == [75, 190, 100, 100]
    assert (run["total"], run["stated_total"]) == (465, 465)
    assert run["army"] == "moles+chief,worm,worm-2"
    assert run["unplayed"] == {"Tunnel": 2}
    models = written()["rosters"]["moles"]["models"]
    assert sorted((m["count"], m["weapons"][1]["name"], m.get("abilities")) for m in models) == [
        (1, "Bow", ["banner"]),
        (4, "Sling", None),
    ]


def test_a_wrong_total_and_other_core_rules_are_said():
    table = imported(text(LIST.replace("GF 465", "GFF 300")))
    notes = " ".join(table.attrs["run"]["notes"])
    assert "states 300 points, but its units add up to 465" in notes
    assert "core rules of Grimdark Future: Firefight differ" in notes


def save_file():
    def entry(id, key, *options, **more):
        chosen = [{"upgradeId": section, "optionId": option} for section, option in options]
        return {"id": id, "armyId": "b1", "selectionId": key, "selectedUpgrades": chosen} | more

    units = [
        entry("c", "1", ("h2", "big"), ("h1", "pony"), joinToUnit="3"),
        entry("m", "2", ("m2", "axe"), ("m1", "bow"), combined=True),
        entry("m", "3", ("m2", "axe"), combined=True, joinToUnit="2"),
    ]
    keys = {"gameSystem": "gf", "armyId": "b1", "armyName": "Burrowers", "listPoints": 355}
    return keys | {"armyVersions": [{"armyId": "b1", "version": "1.0"}], "list": {"units": units}}


@pytest.mark.parametrize("place", ["book.json", "books/book.json"])
def test_a_save_is_read_with_its_book(place):
    saved(place, book())
    table = imported(saved("save.json", save_file()), *([place] if "/" in place else []))
    assert table[["points", "models"]].to_numpy().tolist() == [[110, 1], [245, 10]]
    assert table.attrs["run"]["army"] == "moles+chief"
    chief, moles = written()["rosters"].values()
    assert ({w["name"] for w in chief["weapons"]}, chief["hp"]) == ({"Club", "Cannon"}, 6)
    assert moles["abilities"] == ["strider"]
    assert sorted(
        (m["count"], *sorted(w["name"] for w in m["weapons"])) for m in moles["models"]
    ) == [
        (1, "Axe", "Bow"),
        (9, "Axe", "Sling"),
    ]


def test_a_save_without_its_book_names_it():
    saved("skirmish.json", book() | {"gameSystemId": 3})  # the same uid, for another game
    with pytest.raises(InputError, match=r"needs the book Burrowers, version 1\.0"):
        imported(saved("save.json", save_file()))


def test_a_resolved_list_takes_each_units_own_price_for_an_option():
    first = book()["upgradePackages"][1]["sections"][0]
    chosen = [{"upgrade": first, "option": first["options"][0]}]
    moles = book()["units"][1] | {"selectedUpgrades": chosen, "customName": "Old Guard"}
    table = imported(saved("list.json", {"gameSystem": "aof", "units": [moles]}))
    assert table[["roster", "points"]].to_numpy().tolist() == [["old-guard", 105]]
    assert table.attrs["run"]["stated_total"] is None


def test_a_rule_that_the_user_writes_is_used_with_its_forms_and_no_file_is_replaced():
    first = book()
    first["units"][1]["rules"].append(rule("Tunnel Aura"))
    imported(saved("book.json", first))
    before = Path("out.yaml").read_text()
    with pytest.raises(InputError, match=r"out\.yaml"):
        imported("book.json")
    assert Path("out.yaml").read_text() == before
    Path("mine.yaml").write_text(
        "format: 1\nbased_on: quality-defence\nscenario: {budget: 750}\n"
        "abilities: {dig: {name: Tunnel, params: {x: 1}, effects: [{add: {move: $x}}]}}"
    )
    table = imported("book.json", out="new/out.yaml", based_on="mine.yaml")
    assert table.attrs["run"]["unplayed"] == {}
    assert "dig(2)" in written("new/out.yaml")["rosters"]["worm"]["abilities"]
    assert analyzer.load("new/out.yaml")._context.game.budget == 750


@pytest.mark.parametrize("out", ["out.xlsx", "out.csv", "folder"])
def test_each_kind_of_file_holds_the_same_game(out):
    imported(saved("book.json", book()))
    imported("book.json", out=out, lang="ru")
    one, other = (analyzer.load(file)._context.game.battles for file in ("out.yaml", out))
    assert one.catalogue.columns == other.catalogue.columns
    assert all(one.signature(id)[1] == other.signature(id)[1] for id in one.catalogue.columns)


def test_a_new_version_differs_only_where_it_changed():
    newer = book("1.1")
    newer["units"].reverse()
    newer["units"][1] |= {"cost": 210, "name": "Great Worm"}
    imported(saved("old.json", book()), out="old.yaml")
    imported(saved("new.json", newer), out="new.yaml")
    old, new = (analyzer.load(file)._context.game for file in ("old.yaml", "new.yaml"))
    new = with_old_ids(old, new)
    changes = {roster: words for roster, words in roster_changes(old, new).items() if words}
    assert (changes, rule_changes(old, new)) == (
        {"worm": "price 200 → 210; name Worm → Great Worm"},
        ["name Burrowers 1.0 → Burrowers 1.1"],
    )


def test_a_lists_path_is_an_army():
    run = imported(text()).attrs["run"]
    by_name = analyzer.load("out.yaml").attack(run["army"], "worm", trials=100).attrs["run"]
    study = analyzer.load("quality-defence")
    Path("worm.txt").write_text(LIST[LIST.index("Worm") :])
    by_path = study.attack("list.txt", Path("worm.txt"), trials=100).attrs["run"]
    assert by_path["damage_exact"] == pytest.approx(by_name["damage_exact"])
    assert study.battle("list.txt", "worm.txt", battles=40).score[0] > 0.8

    table = study.attack("list.txt", "worm.txt", by="unit", trials=2000)
    assert table[["attacker", "distance"]].to_numpy().tolist()[:3] == [
        ["moles+chief", 18],
        ["moles+chief", 0],
        ["worm", 0],
    ]
    # Eight dice hit on 4+ and three on 2+, a third are blocked, and a worm has only 6 HP.
    wounds = np.convolve(binom.pmf(range(9), 8, 1 / 3), binom.pmf(range(4), 3, 5 / 9))
    assert table.exact[2] == pytest.approx(wounds @ np.arange(12).clip(0, 6))
    assert "Tunnel" in study.chart(table).axes[0].get_xlabel()


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.txt", LIST.replace("(A3)", "(A3"), "a.txt, line 4: the brackets"),
        ("a.txt", LIST + "and a cart\n", "line 11: 'and a cart' is neither a unit"),
        ("a.txt", LIST + LIST, "line 11: a second list"),
        ("a.json", '{"upgradePackages": [], "name": ', "line 1: not whole JSON"),
        ("a.json", '{"upgradePackages": [], "name": "x", "units": [{}]}', "units.0.id: not as"),
        ("a.json", '{"upgradePackages": [], "name": "x", "units": []}', "no unit"),
        ("a.json", '{"things": 1}', "not a file that import reads"),
        ("a.json", " " * 50_000_001, "past the limit of 50 MB"),
    ],
    ids=range(8),
)
def test_a_bad_file_is_refused_and_nothing_is_written(name, content, message):
    Path(name).write_text(content)
    with pytest.raises(InputError, match=message):
        imported(name)
    assert not Path("out.yaml").exists()


def test_what_the_loader_would_refuse_is_left_out_and_named():
    table = imported(text("Cart [1] Q4+ D2+ | 50pts | Tough(6), Transport(6)\nHorn (A1)"))
    assert "Cart: 'carries' is left out (no unit" in " ".join(table.attrs["run"]["notes"])
    assert len(analyzer.load("out.yaml").rosters()) == 1


def test_the_command_prints_each_format(cli):
    assert '"unplayed": ["Tunnel"]' in cli(f"import {text()} --out a.yaml --format json")[1]
    assert ",Tunnel," in cli("import list.txt --out b.yaml --format csv")[1]
    assert "Не разыгрываются" in cli("import list.txt --out c.yaml --lang ru")[1]


def test_spells_that_could_not_be_paid_for_are_named():
    dear = book()
    dear["spells"][0]["threshold"] = 7
    assert imported(saved("book.json", dear)).unplayed.iloc[-1] == ["Spells"]
    assert "Spells" in analyzer.load("out.yaml").rosters().note.iloc[-1]


def test_an_upgrades_unplayed_rule_is_named_when_it_is_fielded():
    odd = book()
    odd["upgradePackages"][1]["sections"][0]["options"][0]["gains"].append(rule("Luck"))
    assert imported(saved("book.json", odd)).unplayed_options[1] == ["Luck"]
    run = analyzer.load("out.yaml").attack("moles+bow-and-luck", "chief", trials=10).attrs["run"]
    assert "Moles + Bow and Luck is played without Luck" in " ".join(run["notes"])


def test_an_option_that_follows_another_is_for_the_same_models_or_is_named():
    deeper, one = book(), {"type": "exactly", "value": 1}
    twins = option("t", {"c": 5}, weapon("Fang", 1, count=2))
    deeper["upgradePackages"][0]["sections"] += [
        section("h4", "replace", ["Club"], twins),
        section(
            "h5", "replace", ["Fang"], option("g", {"c": 7}, weapon("Gaze", 1, 9)), affects=one
        ),
    ]
    saw = option("s", {"m": 3}, weapon("Saw", 4))
    deeper["upgradePackages"][1]["sections"].append(
        section("m3", "replace", ["Axe"], saw, affects=one)
    )
    assert imported(saved("book.json", deeper)).unplayed_options[1] == ["Section m3"]
    both = written()["upgrades"]["fang-and-gaze"]
    assert (both["points"], [w["name"] for w in both["weapons"]]) == (12, ["Fang", "Gaze"])
