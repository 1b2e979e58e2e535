import analyzer
from analyzer.games.registry import load_game

# Each roster's price, models and summed HP, counted from the rule text.
PRINTED = {
    "elves": (100, 5, 40), "knights": (110, 4, 56), "machine-gunners": (105, 4, 40),
    "berserkers": (110, 4, 48), "commandos": (100, 4, 40), "generalists": (100, 4, 36),
    "adult-black-dragon": (250, 1, 55), "young-black-dragon": (35, 1, 10),
    "electromancer-cat": (150, 1, 12), "rat": (10, 1, 1), "boris": (260, 1, 30),
    "blood-golem": (230, 1, 100), "hungry-angel": (200, 1, 25), "kobold": (45, 1, 5),
    "magic-elemental": (200, 1, 10), "green-dragon": (240, 1, 50), "small-trebuchet": (60, 1, 15),
    "t-34": (280, 1, 80), "cowboy": (35, 1, 8), "us-ww2": (110, 4, 48), "wehrmacht": (115, 6, 78),
    "desert-storm": (180, 7, 98), "french-infantry": (130, 5, 75), "guts": (270, 1, 45),
    "mega-knight": (260, 1, 50), "captain-america": (200, 1, 30), "iron-man": (260, 1, 40),
    "thanos": (280, 1, 50),
}  # fmt: skip


def test_the_priced_rosters_are_those_of_the_text():
    rated = analyzer.load("urban").rosters().query("rated")
    assert {r.roster: (r.points, r.models, r.hp) for r in rated.itertuples()} == PRINTED
    assert rated.points.sum() == 4425


def test_the_field_cannon_is_not_rated_and_says_why():
    cannon = load_game("urban").rosters["field-cannon"]
    assert (cannon.rated, cannon.points) == (False, None)
    assert cannon.notes == ("not rated: it has no weapon and no price",)


def test_only_the_trebuchet_is_support():
    assert [r.id for r in load_game("urban").rosters.values() if r.support] == ["small-trebuchet"]


def test_everything_is_named_in_both_languages():
    game = load_game("urban")
    profiles = [profile for squad in game.loaded.squads.values() for profile in squad.profiles]
    texts = [roster.name for roster in game.rosters.values()]
    texts += [profile.name for profile in profiles]
    texts += [arm.weapon.name for profile in profiles for arm in profile.arms]
    texts += [text for a in game.ruleset.abilities.values() for text in (a.name, a.text)]
    assert [text for text in texts if not (text.en and text.ru)] == []
