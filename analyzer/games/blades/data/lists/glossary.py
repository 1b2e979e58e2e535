"""Which special rule, or kind of model, some typed words mean."""

import re
from collections.abc import Iterator

from analyzer.games.blades.data.schema import BladesRuleset

_LABELS = {"personality", "персонаж", "личность", "none", "нет"}  # written among rules, but none
_LOOK_ALIKES = str.maketrans("ёаеорсух", "eaeopcyx")  # Cyrillic letters, to Latin
_SHORTEST_MISSPELT = 5
_LONGEST_NAME = 5  # words


def _key(text: str) -> str:
    return "".join(_words(text)).translate(_LOOK_ALIKES)


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", text.lower())


def _one_slip_apart(typed: str, known: str) -> bool:
    """A letter too many, too few or wrong, or two swapped. The first must be right."""
    if abs(len(typed) - len(known)) > 1 or typed[:1] != known[:1]:
        return False
    n = next((n for n, (a, b) in enumerate(zip(typed, known, strict=False)) if a != b), None)
    if n is None:
        return True
    a, b = typed[n:], known[n:]
    return a[1:] in (b, b[1:]) or a == b[1:] or (a[:2] == b[1::-1] and a[2:] == b[2:])


class Glossary:
    def __init__(self, ruleset: BladesRuleset) -> None:
        self._ruleset = ruleset
        self._rules = {
            _key(spelling): name
            for name, rule in ruleset.abilities.items()
            for spelling in (name, rule.name.en, rule.name.ru, *rule.also)
            if _key(spelling)
        }

    def is_label(self, text: str) -> bool:
        return _key(text) in map(_key, _LABELS)

    def rules(self, text: str) -> list[str]:
        """The rules that make up all of it, which may have lost their commas; else none."""
        words, found = _words(text), []
        while words:
            for size in range(min(len(words), _LONGEST_NAME), 0, -1):
                if name := self._rules.get(_key("".join(words[:size]))):
                    found.append(name)
                    words = words[size:]
                    break
            else:
                return []
        return found

    def misspelt(self, text: str) -> str | None:
        """Only the smallest slip is mended: the game has many rules with like names."""
        key = _key(text)
        near = {name for known, name in self._rules.items() if _one_slip_apart(key, known)}
        return near.pop() if len(near) == 1 and len(key) >= _SHORTEST_MISSPELT else None

    def choices(self, text: str) -> list[str]:
        """The rules that it could be, if it is one such as Shooter without its range."""
        return [
            name
            for rule in self._ruleset.abilities.values()
            for name in (rule.name.en, rule.name.ru)
            if "(" in name and _key(name.partition("(")[0]) == _key(text)
        ]

    def kind(self, text: str) -> str | None:
        kinds = self._ruleset.kinds.items()
        named = (k for k, kind in kinds if _key(text) in map(_key, (k, kind.name.en, kind.name.ru)))
        return next(named, None)

    def kinds_in(self, name: str) -> Iterator[str]:
        """By the words of a model's name, from the last: an orc zombie is a zombie."""
        for word in reversed(_words(name)):
            for key, kind in self._ruleset.kinds.items():
                if any(word == w or (len(w) > 3 and word.startswith(w)) for w in kind.words):
                    yield key
