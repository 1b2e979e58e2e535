"""The examples in the docs run, and the docs name all of the vocabulary."""

import re
import shlex
from pathlib import Path

import pytest
from typer.testing import CliRunner

import analyzer
from analyzer.cli import app
from analyzer.games.urban.data.effects import Condition, Effect
from analyzer.games.urban.data.schema import Roster, Scenario, Weapon
from analyzer.games.urban.vocabulary import Do, When, Whom, spellings

ROOT = Path(__file__).parents[1]
PAGES = {
    path.name: path.read_text("utf-8") for path in [ROOT / "README.md", *ROOT.glob("docs/*.md")]
}


def blocks(language):
    fence = re.compile(rf"```{language}\n(.*?)```", re.DOTALL)
    return [block for page in PAGES.values() for block in fence.findall(page)]


@pytest.fixture(autouse=True)
def _in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("text", blocks("yaml"), ids=lambda text: text.split()[-1])
def test_a_ruleset_loads(text):
    Path("mine.yaml").write_text(text, encoding="utf-8")
    assert len(analyzer.load("mine.yaml").rosters()) > 0


COMMANDS = [line for block in blocks("sh") for line in block.splitlines()]


@pytest.mark.parametrize("line", [c for c in COMMANDS if re.match("analyzer (?!report|prices)", c)])
def test_a_quick_command_runs(line):
    result = CliRunner().invoke(app, shlex.split(line, comments=True)[1:], catch_exceptions=False)
    assert result.exit_code == 0
    assert result.stdout


@pytest.mark.parametrize("code", blocks("python"), ids=lambda code: code.split()[-1])
def test_python_runs(code, capsys):
    exec(code, {})
    assert capsys.readouterr().out


@pytest.mark.parametrize(
    ("page", "words"),
    [
        ("abilities.md", [*spellings(When), *spellings(Do), *spellings(Whom)]),
        ("abilities.md", [*Condition.model_fields, *Effect.model_fields.keys() - {"condition"}]),
        ("rulesets.md", [*Roster.model_fields, *Weapon.model_fields]),
        (
            "urban.md",
            [*Scenario.model_fields, *analyzer.load("urban").rosters().attrs["run"]["readings"]],
        ),
    ],
)
def test_every_word_of_a_file_is_documented(page, words):
    assert [word for word in words if not re.search(f"`{word}[`:]", PAGES[page])] == []
