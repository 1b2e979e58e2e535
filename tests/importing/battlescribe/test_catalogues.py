"""Catalogues: units at their smallest, their options, and the files that they link."""

import pytest

from analyzer import limits
from analyzer.errors import InputError
from analyzer.importing.battlescribe.reading import read_books
from analyzer.importing.units import Rule
from tests.importing.battlescribe.files import (
    ability,
    between,
    body,
    bound,
    catalogue,
    condition,
    cost,
    entry,
    group,
    gun,
    link,
    modifier,
    names,
    read,
    shared,
    system,
    tag,
    zipped,
)


def arm(name, *children):
    return entry(name, "upgrade", gun(name), *children)


def heron(*children):
    return entry("Heron", "model", body("Heron"), *children)


def newts(*children):
    newt = entry("Newt", "model", arm("Sling", *between(1, 1)))
    darter = entry("Darter", "model", bound("max", 2), cost(3), arm("Dart", *between(1, 1)))
    chief = entry("Chief", "model", *between(1, 1), arm("Reed", *between(1, 1)))
    troop = group("Troop", *between(4, 9), darter, newt)
    return entry("Newts", "unit", body("Newt"), cost(50), chief, troop, *children)


@pytest.mark.parametrize(
    ("default", "price", "option"), [("", 30, ("Dart", 5)), ("Dart", 35, ("Sling", -5))]
)
def test_a_required_choice_is_the_default_or_else_the_cheapest(default, price, option):
    arms = arm("Dart", cost(35)), arm("Sling", cost(30))
    choice = group("Arms", *between(1, 1), *arms, defaultSelectionEntryId=default)
    (unit,) = read(catalogue(heron(choice))).units
    (found,) = unit.options
    assert (unit.points, (found.name, found.points), found.group) == (price, option, "Arms")
    assert list(found.replaces) == names(unit.models[0].weapons)
    assert names(found.weapons) == [option[0]]


def test_sizes_are_priced_by_modifiers_and_a_specialist_takes_a_place():
    steps = [
        modifier("set", "pts", points, condition("greaterThan", size, "model"))
        for size, points in ((5, 80), (7, 110))
    ]
    (unit,) = read(catalogue(newts(*steps, bound("max", 3, "force")))).units
    assert (unit.points, unit.limit) == (50, 3)
    assert [(model.name, model.count) for model in unit.models] == [("Chief", 1), ("Newt", 4)]
    assert [(o.adds, o.points, o.wearer, o.models, o.replaces) for o in unit.options] == [
        (2, 30, "Newt", None, ()),
        (5, 60, "Newt", None, ()),
        (0, 6, "Newt", 2, ("Sling",)),
    ]


def test_a_repeat_in_a_group_of_modifiers_prices_each_model():
    each = tag("repeat", value=1, repeats=1, field="selections", scope="self", childId="Newt")
    modifiers = tag("modifierGroup", modifier("increment", "pts", 7, each))
    (unit,) = read(catalogue(newts(modifiers))).units
    assert (unit.points, unit.options[0].points) == (78, 7)


def test_links_bring_profiles_rules_and_categories_with_their_modifiers():
    tough = modifier("increment", "T", 1, condition("atLeast", 1, "Shield"))
    unit = entry(
        "Heron",
        "model",
        link("Heron profile", tough, kind="infoLink"),
        link("Lore", kind="infoLink"),
        tag("categoryLink", name="Old name", targetId="fly"),
        link("Sling", bound("min", 1), cost(4)),
        entry("Shield", "upgrade", bound("max", 1), cost(2)),
    )
    scouts = link("Scouts", modifier("append", "name", '9"'), kind="infoLink")
    lore = tag("infoGroup", scouts, tag("rule", name="Secret", hidden="true"), id="Lore")
    rule = tag("rule", id="Scouts", name="Scouts")
    common = map(shared, (unit, body("Heron"), lore, rule, arm("Sling", cost(1))))
    category = tag("categoryEntry", id="fly", name="Fly")
    (found,) = read(catalogue(link("Heron"), link("Heron"), category, *common)).units
    assert (found.points, found.rules, found.keywords) == (4, (Rule("Scouts", "9"),), ("Fly",))
    assert [(o.name, o.points, o.stats) for o in found.options] == [("Shield", 2, {"T": "5"})]


def test_switches_and_hidden_choices_are_counted_and_not_offered():
    needs = modifier("set", "hidden", "true", condition("equalTo", 0, "Tactic", "force"))
    unit = heron(entry("Warlord", "upgrade"), group("Crusade", arm("Relic")), arm("Gift", needs))
    book = read(catalogue(unit, entry("Ghost", "model", body("Ghost"), hidden="true")))
    assert [(each.name, each.options) for each in book.units] == [("Heron", ())]
    assert "3 in all" in book.notes[-1]
    assert "hides them: Ghost" in book.notes[-2]


def test_a_leader_joins_the_units_that_it_lists():
    leader = ability("Leader", "It can be attached to:\n■ ^^**NEWTS**^^\n■ Eels")
    toad = entry("Toad", "model", body("Toad"))
    unit = read(catalogue(heron(leader, tag("categoryLink", name="Epic Hero")), newts(), toad))
    assert (unit.units[0].joins, unit.units[0].limit) == (("Newts",), 1)
    assert unit.units[0].rules == (Rule("Leader"),)


def test_linked_files_are_found_beside_it_and_allies_are_only_named(tmp_path):
    imports = tag("catalogueLink", name="Pond", targetId="Pond", importRootEntries="true")
    army = catalogue(imports, heron(link("Sling", bound("min", 1))))
    (tmp_path / "a.gstz").write_bytes(zipped({"a.gst": system(shared(arm("Sling")))}))
    (tmp_path / "b.cat").write_bytes(catalogue(newts(), name="Pond", library="true"))
    (tmp_path / "c.catz").write_bytes(b"PK\x03\x04 damaged")
    (book,) = read_books({tmp_path / "army.cat": army})
    assert (book.game, book.version, names(book.units)) == ("Bog War", "7", ["Heron"])
    assert names(book.units[0].models[0].weapons) == ["Sling"]
    assert "a.gstz, b.cat" in book.notes[0]
    assert "Name b.cat too" in book.notes[1]


def test_an_army_that_lives_in_a_library_is_read_once():
    imports = tag("catalogueLink", targetId="Marsh Folk Library", importRootEntries="true")
    library = catalogue(newts(), name="Marsh Folk Library", library="true")
    book = read(zipped({"a.cat": catalogue(imports), "b.cat": library, "c.gst": system()}))
    assert (book.name, names(book.units), book.notes) == ("Marsh Folk", ["Newts"], ())


def test_what_cannot_be_linked_is_named():
    pond = tag("catalogueLink", name="Pond", targetId="x")
    book = read(catalogue(pond, link("Eel"), heron(link("Sling"), link("Lore", kind="infoLink"))))
    assert book.game == ""
    assert book.units[0].left_out == (
        "Lore, whose link cannot be followed",
        "Sling, whose link cannot be followed",
    )
    for word, note in zip((".gst", "Pond", "Eel"), book.notes, strict=True):
        assert word in note


def test_a_circle_of_links_ends():
    nest = shared(entry("Nest", "upgrade", bound("min", 1), link("Nest")))
    lore = shared(tag("infoGroup", link("Lore", kind="infoLink"), id="Lore", name="Lore"))
    book = read(catalogue(heron(link("Nest"), link("Lore", kind="infoLink")), nest, lore))
    assert [text.split(",")[0] for text in book.units[0].left_out] == ["Lore", "Nest"]


def test_links_that_multiply_end():
    levels = [
        shared(entry(f"L{i}", "upgrade", bound("min", 1), *[link(f"L{i + 1}")] * 9))
        for i in range(30)
    ]
    book = read(catalogue(heron(link("L0")), newts(), *levels))
    assert names(book.units) == ["Newts"]
    assert "cannot be followed: Heron" in book.notes[1]


def test_a_file_that_is_full_of_such_links_is_given_up(monkeypatch):
    monkeypatch.setattr(limits, "IMPORT_STEPS", 1000)
    levels = [
        shared(entry(f"L{i}", "upgrade", bound("min", 1), *[link(f"L{i + 1}")] * 9))
        for i in range(9)
    ]
    units = [entry(f"U{i}", "model", link("L0")) for i in range(100)]
    with pytest.raises(InputError, match="line 1: the links here and before lead to too many"):
        read(catalogue(*units, *levels))


def test_a_unit_without_minimums_has_a_model_and_its_free_weapon():
    (unit,) = read(
        catalogue(entry("Pair", "unit", heron(), arm("Sling"), arm("Dart", cost(2))))
    ).units
    assert [(model.name, names(model.weapons)) for model in unit.models] == [("Heron", ["Sling"])]


def test_a_game_system_alone_is_refused():
    with pytest.raises(InputError, match=r"this is a game system.*name an army's catalogue"):
        read(system())
