"""Each public function and method says what it takes, and has an example that runs."""

import doctest
import inspect
import re

import pytest

import analyzer
from analyzer.analysis.settings import EFFORTS, Effort

FUNCTIONS = {name: getattr(analyzer, name) for name in analyzer.__all__}
FUNCTIONS = {name: value for name, value in FUNCTIONS.items() if inspect.isfunction(value)}
METHODS = {
    f"Study.{name}": method
    for name, method in inspect.getmembers(analyzer.Study, inspect.isfunction)
    if not name.startswith("_")
}
PUBLIC = FUNCTIONS | METHODS


@pytest.mark.parametrize("name", PUBLIC)
def test_every_argument_is_named(name):
    text = inspect.getdoc(PUBLIC[name]).partition(">>>")[0]
    if name in METHODS:
        text += " self effort battles force"  # the class explains these once
    if name == "Study.price_estimates":
        text += " changes"  # it refers to `whatif_estimates`
    parameters = inspect.signature(PUBLIC[name]).parameters
    assert set(parameters) - set(re.findall(r"\w+", text)) == set()


@pytest.fixture(scope="module")
def study(tmp_path_factory):
    """Only a few of the rosters of `two-actions`, so that the examples are quick."""
    rosters = analyzer.load("two-actions").rosters().roster
    removed = ", ".join(f"{id}: null" for id in rosters[6:] if id not in ("jarl", "bog-guard"))
    path = tmp_path_factory.mktemp("few") / "few.yaml"
    path.write_text(f"format: 1\nextends: two-actions\nrosters: {{{removed}}}\n")
    return analyzer.load(path, budget=300)


@pytest.mark.usefixtures("hurried", "here")
@pytest.mark.parametrize("name", PUBLIC)
def test_its_example_runs(name, study, monkeypatch):
    monkeypatch.setitem(EFFORTS, "quick", Effort(500, 2, 2, 20, 0))
    monkeypatch.setattr("uvicorn.Server.run", lambda *_: None)  # or the studio would never stop
    monkeypatch.setattr("analyzer.run.store.clear", lambda: 0)  # other tests share the store
    names = {"analyzer": analyzer, "study": study} if name in METHODS else {}
    example = doctest.DocTestParser().get_doctest(inspect.getdoc(PUBLIC[name]), names, name, "", 0)
    outcome = doctest.DocTestRunner().run(example)
    assert (outcome.failed, outcome.attempted > 0) == (0, True)
