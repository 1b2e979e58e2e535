"""Every marked sentence has its Russian, found by reading the source. No battle is fought."""

import ast
import re
import string
from pathlib import Path

import jinja2
import pytest
from babel.messages.extract import DEFAULT_KEYWORDS, extract_from_dir
from babel.messages.pofile import read_po
from pydantic import BaseModel

import analyzer
from analyzer.games.registry import load_game
from analyzer.language import _, figure, ngettext, speaking
from analyzer.ruleset.model.schema import Text
from analyzer.ruleset.sources import shipped

PACKAGE = Path(analyzer.__file__).parent


def catalogue(domain):
    with (PACKAGE / f"language/ru/LC_MESSAGES/{domain}.po").open("rb") as file:
        return [message for message in read_po(file, abort_invalid=True) if message.id]


@pytest.fixture(scope="module")
def sources():
    return [path.read_text("utf-8") for path in PACKAGE.rglob("*.py")]


def calls(sources):
    """Each text that is filled in where it stands, with the fields that it is given there."""
    for source in (source for source in sources if "analyzer.language" in source):
        for call in (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call)):
            name, given = getattr(call.func, "id", ""), {word.arg for word in call.keywords}
            if name in ("_", "ngettext") and isinstance(call.args[0], ast.Constant):
                yield name, call.args[0].value, given
    for path in PACKAGE.glob("report/site/templates/*.html"):
        for call in jinja2.Environment().parse(path.read_text("utf-8")).find_all(jinja2.nodes.Call):
            if (name := getattr(call.node, "name", "")) in ("_", "ngettext"):
                yield name, call.args[0].value, {word.key for word in call.kwargs}


def fields(text):
    return {(name, form) for _words, name, form, _how in string.Formatter().parse(text) if name}


def test_every_text_that_babel_extracts_is_translated_and_no_entry_is_stale():
    methods = [("**.py", "python"), ("**/templates/*.html", "jinja2")]
    keywords = DEFAULT_KEYWORDS | {"mark_for_translation": None}
    marked = {found[2] for found in extract_from_dir(PACKAGE, methods, keywords=keywords)}
    translated = {message.id for message in catalogue("messages") if not message.fuzzy}
    assert (marked - translated, translated - marked) == (set(), set())


def test_every_text_is_given_its_fields(sources):
    for function, text, given in calls(sources):
        wanted = {name for name, _form in fields(text)}
        if None not in given:  # which stands for **fields
            assert given == (wanted - {"n"} if function == "ngettext" else wanted), text


def test_a_translation_shows_the_same_figures_and_has_three_forms_for_a_count():
    for message in catalogue("messages"):
        english = message.id[1] if message.pluralizable else message.id
        forms = message.string if message.pluralizable else [message.string]
        assert len(forms) == (3 if message.pluralizable else 1), english
        for russian in forms:
            assert russian, english
            assert fields(english) == fields(russian), english
            assert re.findall("<.*?>", english) == re.findall("<.*?>", russian), english


def test_no_term_is_stale(sources):
    rulesets = (path.read_text("utf-8") for path in PACKAGE.parent.glob("rulesets/**/*.yaml"))
    words = set(re.findall("[a-z]+", " ".join((*sources, *rulesets)).lower()))
    terms = [f"{term.context} {term.id}" for term in catalogue("terms")]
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
        assert ngettext("{n} hit", "{n} hits", n) == russian
    assert ngettext("{n} hit", "{n} hits", n) == english


def test_only_numbers_take_the_decimal_comma():
    with speaking("ru"):
        assert figure(12345.6, ",.1f") == "12\xa0345,6"
        assert _("{who} dies", who="Mk. 1,5 {x}") == "Mk. 1,5 {x} погибает"


def test_an_unknown_language_is_refused():
    with pytest.raises(analyzer.InputError, match=r"language 'rus'.*ru"):
        analyzer.load("urban", lang="rus")


def test_no_template_has_unmarked_words():
    for path in PACKAGE.glob("report/site/templates/*.html"):
        text = path.read_text("utf-8")
        for markup in (r"{% block style %}.*?{% endblock %}", r"{{.*?}}|{%.*?%}|{#.*?#}", "<.*?>"):
            text = re.sub(markup, " ", text, flags=re.DOTALL)
        assert set(re.findall("[A-Za-z]{2,}", text)) <= {"PNG", "SVG", "nbsp"}, path.name
