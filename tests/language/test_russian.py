"""What a Russian reader is shown: no English is left, and no number has moved."""

import html
import re
import shlex
from pathlib import Path

import openpyxl
import pandas as pd
import pytest
from matplotlib.text import Text
from typer.testing import CliRunner

import analyzer
from analyzer.analysis.battles.fighting import signatures
from analyzer.analysis.odds import rules as odds
from analyzer.api.study import context_of
from analyzer.cli import app
from analyzer.language import current, speaking
from analyzer.report.charts.rules import exhibit_chart
from analyzer.report.site import files as site
from analyzer.report.site.gallery import gallery

ALWAYS = {"HP", "PNG", "SVG", "analyzer"}
MATCHUPS = {
    "urban": ("elves,cowboy,mega-knight", "berserkers,french-infantry"),
    "5150": ("breachers,sappers", "gangers,troopers"),
    "blades": ("changed-cult,vermin-tide", "wizards-retinue,wild-hunt"),
}


def english(text, allowed=()):
    """Runs of Latin letters, apart from what is to be typed and the names of files."""
    text = re.sub(r"`.*?`|[\w-]+\.(csv|json)", " ", text)
    return set(re.findall("[A-Za-z]{2,}", text)) - ALWAYS - set(allowed)


def shown(page):
    source = re.sub(r"<(script|style|code)\b.*?</\1>", " ", page.read_text("utf-8"), flags=re.S)
    hints = re.findall(r'(?:alt|placeholder|aria-label|data-\w+|(?<!<td) title)="(.*?)"', source)
    return html.unescape(" ".join([re.sub("<.*?>", " ", source, flags=re.S), *hints]))


def written_on(figure):
    return " ".join(text.get_text() for text in figure.findobj(Text))


@pytest.fixture(scope="module")
def report(small, tmp_path_factory):
    """A Russian report, the words of its charts, which are never drawn, and an English report.

    The second report recalls the first one's battles, unless it asks for other ones.
    """
    folder, words = tmp_path_factory.mktemp("languages"), []

    def read_charts(findings):
        charts = list(gallery(findings)) if current() == "ru" else []
        words.extend(written_on(chart.draw()) for chart in charts)
        return [vars(chart) | {"title": "", "png": "", "names": "0"} for chart in charts], {}

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(site, "_charts", read_charts)
        patch.setattr("analyzer.analysis.pricing.prices._SEARCH_ROUNDS", 0)
        patch.setattr("analyzer.run.store.results_file", lambda: folder / "results")
        patch.setenv("ANALYZER_CACHE_MB", "50")
        for lang in ("ru", "en"):
            study = analyzer.load(small, lang=lang, changes=["scenario.turns=4"])
            analyzer.write_report([study], folder / lang, effort="normal", trials=200, battles=4)
    return folder / "ru", " ".join(words), folder / "en"


@pytest.fixture(scope="module")
def own_words(small):
    rosters = small.read_text("utf-8").partition("rosters:")[2]
    names = re.findall(r'name: ("[^"]*"|[^,\n]*)|^  (\w+):', rosters, flags=re.M)
    return english(str(names)) | {small.stem}


def test_the_pages_and_charts_have_no_english(report, own_words):
    folder, charts = report[:2]
    pages = list(folder.rglob("*.html"))
    assert len(pages) > 3
    for page in pages:
        assert '<html lang="ru">' in page.read_text("utf-8")
        assert english(shown(page), own_words) == set(), page.name
    assert english(charts, own_words) == set()
    assert not re.search(r"\d\.\d+%", shown(folder / "index.html") + charts)


def test_names_stay_text(report):
    page = (report[0] / "index.html").read_text("utf-8")
    assert "&lt;blink&gt;" in page
    assert "<blink>" not in page
    assert "&amp;lt;" not in page


def test_the_workbook_has_no_english_but_what_is_typed(report, own_words):
    book, typed = openpyxl.load_workbook(report[0] / "small/report.xlsx"), {"изменение", "значение"}
    typed |= {"способность", "трактовка", "ответ", "условие"}
    words = list(book.sheetnames)
    for sheet in book:
        for header, *cells in sheet.iter_cols(values_only=True):
            words += [header, *(() if header in typed else cells)]
    assert english(" ".join(w for w in words if isinstance(w, str)), own_words) == set()


def test_the_files_keep_their_keys_and_their_numbers(report):
    files = list(report[2].glob("small/*.csv"))
    assert len(files) > 15
    for file in files:
        ours, theirs = (
            pd.read_csv(file),
            pd.read_csv(report[0] / "small" / file.name, sep=";", decimal=","),
        )
        assert list(ours) == list(theirs)
        keys = ours.columns.intersection(["roster", "a", "b", "verdict", "kind", "factor", "mode"])
        same = [*ours.select_dtypes("number"), *keys]
        pd.testing.assert_frame_equal(ours[same], theirs[same], obj=file.name)


@pytest.mark.parametrize("name", MATCHUPS)
def test_a_log_tells_the_same_battle_in_russian(name):
    studies = [analyzer.load(name, lang=lang) for lang in ("en", "ru")]
    for number in (1, 2, 3):
        ours, theirs = (study.battle_log(*MATCHUPS[name], number=number) for study in studies)
        assert english(" ".join([*theirs.turn, *theirs.line])) == set()
        figures = [re.findall(r"\d+[.,]\d+", " ".join(log.line)) for log in (ours, theirs)]
        assert [figure.replace(".", ",") for figure in figures[0]] == figures[1]
        assert len(ours) == len(theirs) > 20


@pytest.mark.parametrize("name", MATCHUPS)
def test_a_game_describes_itself_in_russian(name):
    study = analyzer.load(name, lang="ru")
    game, words = context_of(study).game, []
    assert signatures(game) == signatures(
        context_of(analyzer.load(name)).game
    )  # so battles are recalled
    with speaking("ru"):
        for roster in game.rosters.values():
            words += [
                *roster.notes,
                *roster.profiles,
                *roster.abilities,
                *roster.abilities.values(),
            ]
            words += [dial.name for dial in game.tuning.dials(roster.id)]
            words += game.tuning.advantages(roster.id, next(iter(game.rosters)))
        for exhibit in game.exhibits:
            table = odds.exhibit_odds(game, exhibit, 100, context_of(study).run)
            words += [exhibit.caption, written_on(exhibit_chart(exhibit, table))]
        for probe in probes.probes if (probes := game.probes()) else ():
            words += [probes.caption, probe.label, probe.caveat]
        words += [
            game.caveat,
            *game.battles.abilities.values(),
            *(a.weapon for a in game.damage.attacks(None, game.rosters)),
        ]
    assert english(" ".join(words)) == set()


def test_a_chart_keeps_its_language_until_it_is_drawn():
    study = analyzer.load("urban", lang="ru")
    axes = study.chart(study.rule("crit", dice="4d6", trials=100)).axes[0]
    assert axes.xaxis.get_major_formatter()(0.001) == "0,1%"


def test_a_report_is_in_one_language(small, tmp_path):
    with pytest.raises(analyzer.InputError, match="one language"):
        analyzer.write_report([analyzer.load(small), analyzer.load(small, lang="ru")], tmp_path)


def test_the_quick_start_s_unit_can_be_listed_and_watched(tmp_path, monkeypatch):
    page = (Path(__file__).parents[2] / "docs/quick-start.ru.md").read_text("utf-8")
    monkeypatch.chdir(tmp_path)
    Path("юниты.csv").write_text(re.search("```csv\n(.*?)```", page, re.S)[1], encoding="utf-8")
    listing, battle = (
        CliRunner().invoke(app, [*shlex.split(line), *more], catch_exceptions=False).stdout
        for name, more in (("rosters", []), ("battle", ["--battles", "10"]))
        for line in re.findall(f"^analyzer ({name} .*)", page, re.M)
    )
    assert re.search(r"гном +Гном +20", listing)
    assert "результат" in battle
    assert "5 × Гном" in shown(Path("бой.html"))
