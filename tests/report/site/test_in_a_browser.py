"""The report and a replay in real Chromium, where it is installed."""

import pytest

import analyzer
from analyzer.ruleset.sources import shipped


@pytest.fixture
def page(browser):
    """A page that fails its test on any console message, error or request to the network."""
    page, faults = browser.new_context(offline=True).new_page(), []
    page.on("console", lambda message: faults.append(message.text))
    page.on("pageerror", faults.append)
    page.on("request", lambda r: r.url.startswith(("file:", "data:")) or faults.append(r.url))
    yield page
    page.context.close()
    assert faults == []


def test_tables_sort_and_cards_filter(page, whole_report):
    page.goto((whole_report / "index.html").as_uri())
    prices = page.locator("table").first
    for descending in (True, False):
        prices.get_by_text("Suggested").click()
        shown = [float(text) for text in prices.locator("td:nth-child(3)").all_inner_texts()]
        assert shown == sorted(shown, reverse=descending)
    page.locator(".filter:has(+ .cards)").fill("пищаль")
    assert page.locator(".card:visible h3").all_inner_texts() == ["† Стрелец"]
    prices.get_by_text("pikes").click()
    page.locator("#small-roster-pikes").wait_for(state="visible")


def test_a_long_table_filters(page, whole_report):
    page.goto((whole_report / "index.html").as_uri())
    page.locator(".filter:has(+ .scroll)").last.fill("ELVEN")
    assert page.locator(".scroll").last.locator("tr:visible").count() == 3


def test_a_heatmap_cell_shows_its_interval_and_draws(page, whole_report):
    page.goto((whole_report / "index.html").as_uri())
    first = page.locator(".heat td[data-detail]").first
    first.click()
    assert first.inner_text() == ""  # a roster against itself
    page.keyboard.press("ArrowRight")
    assert "of 60 drawn" in page.inner_text(".detail")
    cell, detail = (page.locator(each).bounding_box() for each in (":focus", ".detail"))
    assert cell["x"] > first.bounding_box()["x"]
    assert abs(detail["y"] + detail["height"] - cell["y"]) < 10


def test_a_filter_prefers_names_and_says_when_nothing_matches(page, whole_report):
    page.goto((whole_report / "index.html").as_uri())
    page.locator(".filter:has(+ .cards)").fill("pikes")
    assert page.locator(".card:visible").count() == 1
    page.locator(".filter:has(+ .cards)").fill("no such thing")
    assert page.locator(".cards + p").inner_text() == "Nothing matches."


@pytest.mark.parametrize("size", [(390, 720), (1366, 650)])
def test_a_replays_buttons_and_log_are_in_view_together(page, whole_report, size):
    page.set_viewport_size({"width": size[0], "height": size[1]})
    page.goto((whole_report / "small/replays/1-first-1.html").as_uri())
    page.click("#step")
    for part, least in (("#step", 20), ("#table", 150), ("#log", 120)):
        box = page.locator(part).bounding_box()
        assert box["height"] > least
        assert 0 <= box["y"] <= size[1] - box["height"]
    page.click("text=To the report")
    assert page.url.endswith("index.html#small-roster-first")


@pytest.mark.parametrize(
    "file", ["index.html", "small/army-list.html", "small/replays/1-first-1.html"]
)
def test_a_page_fits_a_phone(page, whole_report, file):
    page.set_viewport_size({"width": 375, "height": 700})
    page.goto((whole_report / file).as_uri())
    assert page.evaluate("document.documentElement.scrollWidth") <= 375
    cut = "e => e.scrollWidth > e.clientWidth + 1"
    assert not any(box.evaluate(cut) for box in page.locator(".scroll:not(:has(.heat))").all())


def test_on_paper_pictures_stand_in_for_what_needs_a_pointer(page, whole_report):
    page.goto((whole_report / "index.html").as_uri())
    page.emulate_media(media="print")
    assert page.locator(":is(.heat, .filter, nav):visible").count() == 0
    assert page.locator("img:visible").count() == page.locator(".picture").count() > 5


@pytest.mark.parametrize("game", shipped())
def test_a_replay_steps_plays_and_pauses(page, tmp_path, game):
    study = analyzer.load(game)
    a, b = study.rosters().roster[:2]
    study.replay(a, b, tmp_path / "fight.html", pick="typical")
    log = study.battle_log(a, b, pick="typical")
    turns = list(log.turn.unique())
    page.clock.install()
    page.goto((tmp_path / "fight.html").as_uri())
    assert page.locator(".token").count() == study.rosters().models[:2].sum()
    page.click("#step")
    assert page.inner_text("#title").partition(" (")[0] == turns[1]  # any score follows
    page.click("#back")
    page.click("#play")
    page.click("#play")
    paused = page.inner_text("#title")
    page.clock.run_for(5000)
    assert page.inner_text("#title") == paused
    assert not paused.startswith(turns[0])
    page.click("#play")
    page.clock.run_for(300_000)
    assert page.inner_text("#title").endswith(log.line.iloc[-1])
    assert page.locator("#log p:visible").all_text_contents() == list(log.line)
