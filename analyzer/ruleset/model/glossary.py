"""The keys of rulesets in words: what a column may be called, and what it holds.

The English is here, and the Russian is in the gettext catalogue. `messages.po` has the help.
`terms.po` has a key's title in the context `title`, and the word for a value in `choice`. The
contexts `title synonyms` and `choice synonyms` have the other words that are read, with `|`
between them. A sheet is read in both languages, whichever is the current one.

A key that means something else in one kind of record has a second entry, such as `terrain.size`.

A key that is not here still works. It has its own name in both languages, and no help.
"""

import functools
import re
from collections.abc import Iterable
from typing import NamedTuple

from analyzer.errors import as_latin
from analyzer.language import _, mark_for_translation, speaking, term_in


class Term(NamedTuple):
    help: str = ""
    synonyms: tuple[str, ...] = ()  # English titles that are read as well as the key itself


TERMS = {
    "format": Term(mark_for_translation("The version of this kind of file.")),
    "game": Term(mark_for_translation("Whose rules it follows.")),
    "extends": Term(
        mark_for_translation("Start with all the rosters of this ruleset, to add to or change.")
    ),
    "based_on": Term(mark_for_translation("Take everything from this ruleset but its rosters.")),
    "setting": Term(),
    "value": Term(),
    "settings": Term(),
    "rosters": Term(mark_for_translation("What has a price, by id.")),
    "roster": Term(
        mark_for_translation(
            "The id that commands know it by. A row with none belongs to the roster above."
        ),
        synonyms=("id", "roster id", "squad"),
    ),
    "name": Term(mark_for_translation("As the report shows it.")),
    "points": Term(
        mark_for_translation("The printed price. It may be left out."),
        synonyms=("price", "cost", "pts"),
    ),
    "faction": Term(mark_for_translation("A drawn army has one.")),
    "upgrades": Term(
        mark_for_translation("Those that it may buy, with any price of its own: shield; bow(12)")
    ),
    "limit": Term(mark_for_translation("The most copies in an army.")),
    "options": Term(mark_for_translation("Choices that its abilities offer: standard=speed")),
    "models": Term(mark_for_translation("What it is made of.")),
    "model": Term(
        mark_for_translation(
            "Starts a kind of model. Its empty stats are those on the roster's own row."
        ),
        synonyms=("figure",),
    ),
    "count": Term(
        mark_for_translation("How many such models; 1 unless set."),
        synonyms=("qty", "quantity", "models", "unit size"),
    ),
    "hp": Term(
        mark_for_translation("Hit points."), synonyms=("health", "hit points", "wounds", "life")
    ),
    "defence": Term(
        mark_for_translation("Taken off physical damage."),
        synonyms=("defense", "def", "armour", "armor"),
    ),
    "magic_defence": Term(
        mark_for_translation("Taken off magic damage."),
        synonyms=("magic defense", "magic armour", "magic armor"),
    ),
    "speed": Term(
        mark_for_translation("How far it moves in a turn."),
        synonyms=("move", "movement", "movement speed", "move speed", "spd"),
    ),
    "living": Term(
        mark_for_translation("Whether it leaves a corpse. Yes, unless it is a construct or undead.")
    ),
    "tags": Term(mark_for_translation("Words that abilities ask about: large; undead")),
    "abilities": Term(
        mark_for_translation("By id or name, with any numbers in brackets."),
        synonyms=("ability", "special rules", "rules"),
    ),
    "weapons": Term(mark_for_translation("What it fights with."), synonyms=("weapon",)),
    "weapon": Term(
        mark_for_translation("One to a row. A row that names no model adds to the model above."),
        synonyms=("weapons",),
    ),
    "damage": Term(mark_for_translation("Dice, such as 2d6."), synonyms=("dmg",)),
    "type": Term(mark_for_translation("physical, unless magic."), synonyms=("damage type",)),
    "melee": Term(mark_for_translation("It works in contact.")),
    "range": Term(mark_for_translation("Edge to edge."), synonyms=("rng",)),
    "min_range": Term(mark_for_translation("The nearest.")),
    "projectile": Term(
        mark_for_translation("Whether at range it is a shot, and not the reach of a blow.")
    ),
    "indirect": Term(mark_for_translation("It needs no sight.")),
    "heavy": Term(mark_for_translation("It cannot attack in a turn in which it moves.")),
    "armour_piercing": Term(
        mark_for_translation("It ignores cover, or else defence."), synonyms=("armor piercing",)
    ),
    "pierce": Term(mark_for_translation("It ignores this much defence.")),
    "uses": Term(mark_for_translation("In one battle; no limit unless set.")),
    "knockback": Term(mark_for_translation("How far it pushes.")),
    "area": Term(mark_for_translation("It hits everyone within this of the target.")),
    "sweep": Term(mark_for_translation("It hits enemies within this of the target.")),
    "chain": Term(mark_for_translation("Such as jumps=2; within=5")),
    "ricochet": Term(mark_for_translation("How far it jumps to the next enemy.")),
    "cone": Term(mark_for_translation("The cone's width at its end.")),
    "strip": Term(mark_for_translation("The strip's width.")),
    "pool": Term(mark_for_translation("A fire that it leaves: damage=1d6; radius=3; turns=2")),
    "leap": Term(mark_for_translation("The wielder jumps to the target.")),
    "extra": Term(mark_for_translation("It fires as well as the main attack.")),
    "beside": Term(
        mark_for_translation("An extra weapon's target is within this of the main one.")
    ),
    "arc": Term(mark_for_translation("Degrees ahead.")),
    "rep": Term(mark_for_translation("Reputation."), synonyms=("reputation",)),
    "armour": Term(mark_for_translation("Its class of armour."), synonyms=("armor",)),
    "medic": Term(mark_for_translation("It helps the wounded.")),
    "equipment": Term(mark_for_translation("It has medical equipment.")),
    "night_vision": Term(mark_for_translation("It wears goggles.")),
    "mounted": Term(mark_for_translation("It rides.")),
    "timer": Term(mark_for_translation("It has timed fuses.")),
    "remote": Term(mark_for_translation("It has remote fuses.")),
    "kind": Term(),
    "kinds": Term(),
    "dice": Term(mark_for_translation("Dice in one burst.")),
    "impact": Term(mark_for_translation("Against soft armour, or NE.")),
    "against": Term(mark_for_translation("Impact on other armour: exo=2; battle=NE")),
    "size": Term(mark_for_translation("Of its blast.")),
    "radius": Term(mark_for_translation("Of a blast that is always a circle.")),
    "flash": Term(mark_for_translation("It stuns, and wounds nobody.")),
    "backblast": Term(mark_for_translation("It burns what is behind.")),
    "assumed": Term(mark_for_translation("Its figures are unchecked.")),
    "step": Term(mark_for_translation("Taken off Impact.")),
    "goggles": Term(mark_for_translation("Proof against a flash.")),
    "quality": Term(mark_for_translation("2 to 6; lower is better."), synonyms=("q",)),
    "combat": Term(mark_for_translation("0 to 6."), synonyms=("c",)),
    "unmodelled": Term(mark_for_translation("Rules that it has on the table, and lacks here.")),
    "notes": Term(synonyms=("note", "comment", "comments", "remark", "remarks", "description")),
    "typed": Term(mark_for_translation("The price in a typed list, to compare.")),
    "gives": Term(mark_for_translation("What it changes: melee=1")),
    "personality": Term(),
    "requires": Term(),
    "excludes": Term(),
    "also": Term(),
    "ability": Term(),
    "text": Term(),
    "cost": Term(),
    "total": Term(synonyms=("sum", "totals", "grand total")),
    "cm": Term(),
    "inches": Term(),
    "unit": Term(synonyms=("unit name",)),
    "move": Term(),
    "if": Term(mark_for_translation("A formula. It works only while that holds.")),
    "actions": Term(),
    "action": Term(),
    "action.cost": Term(mark_for_translation("Of a turn's actions; 1 unless set, and 0 is free.")),
    "action.move": Term(mark_for_translation("How far it moves, as a formula.")),
    "action.charge": Term(),
    "action.attack": Term(),
    "action.engaged": Term(),
    "action.most": Term(mark_for_translation("The most times in a turn.")),
    "action.add": Term(mark_for_translation("To counters or pools: aimed=1")),
    "action.target": Term(
        mark_for_translation("The one unit that it is for, which its effects call other.")
    ),
    "action.within": Term(mark_for_translation("How far off its target may be.")),
    "action.phase": Term(
        mark_for_translation("The phase in which it is taken; the first unless set.")
    ),
    "action.uses": Term(mark_for_translation("How often it can be taken; no limit unless set.")),
    "action.steps": Term(),
    "action.effects": Term(),
    "ability.actions": Term(mark_for_translation("Those that it gives to its unit.")),
    "ability.uses": Term(mark_for_translation("Of all its actions together.")),
    "effect.uses": Term(mark_for_translation("How often it works; no limit unless set.")),
    "effect.optional": Term(mark_for_translation("The player decides whether to use it.")),
    "effect.around": Term(mark_for_translation("Whom its range is measured from.")),
    "effect.with": Term(mark_for_translation("The kind of weapon that it attacks with.")),
    "per": Term(
        mark_for_translation("The uses are for each of these; for the battle, unless set.")
    ),
    "spend": Term(mark_for_translation("What it takes from a side's pool or a unit's counter.")),
    "attack.models": Term(mark_for_translation("Which of a unit's models attack.")),
    "turn.leader": Term(
        mark_for_translation("A formula. The unit for which it is highest takes the army's tests.")
    ),
    "slot": Term(mark_for_translation("The part of an army that it counts toward.")),
    "builder_id": Term(mark_for_translation("Its id in the list builder that it came from.")),
    "joins": Term(mark_for_translation("The rosters whose units it may join.")),
    "carries": Term(mark_for_translation("Its seats for passengers."), synonyms=("capacity",)),
    "upgrade": Term(),
    "upgrade.points": Term(
        mark_for_translation("What it adds to the price of one copy of a roster."),
        synonyms=("price", "cost", "pts"),
    ),
    "upgrade.group": Term(mark_for_translation("A unit takes at most one upgrade of a group.")),
    "upgrade.models": Term(
        mark_for_translation("How many of a unit's models get it; all unless set.")
    ),
    "upgrade.for": Term(mark_for_translation("The kind of model that gets it, by name.")),
    "upgrade.replaces": Term(mark_for_translation("The weapons that it takes away, by name.")),
    "upgrade.set": Term(mark_for_translation("New values of stats: save=4")),
    "upgrade.add": Term(mark_for_translation("Added to stats: move=2; weapon.range=6")),
    "upgrade.weapons": Term(mark_for_translation("Those that it gives: Crossbow(range=30)")),
    "counters": Term(),
    "counter": Term(),
    "counter.start": Term(),
    "counter.most": Term(),
    "counter.lasts": Term(
        mark_for_translation("battle, round, turn, next-turn, used, or a number of rounds.")
    ),
    "counter.harm": Term(),
    "pools": Term(
        mark_for_translation("Points that a side holds, and any of its units may spend.")
    ),
    "pool.pool": Term(),
    "pool.start": Term(),
    "pool.each_round": Term(mark_for_translation("What it gains each round.")),
    "pool.most": Term(),
    "terrain": Term(mark_for_translation("A kind of ground, which lies in round patches.")),
    "terrain.count": Term(mark_for_translation("How many patches; 2 unless set.")),
    "terrain.size": Term(mark_for_translation("A patch's width, or the least and the most.")),
    "terrain.cover": Term(mark_for_translation("It gives cover.")),
    "terrain.slow": Term(mark_for_translation("What each step of a move through it counts for.")),
    "terrain.looks": Term(mark_for_translation("Its colour in a replay.")),
}

_CHOICE_SYNONYMS = {
    "magic": ("magical",),
    "yes": ("true", "y", "1", "x", "v"),
    "no": ("false", "n", "0", "none"),
}

# The keys whose values are lengths, and so may be followed by a unit.
LENGTHS = (
    "speed", "range", "min_range", "knockback", "area", "sweep", "ricochet", "cone", "strip",
    "beside", "size", "radius",
)  # fmt: skip
# No model can do without these, so an empty cell never means "none".
REQUIRED_STATS = ("hp", "speed", "rep")

_LONGEST_TITLE = 100  # characters of a cell that are compared with the titles


def key_in(record: str, key: str) -> str:
    """The glossary's key for a key of one kind of record."""
    return f"{record}.{key}" if f"{record}.{key}" in TERMS else key


def title(key: str, lang: str) -> str:
    """The title that is written for a key in a language."""
    if lang == "en" and key in TERMS:
        return key.rpartition(".")[2]
    return term_in(lang, "title", key)


def choice_word(choice: object, lang: str) -> str:
    """The word that is written for a value such as `magic` or `yes` in a language."""
    return term_in(lang, "choice", choice)


def help_for(key: str, lang: str) -> str:
    """The help for a key in a language, or an empty string if it has none."""
    if key not in TERMS:
        return ""
    with speaking(lang):
        return _(TERMS[key].help)


def all_titles(key: str) -> list[str]:
    """Every title that is read as a key: the key itself, its Russian title, and then synonyms."""
    if key not in TERMS:
        return [key]
    synonyms = *TERMS[key].synonyms, *_russian_synonyms("title", key)
    return [title(key, "en"), title(key, "ru"), *synonyms]


def is_title_of(text: str, key: str) -> bool:
    return normal_title(text) in _normal_titles(key)


def count_titles(texts: Iterable[str]) -> int:
    """How many different known titles are among the texts. A header has many, whatever the game."""
    normal_texts = {normal_title(text[:_LONGEST_TITLE]) for text in texts}
    return len(normal_texts & _every_normal_title())


def is_choice(text: str, choice: str) -> bool:
    """Whether a cell's text is one of the words for a value such as `magic` or `yes`."""
    return normal_title(text) in _normal_choice_words(choice)


def normal_title(text: str) -> str:
    """A title without all that people vary: case, spaces, punctuation and look-alike letters."""
    return as_latin(re.sub(r"[\W_]+", "", text.lower().replace("ё", "е")))


def normal_name(name: object) -> str:
    """A name without its case, look-alike letters and final full stop, which vary when retyped."""
    return as_latin(str(name).lower().replace("ё", "е")).rstrip(".")


@functools.cache
def _every_normal_title() -> frozenset[str]:
    """Built on first use, so that a command which reads no sheet never loads the catalogue."""
    return frozenset(text for key in TERMS for text in _normal_titles(key))


@functools.lru_cache(maxsize=1024)
def _normal_titles(key: str) -> frozenset[str]:
    return frozenset(map(normal_title, all_titles(key)))


@functools.lru_cache(maxsize=1024)
def _normal_choice_words(choice: str) -> frozenset[str]:
    english = [choice, *_CHOICE_SYNONYMS.get(choice, ())]
    russian = [choice_word(choice, "ru"), *_russian_synonyms("choice", choice)]
    return frozenset(map(normal_title, english + russian))


def _russian_synonyms(kind: str, code: str) -> list[str]:
    synonyms = term_in("ru", f"{kind} synonyms", code)
    if synonyms == code:  # the catalogue has no such entry
        return []
    return synonyms.split("|")
