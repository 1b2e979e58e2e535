import csv
import io
import json
import subprocess
import sys

import pandas as pd
import pytest

from analyzer import load

KEYS = {
    "rosters urban": "roster name points models rated note hp",
    "dice 2д6": "outcome probability low high exact",
    "rule urban attack dice=4d6 defence=7": "outcome probability low high exact",
    "damage urban --attacker elves --target rat": "attacker model weapon mode target "
    "target_model mean low high effective kill",
    "battle urban cowboy:3,kobold elves --battles 20": "a b battles wins draws score low high "
    "points_a points_b survivors_a survivors_b lost_a lost_b turns",
    "winrates SMALL --basis points --battles 1": "a b battles wins draws losses score",
    "prices SMALL --only hero pikes --battles 9": "roster points fair low high verdict",
    "check SMALL --tolerance 2000% --battles 9": "roster points fair low high verdict",
    "audit SMALL --battles 9": "roster score low high",
    "whatif SMALL --change hero.hp=25 pikes.hp=9 --battles 9": "roster before after delta low high",
    "tune SMALL hero --battles 9": "change fair low high",
    "worth SMALL hero --battles 9": "roster what worth low high saving",
    "usage SMALL --battles 9": "roster kind what uses low high",
    "formula SMALL --battles 9": "roster fair formula left_out",
    "strongest SMALL --prices fair --battles 9": "army score low high",
    "equilibrium SMALL --by army --battles 9": "army weight low high",
}


@pytest.fixture
def analyzer(cli, small):
    return lambda command: cli(command.replace("SMALL", str(small)))


@pytest.mark.parametrize("command", KEYS)
def test_a_command_prints_its_keys_as_json(analyzer, command):
    status, out, err = analyzer(f"{command} --format json")
    result = json.loads(out, parse_constant=pytest.fail)
    assert (status, err) == (0, "")
    assert {"seed", "version"} <= result["run"].keys()
    assert set(KEYS[command].split()) <= result["rows"][0].keys()


@pytest.mark.parametrize("command", [*list(KEYS)[:5], "rule urban"])
def test_a_table_and_a_csv_have_the_same_rows(analyzer, command):
    rows = list(csv.reader(io.StringIO(analyzer(f"{command} --format csv")[1])))
    lines = analyzer(command)[1].partition("\n\n")[0].splitlines()
    assert [line.split()[0] for line in lines] == [row[0] for row in rows]


def test_check_exits_1_and_names_the_unfair_price(analyzer):
    status, out, err = analyzer("check SMALL --tolerance 50% --battles 60")
    assert (status, "underpriced" in out) == (1, True)
    assert "More than 50% off: " in err
    assert "hero" in err


def test_suggested_prices_are_written_to_a_copy_and_never_over_a_file(analyzer, tmp_path):
    command = f"prices SMALL --battles 60 --write {tmp_path}/new.yaml --format csv"
    suggested = pd.read_csv(io.StringIO(analyzer(command)[1])).suggested
    assert load(tmp_path / "new.yaml").rosters().points.tolist() == suggested.tolist()
    assert "# Far too cheap" in (tmp_path / "new.yaml").read_text("utf-8")
    assert analyzer(command)[:2] == (2, "")


def test_a_price_list_is_read_as_people_save_it(analyzer, tmp_path):
    path = tmp_path / "prices.csv"
    path.write_bytes("Цены\r\nPoints;Roster\r\n\r\n12,5;Стрелец\r\n;pikes\r\n".encode("cp1251"))
    out = analyzer(f"audit SMALL --prices {path} --battles 1 --format json")[1]
    prices = json.loads(out)["run"]["price_list"]
    assert (prices["третий"], prices["pikes"]) == (12.5, 60)
    path.write_text("roster,points\npiks,5\nhero,-1\n")
    status, _, err = analyzer(f"audit SMALL --prices {path}")
    assert status == 2
    assert "line 2: unknown roster 'piks'; did you mean 'pikes'?" in err
    assert "line 3: the price must be a number above 0" in err


def test_a_table_shows_its_interval_and_its_seed(analyzer):
    out = analyzer("battle urban desert-storm rat --battles 1000 --seed 7")[1]
    assert ">99.9%  99.62%  100%" in out
    assert "Scenario ruins, tactics skilled, battles 1000, seed 7." in out


def test_a_battle_is_logged_roll_by_roll_and_drawn(analyzer, tmp_path):
    picture = tmp_path / "fight.png"
    status, out, _ = analyzer(f"battle urban kobold cowboy --distance 20 --log --draw {picture}")
    assert status == 0
    assert "A1 Kobold musketeer attacks B1 Cowboy with Musket" in out
    assert "1d20: " in out
    assert picture.read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("dice 2d6q", "is not dice"),
        ("rosters nowhere.yaml", "neither a shipped ruleset nor a file"),
        ("rule urban crits", "did you mean 'crit'?"),
        ("rule urban attack defense=7", "did you mean 'defence'?"),
        ("rule urban attack 4d6", "write each parameter once"),
        ("damage urban --target elfs", "did you mean 'elves'?"),
        ("battle urban elves rat --tactics skiled", "did you mean 'skilled'?"),
        ("battle urban elves rat --scenario ruins --distance 5", "a table without terrain"),
        ("battle urban t-34:200 rat", "does not fit on its half of the table"),
        ("battle urban elves rat --battles 0", "--battles"),
        ("prices urban --effort fast", "choose from quick, normal, thorough"),
        ("check urban --tolerance lots", "must be a share"),
        ("whatif urban --change knigts.hp=2", "did you mean 'knights'?"),
        ("tune urban field-cannon", "it is not rated"),
        ("battle urban desert-storm rat --log --pick upset", "there is no upset"),
        ("battle urban elves rat --replay fight.yaml", "must end in .html"),
        (f"report urban --out {__file__}", "test_commands.py is a file, not a folder"),
    ],
)
def test_bad_input_exits_2_with_a_message(analyzer, command, message):
    status, out, err = analyzer(command)
    assert (status, out) == (2, "")
    assert message in err


@pytest.mark.parametrize(
    ("command", "unwanted"), [("--help", "pandas"), ("rosters urban", "llvmlite")]
)
def test_quick_commands_do_not_load_what_they_do_not_need(command, unwanted):
    python = [sys.executable, "-X", "importtime", "-m", "analyzer", *command.split()]
    imported = subprocess.run(python, capture_output=True, text=True, check=True).stderr
    assert "typer" in imported
    assert unwanted not in imported
