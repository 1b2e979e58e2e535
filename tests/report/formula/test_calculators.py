"""The workbook in LibreOffice, and the page in Chromium, give the command's prices."""

import functools
import json
from dataclasses import replace
from pathlib import Path

import openpyxl
import pytest
from typer.testing import CliRunner

import analyzer
from analyzer.analysis.battles.fighting import metering
from analyzer.analysis.formula.fitting import Formula
from analyzer.analysis.formula.misses import miss_of
from analyzer.analysis.formula.rounding import fit_ratings
from analyzer.analysis.formula.written import fit_constants, read_formula
from analyzer.cli import app
from analyzer.errors import InputError
from analyzer.language import speaking
from analyzer.report.formula.page import calculator_page
from analyzer.report.formula.workbook import calculator_workbook
from tests.analysis.formula.planted import any_price, game_of, measured, setting
from tests.ruleset.editing import needs_libreoffice, through_libreoffice

WRITTEN = (
    "a * power(defence, 2) / 7 + if(vehicle or morale >= 10, 9, not (move <> 6)) + ceil(move / 4)"
    " + sqrt(sum(if(melee and morale < 9, b, shots * (pen + 1) * max(range, 6))))"
    " - best(-abs(hits)) + round(models / 3) + min(floor(move / 5), (move = 9) + (move <= 6))"
)
CASES = [("platoon", None), ("platoon", WRITTEN), ("urban", None), ("5150", None)]


@pytest.fixture(autouse=True)
def _in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@functools.cache
def formula_of(name, written):
    """A formula whose rosters are generated units, and last one that is far too large."""
    _space, bounds, generator = setting(name)
    units = generator.units(60, any_price)

    def worth(unit):
        arms = [sum(arm.values.values()) for kind in unit for arm in kind.arms]
        return sum(k.count * sum(k.values.values()) for k in unit) * (1 + sum(arms)) ** 0.5

    known = measured(units, worth)
    ratings = None if written else fit_ratings(bounds, known)
    recipe = ratings.recipe if ratings else fit_constants(read_formula(written, bounds), known)
    shown = [*sorted(units, key=len)[-5:], *units[:2], (replace(units[0][0], count=90),)]
    miss = miss_of(recipe.prices(units), known.prices)
    rosters = dict(zip(game_of(name).rosters, shown, strict=False))
    return Formula(recipe, ratings, written, None, rosters, miss, 0, miss, None, None, [], [], 0)


@needs_libreoffice
def test_libreoffice_gives_the_same_prices():
    """All the calculators are worked out in one start of LibreOffice, which takes seconds."""
    wanted = {}
    for case, (name, written) in enumerate(CASES):
        formula = formula_of(name, written)
        for n in (0, 5, 7):
            unit = list(formula.units.values())[n]
            with speaking("ru" if n == 5 else "en"):
                book = calculator_workbook(game_of(name), replace(formula, units={"": unit}), "")
            Path(f"{case}-{n}.xlsx").write_bytes(book)
            wanted[f"{case}-{n}.xlsx"] = formula.recipe.prices([unit])[0], n == 7
    folder = through_libreoffice(*map(Path, wanted)).parent
    sheets = {n: openpyxl.load_workbook(folder / n, data_only=True).active for n in wanted}
    assert {n: (s["B2"].value, bool(s["C2"].value)) for n, s in sheets.items()} == wanted


@pytest.fixture
def page(browser):
    context = browser.new_context(offline=True, viewport={"width": 390, "height": 800})
    page, faults = context.new_page(), []
    page.on("pageerror", lambda error: faults.append(error))
    yield page
    assert faults == []
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    context.close()


def price_on(page):
    return float(page.inner_text("#price").replace(",", ""))


@pytest.mark.parametrize(("name", "written"), CASES, ids=range(len(CASES)))
def test_chromium_gives_the_same_prices(page, name, written):
    formula = formula_of(name, written)
    page.set_content(calculator_page(game_of(name), formula, "").decode())
    for n, price in enumerate(formula.recipe.prices(list(formula.units.values()))):
        page.select_option("#roster", index=n)
        assert (price_on(page), page.is_visible("#outside")) == (price, n == 7)


def test_the_page_follows_what_is_typed(page):
    formula = formula_of("platoon", None)
    recipe = read_formula("10 * defence + sum(shots) + 100 * vehicle", formula.recipe.bounds)
    formula = replace(formula, recipe=recipe, ratings=None, written="")
    page.set_content(calculator_page(game_of("platoon"), formula, "").decode())
    while page.locator("#models > fieldset").count():
        page.click("#models > fieldset > [data-remove]")
    assert page.inner_text("#price") == "–"
    page.click("[data-add=model]")
    page.fill("[name='#count']", "2")
    page.fill("[name='model.defence']", "5")
    page.check("[name='model.vehicle']")
    page.click("[data-add=ranged]")
    page.fill("[name='weapon.shots']", "3")
    assert (price_on(page), page.is_visible("#outside")) == (306, False)
    page.fill("[name='weapon.shots']", "30")
    assert (price_on(page), page.is_visible("#outside")) == (360, True)
    page.fill("[name='#count']", "-1")
    assert page.inner_text("#price") == "–"


def test_the_commands_page_has_its_prices_and_takes_names_for_text(page, small):
    words = f"formula {small} --effort quick --battles 1 --out c.html --format json --lang ru"
    rows = json.loads(CliRunner().invoke(app, words.split(), catch_exceptions=False).stdout)["rows"]
    page.goto(Path("c.html").resolve().as_uri())
    assert page.locator("#roster option").first.text_content() == "</script><blink>x"
    assert "Цена" in page.inner_text("#total")
    for n, row in enumerate(rows):
        page.select_option("#roster", index=n)
        assert price_on(page) == row["formula"]


def test_a_name_in_a_workbook_is_never_a_formula():
    game = game_of("platoon")
    game = replace(game, ruleset=game.ruleset.model_copy(update={"name": "=1+1"}))
    Path("c.xlsx").write_bytes(calculator_workbook(game, formula_of("platoon", None), ""))
    cell = openpyxl.load_workbook("c.xlsx").active["A1"]
    assert (cell.value, cell.data_type) == ("=1+1", "s")


@pytest.mark.parametrize(
    ("out", "message"), [("mine.xlsx", "already exists"), ("mine.txt", "must end in .xlsx")]
)
def test_a_file_in_the_way_is_refused_before_any_battle(small, out, message):
    Path(out).write_text("mine")
    with metering() as meter, pytest.raises(InputError, match=message):
        analyzer.load(small).formula(out=out)
    assert (meter.battles, Path(out).read_text()) == (0, "mine")
