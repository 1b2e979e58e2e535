"""The examples in the docs run, and the docs name all of the vocabulary."""

import re
import shlex
from pathlib import Path

import pytest
from typer.main import get_command
from typer.testing import CliRunner

import analyzer
from analyzer.cli import app
from analyzer.games.custom.data import schema as own
from analyzer.games.custom.data import vocabulary as own_words
from analyzer.games.registry import load_game
from analyzer.games.urban.data.effects import Condition, Effect
from analyzer.games.urban.data.schema import Roster, Scenario, Weapon
from analyzer.games.urban.data.vocabulary import Do, When, Whom, spellings

ROOT = Path(__file__).parents[1]
PAGES = {
    path.name: path.read_text("utf-8") for path in [ROOT / "README.md", *ROOT.glob("docs/*.md")]
}


TUTORIAL = PAGES["tutorial.md"]


def blocks(language):
    fence = re.compile(rf"```{language}\n(.*?)```", re.DOTALL)
    return [block for page in PAGES.values() if page != TUTORIAL for block in fence.findall(page)]


@pytest.fixture(autouse=True)
def _in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("text", blocks("yaml"), ids=lambda text: text.split()[-1])
def test_a_ruleset_loads(text):
    Path("mine.yaml").write_text(text, encoding="utf-8")
    assert len(analyzer.load("mine.yaml").rosters()) > 0


SCRIPTS = {
    name: "".join(re.findall("```sh\n(.*?)```", page, re.DOTALL)) for name, page in PAGES.items()
}


@pytest.mark.usefixtures("hurried")
@pytest.mark.parametrize(
    "page", [name for name in SCRIPTS if re.search("(?m)^analyzer ", SCRIPTS[name])]
)
def test_commands_run(page):
    for language, block in re.findall("```(yaml|sh)\n(.*?)```", PAGES[page], re.DOTALL):
        if language == "sh":
            run_commands(block)
        elif named := re.match(r"# (\w+/\w+\.yaml)", block):  # the reader adds it to that file
            Path(named[1]).parent.mkdir(exist_ok=True)
            with Path(named[1]).open("a", encoding="utf-8") as file:
                file.write(block)


def run_commands(script):
    for line in re.findall("^analyzer (?!report)(.*)", script, re.MULTILINE):
        words = shlex.split(line.partition(" > ")[0], comments=True)
        words += ["--budget", "300", "--battles", "1"] * ("--effort" in words)
        result = CliRunner().invoke(app, words, catch_exceptions=False)
        assert result.exit_code <= (words[0] == "check"), line
        assert result.stdout


def test_every_link_leads_somewhere():
    for name, page in PAGES.items():
        folder = ROOT if name == "README.md" else ROOT / "docs"
        for file, heading in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page):
            assert (folder / file).exists(), (name, file)
            titles = re.findall("^#+ (.*)", PAGES.get(Path(file).name or name, ""), re.MULTILINE)
            anchors = [re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles]
            assert not heading or heading in anchors, (name, heading)


@pytest.mark.parametrize("code", blocks("python"), ids=lambda code: code.split()[-1])
def test_python_runs(code, capsys):
    exec(code, {})
    assert capsys.readouterr().out


OWN_PARTS = (own.Stat, own.Effect, own.Action, own.Counter, own.Turn, own.Engagement, own.Scenario)


def keys_of(part):
    return [field.alias or name for name, field in part.model_fields.items()]


@pytest.mark.parametrize(
    ("page", "words"),
    [
        ("abilities.md", [*spellings(When), *spellings(Do), *spellings(Whom)]),
        ("abilities.md", [*Condition.model_fields, *Effect.model_fields.keys() - {"condition"}]),
        ("own-game.md", [key for part in OWN_PARTS for key in keys_of(part)]),
        ("own-game.md", [*own_words.EVENTS, *own_words.BUILT_IN]),
        ("rulesets.md", [*Roster.model_fields, *Weapon.model_fields]),
        (
            "urban.md",
            [*Scenario.model_fields, *analyzer.load("urban").rosters().attrs["run"]["readings"]],
        ),
    ],
)
def test_every_word_of_a_file_is_documented(page, words):
    assert [word for word in words if not re.search(f"`{word}[`:]", PAGES[page])] == []


def test_each_mean_in_the_table_of_dice_is_right():
    rows = re.findall(r"(?m)^\| `(.*?)` \|.*\| ([\d.]+) \|$", PAGES["dice.md"])
    assert len(rows) > 20
    for rolls, mean in rows:
        for text in rolls.split("`, `"):
            found = analyzer.roll(text, trials=1).attrs["run"]["mean"]
            assert found == pytest.approx(float(mean), abs=5e-5), text


def _keys_in(spec):
    for key, field in spec.fields.items():
        if "x-of" not in field.raw and spec.kind != "text":  # a ruleset names those stats itself
            yield from (key, *_keys_in(field))
    if not spec.fields and spec.kind in ("array", "object"):
        yield from _keys_in(spec.each)


@pytest.mark.parametrize(
    ("game", "pages"),
    [
        ("urban", ["urban.md", "abilities.md"]),
        ("5150", ["5150.md"]),
        ("blades", ["blades.md"]),
        ("two-actions", ["own-game.md", "armies.md"]),
    ],
)
def test_every_key_of_a_schema_is_listed(game, pages):
    code = re.findall(r"`([^`\n]+)`", "".join(PAGES[page] for page in ("rulesets.md", *pages)))
    keys = set(_keys_in(load_game(game).source.shape.root))
    assert keys - set(re.findall(r"\w+", " ".join(code))) == set()


def test_the_table_of_options_names_the_commands_that_take_each():
    page, commands = PAGES["commands.md"], get_command(app).commands

    def named(text):
        return set(re.findall(r"`(\w+)`", text))

    groups = {
        kind: named(text) for kind, text in re.findall(r"\*(\w+) commands\* are ([^.]*)", page)
    }
    groups |= {"fighting": groups["fighting"] | groups["pricing"], "all": set(commands)}
    rows = re.findall(r"(?m)^\| `(--[\w-]+)` \| (.*?) \|", page)
    assert len(rows) > 20
    for option, words in rows:
        takers, _, but = words.partition("; not")
        said = named(takers).union(
            *(each for kind, each in groups.items() if kind in takers.lower())
        )
        taking = {name for name, c in commands.items() if any(option in p.opts for p in c.params)}
        assert said - named(but) == taking, option
