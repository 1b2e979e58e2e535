"""The main job, at a small size."""

import json
import re
from html.parser import HTMLParser

import openpyxl
import pandas as pd
import pytest

import analyzer
from analyzer.games.registry import load_game
from analyzer.report.site import files as site
from analyzer.report.site.files import may_write
from analyzer.results.figures import bound, percent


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
        [analyzer.load("urban")], folder, effort="quick", trials=20_000, battles=2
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
    middle_half = (prices.fair / prices.points).sort_values()[7:21]
    assert middle_half.prod() == pytest.approx(1)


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
        "html",
        "xlsx",
    }
    for link in links:
        assert link[1:] in page.ids if link.startswith("#") else (out / link).is_file(), link


def test_the_run_can_be_repeated_from_its_record(whole_report, small):
    run = json.loads((whole_report / "small/run.json").read_text(encoding="utf-8"))
    study = analyzer.load(small, scenario=run["scenario"], seed=run["seed"], threads=1)
    again = study.prices(battles=run["battles"])
    reported = pd.read_csv(whole_report / "small/prices.csv")
    assert again.fair.tolist() == pytest.approx(reported.fair.tolist(), rel=1e-12)


def test_a_users_words_stay_words(whole_report):
    pages = [Page(path) for path in whole_report.rglob("*.html")]
    assert not any("blink" in page.tags for page in pages)
    text = Page(whole_report / "index.html").text
    assert "</script><blink>x" in text
    assert "its price leaves out what is not modelled: <i>Bribery</i>" in text
    assert "Bribery" in pd.read_csv(whole_report / "small/prices.csv").note[2]
    assert "'=1+1" in set(pd.read_csv(whole_report / "small/damage.csv").weapon)
    book = openpyxl.load_workbook(whole_report / "small/report.xlsx")
    cells = [cell for sheet in book for row in sheet.iter_rows() for cell in row]
    assert {cell.data_type for cell in cells if cell.value == "=1+1"} == {"s"}


def test_a_thorough_report_holds_everything(whole_report):
    text = Page(whole_report / "index.html").text
    assert "√(Power × Body)" in text
    for words in ("The audit draws", "to settle first", "strongest armies", "Never worth taking"):
        assert words in text
    assert "Twin (hero)" in text
    tuned = pd.read_csv(whole_report / "small/tune.csv").query("roster == 'hero'")
    assert tuned.change.str.match(r"hero\.").all()
    assert not tuned.empty


def test_a_normal_report_has_ranges_and_the_strongest_army_but_no_best_mix(
    small, tmp_path, monkeypatch
):
    monkeypatch.setattr(site, "rendered", lambda *_: b"")  # drawing is most of the time
    text = Page(
        analyzer.write_report([analyzer.load(small)], tmp_path, trials=100, battles=10)
    ).text
    assert "A range spans the fair price on other tables" in text
    assert "the strongest army found" in text
    assert "best mix" not in text


def test_the_workbook_has_the_prices_of_the_table(whole_report):
    sheet = pd.read_excel(whole_report / "small/report.xlsx", "prices")
    assert sheet.fair.tolist() == pytest.approx(pd.read_csv(whole_report / "small/prices.csv").fair)


def test_a_game_in_which_nobody_can_be_hurt_gets_no_verdict(ruleset_file, tmp_path):
    rosters = "".join(f"  r{n}: {{points: {n}00, hp: 5, speed: 0}}\n" for n in (1, 2, 3))
    path = ruleset_file(f"rosters:\n{rosters}", header="format: 1\ngame: urban\n")
    study = analyzer.load(path, budget=500, changes=["scenario.turns=1"])
    page = Page(analyzer.write_report([study], tmp_path / "out", trials=100, battles=10))
    assert "No price could be measured" in page.text
    assert set(study.prices(battles=10).verdict) == {"unclear"}
    with pytest.raises(analyzer.InputError, match="there are no fair prices"):
        study.check(battles=10)


def test_a_sample_is_never_shown_as_a_certainty():
    assert [percent(9999 / 10_000, 10_000), percent(0, 1000)] == [">99.9%", "<0.1%"]
    assert [percent(1, 40), percent(0.5, 200)] == [">97.5%", "50.0%"]
    assert [percent(1, 2), percent(0, 4)] == ["2/2", "0/4"]
    assert [bound(0.0038), bound(0.99998)] == ["0.38%", "99.9980%"]


def test_every_file_of_a_report_is_looked_for_beforehand(whole_report, small):
    folder, could = whole_report / "small", may_write(load_game(small))
    names = [path.relative_to(folder).as_posix() for path in folder.rglob("*.*")]
    assert [name for name in names if not could(name)] == []
