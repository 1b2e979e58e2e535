"""Rosters: units as they are fielded."""

import pytest

from analyzer.importing.units import Rule
from tests.importing.battlescribe.files import (
    ability,
    body,
    cost,
    gun,
    names,
    profile,
    read,
    roster,
    selection,
    tag,
)


def hero(*children):
    return read(roster(selection("Heron", "model", *children))).units[0]


def test_every_point_is_in_a_unit_or_a_note():
    charm = selection("Charm", "upgrade", cost(15), cost(2, "CP"))
    allies = tag("force", selection("Toad", "model", body("Toad")), catalogueName="Pond")
    heron = selection("Heron", "model", body("Heron"), cost(40), cost(3, " PL"), charm)
    book = read(roster(selection("Tactic", "upgrade", cost(5)), heron, allies, total=60))
    assert [(u.name, u.points, u.faction) for u in book.units] == [
        ("Heron", 55, "Marsh Folk"),
        ("Toad", None, "Pond"),
    ]
    assert (book.stated_total, book.game, book.is_list) == (60, "Bog War", True)
    assert book.notes == ("Tactic is no unit, and its 5 points are in no unit's price.",)
    assert book.units[0].left_out == ("Charm, which has no profile",)


def test_weapons_that_only_some_carry_split_the_models():
    newts = selection(
        "Newt",
        "model",
        selection("Sling", "upgrade", gun("Sling"), number=3),
        selection("Dart", "upgrade", gun("Dart"), number=2),
        number=5,
    )
    chief = selection("Newt Chief", "model", selection("Dart", "upgrade", number=2))
    unit = selection("Newts", "unit", body("Newt Chief", W="2"), body("Newt"), chief, newts)
    models = read(roster(unit)).units[0].models
    assert sorted((m.count, m.stats["W"], names(m.weapons)) for m in models) == [
        (1, "2", ["Dart", "Dart"]),
        (2, "1", ["Dart"]),
        (3, "1", ["Sling"]),
    ]


def test_keywords_are_the_weapons_and_their_glossary_is_nobodys():
    modes = gun("➤ Horn - low", "Anti-FLY 4+, Sustained Hits D3"), gun("➤ Horn - high")
    horn = selection("Horn", "upgrade", *modes, tag("rule", name="Anti-"))
    rules = [tag("rule", name=name) for name in ("Sustained Hits", 'Scouts 6"')]
    unit = hero(body("Heron"), horn, *rules, tag("category", name="Faction: Birds"))
    assert (unit.rules, unit.keywords) == ((Rule("Scouts", "6"),), ("Birds",))
    assert [(w.mode_of, w.rules) for w in unit.models[0].weapons] == [
        ("Horn", ()),
        ("Horn", (Rule("Anti-Fly", "4+"), Rule("Sustained Hits", "D3"))),
    ]


@pytest.mark.parametrize(
    ("name", "text", "rules"),
    [
        ("Invulnerable Save", "4+", [Rule("Invulnerable Save", "4+")]),
        ("Shell", "This model has a 5+ invulnerable save.", [Rule("Invulnerable Save", "5+")]),
        ("Shell", "This model has a 5+ invulnerable save in water.", [Rule("Shell")]),
        (
            "Shell",
            "Heron has a 5+ invulnerable save. It also floats.",
            [Rule("Invulnerable Save", "5+"), Rule("Shell")],
        ),
        ("Invulnerable Save", "4+ in water", [Rule("Invulnerable Save (conditional)")]),
        ("Salve", "The bearer has the Feel No Pain 6+ ability.", [Rule("Feel No Pain", "6+")]),
        ("Deadly Demise D6+2", "It bursts.", [Rule("Deadly Demise", "D6+2")]),
        ("Transport", "It has a transport capacity of 12 newts.", [Rule("Transport", "12")]),
    ],
)
def test_an_ability_becomes_rules(name, text, rules):
    assert list(hero(body("Heron"), ability(name, text)).rules) == rules


def test_older_weapons_take_from_the_top_profile_of_their_model():
    line = {"WS": "3+", "BS": "4+", "A": "2", "Save": "3+"}
    unit = hero(
        body("Heron (1-4 wounds)", S="3", **line),
        body("Heron (5-9 wounds)", S="5", **line),
        profile("Beak", "Weapon", Range="Melee", Type="Melee", S="x2"),
        profile("Spit", "Weapon", Range='9"', Type="Rapid Fire 2", S="User"),
    )
    beak, spit = unit.models[0].weapons
    assert beak.stats == {"Range": "Melee", "S": "10", "A": "2", "WS": "3+"}
    assert spit.stats == {"Range": '9"', "S": "5", "A": "2", "BS": "4+"}
    assert (spit.rules, unit.left_out) == ((Rule("Rapid Fire", "2"),), ("damage table",))


def test_a_monster_is_undamaged():
    unit = hero(
        profile("Heron", "Model", Move="✹", Wounds="30"),
        profile("Beak", "Weapon", Range="3-15", Damage="✹/✹"),
        profile("11-20", "Damage Points Allocated", Move="2", Damage="1/2"),
        profile("0-10", "Damage Points Allocated", Move="7", Damage="3/9"),
        selection("\u2028Fly", "upgrade"),
    )
    assert unit.models[0].stats == {"Move": "7", "Wounds": "30"}
    assert unit.models[0].weapons[0].stats == {
        "Minimum range": "3",
        "Range": "15",
        "Damage": "3",
        "Critical damage": "9",
    }
    assert (unit.keywords, unit.left_out) == (("Fly",), ("damage table",))


def test_an_unknown_game_is_read_by_general_signs():
    (model,) = hero(
        profile("Heron", "Bird", Wit="3", Wing="2d6", Neck="4", Luck="1"),
        profile("Pebble", "Thrown", Range="8", Sting="-1", Traits="Arc (2, 1d6), Slow"),
    ).models
    assert model.stats == {"Wit": "3", "Wing": "2d6", "Neck": "4", "Luck": "1"}
    assert model.weapons[0].rules == (Rule("Arc", "2, 1d6"), Rule("Slow"))


def test_only_an_attached_leader_joins():
    heron = selection("Heron", "model", body("Heron"), tag("association", to="Newts"))
    toad = selection("Toad", "model", body("Toad"), ability("Leader", "Can be attached to: Newts"))
    units = read(roster(heron, toad, selection("Newts", "unit", body("Newt")))).units
    assert [unit.joins for unit in units] == [("Newts",), (), ()]
