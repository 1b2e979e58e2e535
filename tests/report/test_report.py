"""The main job, at a small size."""

import json
import re
from html.parser import HTMLParser

import pandas as pd
import pytest

import analyzer
from analyzer.report.files import write_atomically
from analyzer.report.tables import bound, percent


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.links, self.ids, self.text = set(), [], set(), ""
        self.feed(path.read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.links += [value for key, value in attributes if key in ("href", "src")]
        self.ids |= {value for key, value in attributes if key == "id"}

    def handle_data(self, data):
        self.text += re.sub(r"\s+", " ", data)


@pytest.fixture(scope="module")
def out(tmp_path_factory):
    folder = tmp_path_factory.mktemp("report")
    analyzer.write_report(
        [analyzer.load("urban")], folder, effort="quick", trials=20_000, battles=4
    )
    return folder


def test_the_tables_have_their_public_columns(out):
    for name, columns in {
        "prices": "roster points fair low high verdict",
        "winrates": "a b battles wins draws losses score low high",
        "damage": "attacker model weapon mode target target_model mean low high",
    }.items():
        header = pd.read_csv(out / "urban" / f"{name}.csv").columns.tolist()
        assert header[: len(columns.split())] == columns.split()


def test_all_priced_rosters_get_a_price_on_the_printed_scale(out):
    prices = pd.read_csv(out / "urban" / "prices.csv").set_index("roster")
    assert prices.verdict.pop("field-cannon") == "not-rated"
    prices = prices.dropna(subset="fair")
    assert len(prices) == 28
    assert ((prices.low < prices.fair) & (prices.fair < prices.high)).all()
    assert (prices.fair / prices.points).median() == pytest.approx(1)


def test_every_ability_is_used_but_the_brand(out):
    assert pd.read_csv(out / "urban" / "abilities.csv").query("uses == 0").ability.tolist() == [
        "brand"
    ]


def test_the_page_opens_with_the_worst_price_and_says_what_it_holds_for(out):
    prices = pd.read_csv(out / "urban" / "prices.csv")
    worst = prices.loc[(prices.fair / prices.points).idxmin()]
    opening = Page(out / "index.html").text.partition("Suggested price list")[0]
    assert f"Most overpriced: {worst['name']} costs {worst.points:g}" in opening
    assert "the scenario ruins, skilled play" in opening


def test_every_link_works_offline(out):
    page = Page(out / "index.html")
    links = [link for link in page.links if not link.startswith("data:")]
    assert {link.rpartition(".")[2] for link in links if "#" not in link} == {
        "png",
        "svg",
        "csv",
        "json",
    }
    for link in links:
        assert link[1:] in page.ids if link.startswith("#") else (out / link).is_file(), link


def test_the_run_can_be_repeated_from_its_record(out):
    run = json.loads((out / "urban" / "run.json").read_text(encoding="utf-8"))
    study = analyzer.load(run["ruleset"], scenario=run["scenario"], seed=run["seed"], threads=1)
    again = study.prices(battles=run["battles"])
    reported = pd.read_csv(out / "urban" / "prices.csv")
    assert again.fair.tolist() == pytest.approx(reported.fair.tolist(), rel=1e-12, nan_ok=True)


def test_a_users_words_stay_words(ruleset_file, tmp_path):
    gun = "hp: 9, speed: 12, weapons: [{name: '=1+1', damage: 2d6, range: 20}]"
    path = ruleset_file(
        f"""
        rosters:
          first: {{name: "<script>x</script>", points: 50, {gun}}}
          second: {{name: "$5 $6 \\\\frac", {gun}}}
          третий: {{name: Стрелец, points: 50, {gun},
                   abilities: [{{name: <i>Bribery</i>, modelled: false}}]}}
        """,
        header="format: 1\ngame: urban\n",
    )
    study = analyzer.load(path, budget=300)
    page = Page(
        analyzer.write_report([study], tmp_path / "out", effort="thorough", trials=1000, battles=20)
    )
    assert "script" not in page.tags
    assert "<script>x</script>" in page.text
    assert "its price leaves out what is not modelled: <i>Bribery</i>" in page.text
    assert "Bribery" in pd.read_csv(tmp_path / "out/mine/prices.csv").note[2]
    assert set(pd.read_csv(tmp_path / "out/mine/damage.csv").weapon) == {"'=1+1"}


def test_a_failed_write_leaves_nothing_behind(tmp_path):
    (tmp_path / "taken").mkdir()
    with pytest.raises(analyzer.InputError, match="cannot be written"):
        write_atomically(tmp_path / "taken", b"new")
    assert [path.name for path in tmp_path.iterdir()] == ["taken"]


def test_a_sample_is_never_shown_as_a_certainty():
    assert [percent(9999 / 10_000, 10_000), percent(0, 1000)] == [">99.9%", "<0.1%"]
    assert [percent(1, 40), percent(0.5, 200)] == [">97.5%", "50.0%"]
    assert [percent(1, 2), percent(0, 4)] == ["2/2", "0/4"]
    assert [bound(0.0038), bound(0.99998)] == ["0.38%", "99.9980%"]
