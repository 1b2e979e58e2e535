"""A designer's tasks, done through the screen in real Chromium, on a desktop and on a phone."""

import itertools
import re
import time
import zipfile

import pytest
from playwright.sync_api import expect

import analyzer
from analyzer.games.registry import load_game

TIMEOUT = 120_000  # the first battle of a game may have to be compiled
expect.set_options(timeout=TIMEOUT)
SIZES = pytest.mark.parametrize("width", [1366, 390], ids=["desktop", "phone"])
NAME = '<img src=x onerror="document.title=1">'


@pytest.fixture
def visit(browser):
    """Opens a tab. The test fails on any console error, or any request to another address."""
    context, faults = browser.new_context(), []
    context.set_default_timeout(TIMEOUT)

    def open_tab(address, width=1366):
        page, home = context.new_page(), (address.partition("?")[0], "data:")
        page.set_viewport_size({"width": width, "height": 720})
        page.on("pageerror", faults.append)
        page.on("console", lambda said: "ERR_" in said.text or faults.append(said.text))
        page.on("request", lambda asked: asked.url.startswith(home) or faults.append(asked.url))
        page.goto(address)
        return page

    yield open_tab
    context.close()
    assert faults == []


@pytest.fixture
def commented(gunners):
    gunners.write_text(f"# Mine\n{gunners.read_text()}# The end\n")
    return gunners


def field(page, path):
    return page.locator(f'[id="{path}"]')


def type_in(page, path, text):
    field(page, path).fill(text)
    page.keyboard.press("Tab")


def press(page, name, exact=True):
    page.get_by_role("button", name=name, exact=exact).first.click()


def go(page, tab):
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    page.click(f"#tab-{tab}")


def save(page):
    # The header may still say "saved" from before the last edit, so the answer is waited for.
    with page.expect_response(lambda answer: '"do":"save"' in (answer.request.post_data or "")):
        press(page, "Save")
    expect(page.locator("#saved")).to_have_text("saved")


def figure(page, panel):
    return float(page.inner_text(f"#{panel} .large"))


@SIZES
def test_an_edit_moves_the_price_and_can_be_undone_and_saved(serve, visit, commented, width):
    before, page = commented.read_text(), visit(serve("gunners.yaml")[1], width)
    field(page, "row:a").click()
    expect(page.locator("#price [data-state=final]")).to_be_attached()
    expect(page.locator("#damage .large")).to_be_visible()
    price, damage = figure(page, "price"), figure(page, "damage")
    page.evaluate(
        """() => { window.states = []; new MutationObserver(() => states.push(
            document.querySelector("#price [data-state]").dataset.state
        )).observe(document.getElementById("price"), {subtree: true, attributes: true}); }"""
    )
    type_in(page, "rosters.a.weapons.0.damage", "4x")
    expect(field(page, "rosters.a.weapons.0.damage")).to_have_accessible_description(
        re.compile("not dice")
    )
    expect(page.locator("#price .stale")).to_be_attached()
    type_in(page, "rosters.a.weapons.0.damage", "3d8")
    expect(page.locator("#price [data-state=final]")).to_be_attached()
    states = [state for state, _run in itertools.groupby(page.evaluate("states"))]
    assert states[-3:] == ["stale", "estimate", "final"]
    assert figure(page, "price") > 1.2 * price
    assert figure(page, "damage") > 2 * damage
    for keys, shown in (
        ("Control+z", "4x"),
        ("Control+z", "1d8"),
        ("Control+y", "4x"),
        ("Control+y", "3d8"),
    ):
        page.keyboard.press(keys)
        expect(field(page, "rosters.a.weapons.0.damage")).to_have_value(shown)
    assert commented.read_text() == before
    go(page, "changes")
    expect(page.locator("#changes")).to_contain_text("Gun: damage 1d8 → 3d8")
    press(page, "Measure what they did")
    expect(page.locator("#shifts")).to_contain_text("clearly better")
    save(page)
    assert commented.read_text() == before.replace("1d8", "3d8", 1)


@SIZES
def test_units_weapons_and_abilities_come_and_go(serve, visit, commented, width):
    page = visit(serve()[1], width)
    press(page, "gunners.yaml")
    page.get_by_label("Name of a new unit").fill(NAME)
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_have_text(NAME)
    press(page, "Add: Weapons")
    press(page, "Remove: Gun")
    page.get_by_label("Add to: abilities").first.fill("Nine lives(2)")
    page.keyboard.press("Enter")
    expect(page.get_by_label("Abilities 1")).to_have_value("Nine lives(2)")
    go(page, "units")
    field(page, "row:b").click()
    press(page, "Copy: b")
    expect(page.locator("h1")).to_have_text("b, a copy")
    go(page, "units")
    field(page, "row:c").click()
    press(page, "Remove: c")
    expect(field(page, "row:c")).to_have_count(0)
    expect(page).to_have_url(re.compile("#units$"))
    go(page, "rules")
    page.get_by_label("Name of a new one").fill("Knack")
    page.keyboard.press("Enter")
    type_in(page, "abilities.knack.text", "It has a knack.")
    expect(page.locator("#odds .large")).to_be_visible()
    save(page)
    game = load_game(commented)
    a, b, new, copy = game.rosters.values()
    assert (a.id, b.id, copy.id, str(new.name)) == ("a", "b", "b-2", NAME)
    assert re.search(r"Nine lives\. New weapon 1d8 \(40 cm\)\.$", new.profiles[0])
    assert str(game.ruleset.abilities["knack"].text) == "It has a knack."
    assert commented.read_text().startswith("# Mine\n")
    assert page.title() == "Analyzer studio"


@SIZES
def test_advice_a_battle_dice_a_rebalance_and_exports(serve, visit, commented, here, width):
    page = visit(serve("gunners.yaml")[1], width)
    field(page, "row:a").click()
    press(page, "Explain")
    expect(page.locator("#why")).to_contain_text("the usual roster")
    press(page, "Suggest fixes")
    press(page, "Try it")
    expect(page.locator("#saved")).to_have_text("unsaved edits")
    save(page)
    assert (
        "a: {points: 50, hp: 6, speed: 12, weapons: [{name: Gun, damage: 1d8, range: 40"
        not in commented.read_text()
    )

    go(page, "battle")
    for side, roster in ("ab", "bc"):
        page.select_option(f"#recruits-{side}", roster)
        page.click(f"#army-{side} .adder button")
    type_in(page, "count:a:b", "5")
    expect(page.locator("#army-a")).to_contain_text("It costs 250, and the budget is 200.")
    expect(page.get_by_role("button", name="Fight")).to_be_disabled()
    type_in(page, "count:a:b", "1")
    press(page, "Fight")
    expect(page.locator("#score")).to_have_text(re.compile(r"[6-9]\d\.\d%"))
    for pick, winner in (("a typical battle", "b"), ("an upset", "c")):
        press(page, f"Watch {pick}")
        replay = page.frame_locator("iframe")
        replay.locator("#step").click()
        expect(replay.locator(".ending")).to_contain_text(f"Victory for {winner}.")

    go(page, "dice")
    type_in(page, "dice", "2d6")
    press(page, "Roll")
    expect(page.locator("#roll")).to_contain_text("16.67%")

    go(page, "rebalance")
    press(page, "Rebalance")
    expect(page.locator("#patch-notes")).to_contain_text("b: 50 →")
    press(page, "Make these changes")
    expect(page.locator("#changes")).to_contain_text("price 50 →")
    save(page)
    assert load_game(commented).rosters["b"].points > 55

    go(page, "export")
    exports = {"Army list": "army-list", "Price chart, PNG": "png"} | {"Report": "report"}
    for label, kind in list(exports.items())[: 2 + (width > 400)]:
        press(page, label)
        with page.expect_download() as download:
            page.click(f"#get-{kind}")
        download.value.save_as(here / kind)
    assert "Gun" in (here / "army-list").read_text()
    assert (here / "png").read_bytes().startswith(b"\x89PNG")
    assert width < 400 or "index.html" in zipfile.ZipFile(here / "report").namelist()


@SIZES
def test_an_own_game_is_started_and_its_rules_edited_in_russian(serve, visit, here, width):
    page = visit(serve()[1], width)
    press(page, "RU", exact=False)
    press(page, "Два действия")
    go(page, "rules")
    expect(page.locator("#mean")).to_be_visible()
    mean = page.inner_text("#mean")
    type_in(
        page,
        "attack.steps",
        field(page, "attack.steps").input_value().replace("crit_on: 6", "crit_on: 2"),
    )
    expect(page.locator("#mean")).not_to_have_text(mean)
    field(page, "section:factions").click()
    field(page, "factions+").fill("Горы")
    page.keyboard.press("Enter")
    expect(field(page, "factions.горы.name")).to_have_value("Горы")
    press(page, "Сохранить как…")
    field(page, "save-as").fill("моя игра.xlsx")
    page.keyboard.press("Enter")
    expect(page.locator("#saved")).to_have_text("сохранено")
    rules = load_game(here / "моя игра.xlsx").ruleset
    assert (rules.attack.steps["crit_on"], "горы" in rules.factions) == ("2", True)


def test_a_draft_survives_and_other_writers_are_noticed(serve, visit, commented):
    process, address = serve("gunners.yaml")
    page, other = visit(f"{address}#units/a"), visit(f"{address}#units/a")
    field(other, "rosters.a.speed").fill("3")  # and not yet sent
    type_in(page, "rosters.a.hp", "7")
    expect(field(other, "rosters.a.hp")).to_have_value("7")
    other.keyboard.press("Tab")
    expect(other.locator(".refusal")).to_contain_text("changed elsewhere")
    expect(field(other, "rosters.a.speed")).to_have_value("3")
    page.reload()
    expect(field(page, "rosters.a.hp")).to_have_value("7")
    process.kill()
    expect(page.locator("#offline")).to_be_visible()

    page = visit(f"{serve('gunners.yaml')[1]}#units/a")
    expect(field(page, "rosters.a.hp")).to_have_value("7")
    commented.write_text(theirs := commented.read_text().replace("hp: 18", "hp: 19"))
    expect(page.locator("#outdated")).to_be_visible()
    press(page, "Save")
    expect(page.locator("#message")).to_contain_text("changed")
    assert commented.read_text() == theirs
    press(page, "Load it, and make my edits on it")
    save(page)
    assert commented.read_text() == theirs.replace("hp: 6", "hp: 7")


def test_keyboard_dark_and_paper(serve, visit, commented):
    page = visit(serve("gunners.yaml")[1])
    field(page, "row:a").wait_for()
    for target, keys in (
        ("row:b", ["Enter"]),
        ("rosters.b.points", ["Control+a", *"64", "Control+s"]),
    ):
        field(page, target).wait_for()
        for _tab in range(60):
            if page.evaluate("document.activeElement.id") != target:
                page.keyboard.press("Tab")
        for key in keys:
            page.keyboard.press(key)
    expect(field(page, "row:b")).to_contain_text("64")
    for _try in range(100):  # the header also says "saved" before it has heard of the edit
        if load_game(commented).rosters["b"].points != 64:
            page.wait_for_timeout(100)
    assert load_game(commented).rosters["b"].points == 64
    expect(page.locator("#saved")).to_have_text("saved")
    page.click("#theme")
    expect(page.locator("header")).to_have_css("background-color", "rgb(21, 24, 30)")
    go(page, "units")
    page.emulate_media(media="print")
    expect(page.locator("header")).to_have_css("background-color", "rgb(255, 255, 255)")
    expect(field(page, "row:a")).to_be_visible()
    assert page.locator("button:visible").count() == 0
    assert page.pdf().startswith(b"%PDF")


def test_a_value_that_is_typed_just_before_save_is_saved(serve, visit, gunners):
    page = visit(serve("gunners.yaml")[1] + "#units/a")
    field(page, "rosters.a.hp").fill("7")
    press(page, "Save")
    expect(field(page, "row:a")).to_be_visible()
    deadline = time.monotonic() + 30
    while load_game(gunners).rosters["a"].stats["hp"] != 7 and time.monotonic() < deadline:
        page.wait_for_timeout(100)
    assert load_game(gunners).rosters["a"].stats["hp"] == 7


def test_text_that_is_not_taken_stays_and_blocks_a_save(serve, visit, here):
    file = analyzer.new_ruleset("mine.yaml", extends="two-actions")
    server, address = serve("mine.yaml")
    page, before = visit(f"{address}#rules/attack"), file.read_text()
    typed = field(page, "attack.steps").input_value() + "\nno colon here"
    field(page, "attack.steps").fill(typed)
    press(page, "Save")
    expect(page.locator("#message")).to_contain_text("Not saved")
    expect(page.locator(".refusal")).to_contain_text("write each step once")
    expect(page.locator("#saved")).to_be_hidden()
    page.click("#tab-dice")
    page.click("#tab-rules")
    expect(field(page, "attack.steps")).to_have_value(typed)
    field(page, "attack.steps").press("Escape")
    expect(page.locator("#saved")).to_be_visible()
    server.kill()
    server.wait()
    type_in(page, "attack.steps", "damage: 1")
    expect(page.locator(".refusal")).to_contain_text("what you type now is not")
    expect(field(page, "attack.steps")).to_have_value("damage: 1")
    assert file.read_text() == before


def test_a_double_click_is_one_click(serve, visit, gunners):
    page = visit(serve("gunners.yaml")[1] + "#units/a")
    weapons = page.locator("section.record")
    for action, count in (("copy", 2), ("copy", 3), ("remove", 2)):
        field(page, f"{action}:rosters.a.weapons.0:").dblclick(delay=60)
        expect(weapons).to_have_count(count)
    save(page)
    assert len(load_game(gunners).source.tree.get("rosters", "a", "weapons")) == 2


@SIZES
def test_a_conflict_is_settled_on_the_screen(serve, visit, gunners, width):
    page = visit(serve("gunners.yaml")[1] + "#units/a", width)
    type_in(page, "rosters.a.hp", "7")
    expect(page.locator("#saved")).to_have_text("unsaved edits")
    gunners.write_text(gunners.read_text().replace("hp: 6", "hp: 8").replace("hp: 18", "hp: 19"))
    page.get_by_role("button", name="Load it, and make my edits on it").dblclick(delay=150)
    page.get_by_label("Mine: 7").check()
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    press(page, "Merge")
    expect(page.locator("#outdated")).to_have_count(0)
    save(page)
    assert [roster.stats["hp"] for roster in load_game(gunners).rosters.values()] == [7, 19, 11]
