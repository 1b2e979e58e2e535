"""A BattleScribe roster as a ruleset: for a game that a starter system fits, and for another."""

from pathlib import Path

import pytest
import yaml

import analyzer
from analyzer import InputError

pytestmark = pytest.mark.usefixtures("here")


def profile(name, kind, **stats):
    cells = "".join(f'<characteristic name="{k}">{v}</characteristic>' for k, v in stats.items())
    line = f"<characteristics>{cells}</characteristics>"
    return f'<profile name="{name}" typeName="{kind}">{line}</profile>'


def roster(game, model, *weapons):
    arms = "".join(
        f'<selection id="w{n}" name="w{n}" type="upgrade" number="1">'
        f"<profiles>{weapon}</profiles></selection>"
        for n, weapon in enumerate(weapons)
    )
    Path("list.ros").write_text(
        f"""<roster name="Mine" gameSystemName="{game}"><costs><cost name="pts" value="40"/></costs>
        <forces><force id="f" catalogueName="Moles"><selections>
        <selection id="u" name="Digger" type="model" number="1"><profiles>{model}</profiles>
        <selections>{arms}</selections><costs><cost name="pts" value="40"/></costs>
        <categories><category name="Infantry"/><category name="Mole"/></categories>
        </selection></selections></force></forces></roster>"""
    )
    return "list.ros"


def gun(name, keywords, **stats):
    usual = {"Range": '24"', "A": 1, "BS": "4+", "S": 4, "AP": 0, "D": 1}
    return profile(name, "Ranged Weapons", **(usual | stats), Keywords=keywords)


def test_a_model_fires_all_its_guns_or_its_pistol():
    model = profile("Digger", "Unit", M='6"', T=4, SV="7+", W=9, LD="6+", OC=1)
    guns = gun("Drill", "Twin-linked"), gun("Hose", "Torrent", BS="N/A"), gun("Cap", "Pistol, Odd")
    table = analyzer.import_ruleset(roster("Warhammer 40,000 10th Edition", model, *guns), "a.yaml")
    assert table.unplayed[0] == ["Odd"]
    assert yaml.safe_load(Path("a.yaml").read_text("utf-8"))["rosters"]["digger"]["tags"] == [
        "infantry"
    ]
    run = analyzer.load("a.yaml").attack("digger", "digger", distance=10, trials=10).attrs["run"]
    assert run["damage_exact"] == pytest.approx(1 / 2 * 3 / 4 + 1 / 2)


def test_an_unknown_game_gets_a_rules_file_that_is_never_replaced():
    model = profile("Digger", "Trooper", Sk=12, Wounds=2, Mood="grim")
    file = roster("Tunnels", model, profile("Drill", "Weapon", Range='8"', Power=2))
    run = analyzer.import_ruleset(file, "mine.yaml").attrs["run"]
    assert "These columns have no stat, and are left out: Mood." in run["notes"]
    assert "not modelled: sk, power" in analyzer.load("mine.yaml").rosters().note[0]

    rules = Path("mine-rules.yaml")
    filled = rules.read_text().replace("damage: 0", "damage: weapon.power * (d20 <= attacker.sk)")
    rules.write_text(filled)
    analyzer.import_ruleset(file, "mine.yaml", force=True)
    assert rules.read_text() == filled
    study = analyzer.load("mine.yaml")
    assert study.rosters().note[0] == ""
    assert study.attack("digger", "digger", trials=10).attrs["run"][
        "damage_exact"
    ] == pytest.approx(1.2)


@pytest.mark.parametrize(
    ("based_on", "message"),
    [("urban", "need a starter system"), ("quality-defence", "its stat lines have Sk, Grit")],
)
def test_rules_that_do_not_fit_are_refused(based_on, message):
    file = roster("Tunnels", profile("Digger", "Unit", Sk=12, Grit=2))
    with pytest.raises(InputError, match=message):
        analyzer.import_ruleset(file, "mine.yaml", based_on=based_on)
