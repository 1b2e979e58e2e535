"""Each roster here is the plain one, but for a planted cause."""

import re

import pytest

import analyzer

GUN = "{name: Gun, damage: 2d6, range: 30}"
CANNON = "{name: Cannon, damage: 4d6, range: 12, heavy: true}"
ROSTERS = {
    **{f"plain-{n}": f"hp: {9 + n}, defence: 4, speed: 14, weapons: [{GUN}]" for n in range(5)},
    "feeble": "hp: 11, defence: 4, speed: 14, weapons: [{name: Dart, damage: 4d2, range: 30}]",
    "frail": "hp: 1, speed: 9, weapons: [{name: Axe, damage: 3d10, melee: true}]",
    "lucky": f"hp: 11, defence: 4, speed: 14, abilities: [nine-lives], weapons: [{GUN}]",
    "clumsy": f"hp: 11, defence: 4, speed: 14, weapons: [{CANNON}]",
}


@pytest.fixture(scope="module")
def study(tmp_path_factory):
    path = tmp_path_factory.mktemp("explain") / "causes.yaml"
    lines = "".join(f"  {id}: {{points: 50, {stats}}}\n" for id, stats in ROSTERS.items())
    path.write_text(f"format: 1\ngame: urban\nscenario: {{budget: 250}}\nrosters:\n{lines}")
    return analyzer.load(path)


@pytest.mark.parametrize(
    ("roster", "cause"),
    [
        ("feeble", "Common armour stops"),
        ("frail", "It dies before it arrives"),
        ("lucky", "of its worth is Nine lives"),
        ("clumsy", "Cannon is too heavy to use on the move"),
    ],
)
def test_a_planted_cause_is_named_with_its_figure(study, roster, cause):
    sentences = study.explain(roster, effort="quick").attrs["run"]["notes"]
    assert 2 <= len(sentences) <= 3
    assert any(cause in sentence for sentence in sentences)
    assert all(re.search(r"\d%? ±\d", sentence) for sentence in sentences)


def test_an_ordinary_roster_is_given_no_cause(study):
    table = study.explain("plain-2", effort="quick")
    trade, survival = table.attrs["run"]["notes"]
    assert trade.startswith("In a battle it destroys")
    assert "survive" in survival
    facts = table.set_index("fact").loc[["dealt", "taken", "survives", "idle"]]
    assert ((facts.low < facts.value) & (facts.value < facts.high)).all()
    assert facts.value.tolist() == pytest.approx(facts.usual.tolist(), rel=0.25)
    assert facts.value["taken"] < 50


def test_a_handout_is_about_its_rosters_alone(study, tmp_path):
    options = {"effort": "quick", "battles": 10, "trials": 1000, "prices": "printed"}
    page = analyzer.write_report([study], tmp_path, only=["lucky", "frail"], **options).read_text()
    assert re.findall(r'class="card" id="causes-roster-(\w+)"', page) == ["frail", "lucky"]
    assert "Of 2 printed prices" in page
    assert re.search("the strongest army found scores .*?(lucky|frail)", page)
    assert page.count('class="why"') == 2
    army_list = (tmp_path / "causes/army-list.html").read_text()
    assert re.findall(r'<span>(\w+)</span> <span class="n">(\d+)', army_list) == [
        ("frail", "50"),
        ("lucky", "50"),
    ]
    winrates = (tmp_path / "causes/winrates.csv").read_text()
    assert "lucky,plain-0" in winrates
    assert "\nplain-0," not in winrates


def test_an_army_list_says_how_each_roster_was_played(tmp_path):
    analyzer.load("urban").army_list(tmp_path / "list.html", prices="printed")
    text = (tmp_path / "list.html").read_text("utf-8")
    for words in (
        "Commander: HP 12, defence 4, speed 16, Standard.",
        "It is priced with the option melee die.",
        "Its weapon: Hand cannon.",
        "<dt>heavy.</dt> <dd>It cannot attack in a turn in which it moves.",
    ):
        assert words in text
