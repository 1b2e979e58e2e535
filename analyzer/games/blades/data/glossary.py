"""Which special rule, or kind of model, some typed words mean."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from analyzer.games.blades.data.schema import Ability, BladesRuleset, UnplayedRule

# These words are written among a model's rules, but are not rules.
_LABELS = {"personality", "персонаж", "личность", "none", "нет"}
_LOOK_ALIKES = str.maketrans("ёаеорсух", "eaeopcyx")  # Cyrillic letters, to Latin
_SHORTEST_MISSPELT = 5  # a name with fewer letters is never corrected
_LONGEST_NAME = 5  # words
_SHORTEST_STEM = 4  # a kind's word of so many letters also matches longer words that start with it
_BEFORE_DETAIL = {":", "of", "vs", "against", "к", "против"}  # as in "Hatred of undead"


class Reading(NamedTuple):
    """What some typed words were read as."""

    rules: list[str]  # the ids of the rules that they name
    details: list[str]  # such as the foe of a Hatred, which is no rule even if it has a rule's name
    unknown: list[str]  # each run of words that names no rule


def _key(text: str) -> str:
    """The text in a form for comparing: in lower case, with no spaces or punctuation."""
    return "".join(_words(text)).translate(_LOOK_ALIKES)


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", text.lower())


def _one_slip_apart(typed: str, known: str) -> bool:
    """Whether the words differ by at most one letter added, dropped or changed, or by one swap.

    The first letter must be right.
    """
    if abs(len(typed) - len(known)) > 1 or typed[:1] != known[:1]:
        return False
    while typed and known and typed[0] == known[0]:
        typed, known = typed[1:], known[1:]
    added = typed[1:] == known
    dropped = typed == known[1:]
    changed = typed[1:] == known[1:]
    swapped = typed[:2] == known[:2][::-1] and typed[2:] == known[2:]
    return added or dropped or changed or swapped


class Glossary:
    """Looks up a ruleset's special rules and kinds by any of their names, in either language.

    A rule is "played" if it has an effect in battles here, and "unplayed" if it has only a cost.
    """

    def __init__(self, ruleset: BladesRuleset) -> None:
        self.ruleset = ruleset
        # A played rule wins a name, so a user's own takes the place of an unplayed one.
        rules: list[tuple[str, Ability | UnplayedRule]] = [*ruleset.formula.unplayed_rules.items()]
        rules += ruleset.abilities.items()
        self.known = dict(rules)
        self._ids_by_key: dict[str, str] = {}  # each rule's id, by the key of each of its spellings
        for name, rule in rules:
            for spelling in (name, rule.name.en, rule.name.ru, *rule.also):
                if _key(spelling):
                    self._ids_by_key[_key(spelling)] = name

    def unplayed(self, text: str) -> UnplayedRule | None:
        """The unplayed rule that has this name, if there is one."""
        rule_ids = self.rules(text)
        if len(rule_ids) == 1:
            rule = self.known[rule_ids[0]]
            if isinstance(rule, UnplayedRule):
                return rule
        return None

    def played(self, text: str) -> str | None:
        """The id of the played rule that has this name, if there is one."""
        if text in self.ruleset.abilities:
            return text
        rule_ids = self.rules(text)
        if len(rule_ids) == 1 and rule_ids[0] in self.ruleset.abilities:
            return rule_ids[0]
        return None

    def is_label(self, text: str) -> bool:
        """Whether the text is a word such as "Personality", which is no rule."""
        return _key(text) in map(_key, _LABELS)

    def rules(self, text: str) -> list[str]:
        """The ids of the rules that the text names, or none if any part of it is not a rule."""
        reading = self.read(text)
        if reading.unknown:
            return []
        return reading.rules

    def read(self, text: str) -> Reading:
        """Read a text that may name several rules, with no commas between them.

        The longest name is taken each time. What is in brackets counts as one word.
        """
        words = re.findall(r"\([^()]*\)|[^\W_]+|:", text)
        reading = Reading([], [], [])
        unknown_words: list[str] = []
        while words:
            size = self._longest_name(words)
            if size == 0:
                word = words.pop(0)
                if word != ":" and not self.is_label(word):
                    unknown_words.append(word)
                continue
            if unknown_words:
                reading.unknown.append(" ".join(unknown_words))
                unknown_words = []
            reading.rules.append(self._ids_by_key[_key("".join(words[:size]))])
            del words[:size]
            if len(words) > 1 and words[0].lower() in _BEFORE_DETAIL:
                reading.details.append(words[1])
                del words[:2]
            elif words and words[0].startswith("("):
                reading.details.append(words.pop(0)[1:-1])
        if unknown_words:
            reading.unknown.append(" ".join(unknown_words))
        return reading

    def _longest_name(self, words: list[str]) -> int:
        """How many of the first words are a rule's name, or 0."""
        for size in range(min(len(words), _LONGEST_NAME), 0, -1):
            if words[size - 1] != ":" and _key("".join(words[:size])) in self._ids_by_key:
                return size
        return 0

    def misspelt(self, text: str) -> str | None:
        """The id of the one rule that the text is a misspelling of, if there is one.

        Only a single slip is corrected, since the game has many rules with similar names.
        """
        key = _key(text)
        near = {name for known, name in self._ids_by_key.items() if _one_slip_apart(key, known)}
        if len(near) == 1 and len(key) >= _SHORTEST_MISSPELT:
            return near.pop()
        return None

    def choices(self, text: str) -> list[str]:
        """The names of the rules that the text could mean, if it is like Shooter with no range."""
        names = []
        for rule in self.ruleset.abilities.values():
            for name in (rule.name.en, rule.name.ru):
                stem, bracket, _rest = name.partition("(")
                if bracket and _key(stem) == _key(text):
                    names.append(name)
        return names

    def kind(self, text: str) -> str | None:
        """The id of the kind of model that has this name, if there is one."""
        for kind_id, kind in self.ruleset.kinds.items():
            if _key(text) in (_key(kind_id), _key(kind.name.en), _key(kind.name.ru)):
                return kind_id
        return None

    def prey(self, text: str) -> str | None:
        """The kind that is meant by `Orcs`, `animals` or `Undead`."""
        for word in (text, text.removesuffix("s")):
            kind = self.kind(word)
            if kind:
                return kind
            rule = self.played(word)
            if rule and self.ruleset.abilities[rule].kind:
                return self.ruleset.abilities[rule].kind
            kinds = list(self.kinds_in(word))
            if kinds:
                return kinds[0]
        return None

    def kinds_in(self, name: str) -> Iterator[str]:
        """The kinds that a model's name suggests, last word first: an orc zombie is a zombie."""
        for word in reversed(_words(name)):
            for kind_id, kind in self.ruleset.kinds.items():
                stems = tuple(stem for stem in kind.words if len(stem) >= _SHORTEST_STEM)
                if word in kind.words or word.startswith(stems):
                    yield kind_id
