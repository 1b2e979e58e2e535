"""Every marked sentence has its Russian, found by reading the source. No battle is fought."""

import ast
import re
import string
import tomllib
from collections import Counter
from pathlib import Path

import jinja2
import pytest
from pydantic import BaseModel

import analyzer
from analyzer.games.registry import load_game
from analyzer.language import _, catalogue, figure, speaking
from analyzer.ruleset.schema import Text
from analyzer.ruleset.sources import shipped

PACKAGE = Path(analyzer.__file__).parent
FILES = [tomllib.loads(path.read_text("utf-8")) for path in PACKAGE.glob("language/ru/*.toml")]
SENTENCES = [(en, ru) for file in FILES for en, ru in file.items() if isinstance(ru, str)]


@pytest.fixture(scope="module")
def sources():
    return [path.read_text("utf-8") for path in PACKAGE.rglob("*.py")]


@pytest.fixture(scope="module")
def calls(sources):
    """Each marked text, with the fields that it is given there, if they can be read off."""
    found = []
    for source in (source for source in sources if "analyzer.language" in source):
        for call in (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call)):
            name, given = getattr(call.func, "id", ""), {word.arg for word in call.keywords}
            if name in ("_", "mark_for_translation") and isinstance(call.args[0], ast.Constant):
                found.append((call.args[0].value, None if name != "_" or None in given else given))
    for path in PACKAGE.glob("report/templates/*.html"):
        for call in jinja2.Environment().parse(path.read_text("utf-8")).find_all(jinja2.nodes.Call):
            if getattr(call.node, "name", "") == "_":
                found.append((" ".join(call.args[0].value.split()), {w.key for w in call.kwargs}))
    return found


def fields(text):
    return [(name, form) for _words, name, form, _how in string.Formatter().parse(text) if name]


def test_every_marked_text_is_translated_once_and_no_entry_is_stale(calls):
    entries = Counter(en for en, _ru in SENTENCES)
    assert entries.keys() == {text for text, _given in calls}
    assert [en for en, count in entries.items() if count > 1] == []


def test_every_text_is_given_its_fields(calls):
    wrong = [t for t, given in calls if given not in (None, {name for name, _form in fields(t)})]
    assert wrong == []


def test_a_translation_shows_the_same_figures_and_has_three_forms_of_a_word():
    for en, ru in SENTENCES:
        english, russian = ({f for f in fields(text) if "|" not in f[1]} for text in (en, ru))
        assert english == russian, en
        assert all(form.count("|") in (0, 2) for _name, form in fields(ru)), en
        assert re.findall("<.*?>", en) == re.findall("<.*?>", ru), en


def test_no_term_is_stale(sources):
    rulesets = (path.read_text("utf-8") for path in PACKAGE.parent.glob("rulesets/*/*.yaml"))
    words = set(re.findall("[a-z]+", " ".join((*sources, *rulesets)).lower()))
    terms = catalogue("ru").keys() - dict(SENTENCES).keys()
    assert [term for term in terms if not words.issuperset(re.findall("[a-z]+", term))] == []


def texts(value):
    if isinstance(value, Text):
        yield value
    elif isinstance(value, BaseModel | dict):
        yield from texts(list(dict(value).values()))
    elif isinstance(value, list | tuple):
        for part in value:
            yield from texts(part)


@pytest.mark.parametrize("name", shipped())
def test_every_shipped_text_is_in_russian_too(name):
    found = list(texts(load_game(name).ruleset))
    assert len(found) > 50
    assert [text.en for text in found if not text.ru] == []


@pytest.mark.parametrize(
    ("n", "english", "russian"),
    [
        (0, "0 hits", "0 попаданий"),
        (1, "1 hit", "1 попадание"),
        (2, "2 hits", "2 попадания"),
        (5, "5 hits", "5 попаданий"),
        (11, "11 hits", "11 попаданий"),
        (21, "21 hits", "21 попадание"),
        (112, "112 hits", "112 попаданий"),
        (1.5, "1.5 hits", "1,5 попадания"),
    ],
)
def test_a_word_follows_its_number(n, english, russian):
    with speaking("ru"):
        assert _("{n} {n:hit|hits}", n=n) == russian
    assert _("{n} {n:hit|hits}", n=n) == english


def test_only_numbers_take_the_decimal_comma():
    with speaking("ru"):
        assert figure(12345.6, ",.1f") == "12\xa0345,6"
        assert _("{who} dies", who="Mk. 1,5 {x}") == "Mk. 1,5 {x} погибает"


def test_an_unknown_language_is_refused():
    with pytest.raises(analyzer.InputError, match=r"language 'rus'.*ru"):
        analyzer.load("urban", lang="rus")


def test_no_template_has_unmarked_words():
    for path in PACKAGE.glob("report/templates/*.html"):
        text = path.read_text("utf-8")
        for markup in (r"{% block style %}.*?{% endblock %}", r"{{.*?}}|{%.*?%}|{#.*?#}", "<.*?>"):
            text = re.sub(markup, " ", text, flags=re.DOTALL)
        assert set(re.findall("[A-Za-z]{2,}", text)) <= {"PNG", "SVG", "nbsp"}, path.name
