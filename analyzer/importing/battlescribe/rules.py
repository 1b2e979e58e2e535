"""Rules, by name and value, from the names, cells and prose that hold them."""

import re
from collections.abc import Iterable

from analyzer.importing.battlescribe.selections import Profile
from analyzer.importing.units import Rule

_INVULNERABLE = "Invulnerable Save"
_MOST_WORDS_A_KEYWORD = 4
_BLANKS = ("", "-", "–", "—", "n/a", "none")
_VALUE = re.compile(
    r"""(.*?[^\W\d].*?)(?:
        [ ,:]*\(([^()]*\d[^()]*|X|X[/,]Y)\)         # Melee (+1), Blast (M, 2d6), Leader (X/Y)
      | [ ,:]+([+-]?(?:\d*D)?\d+(?:[+/]\d+)?[+"”″]?)  # Scouts 6", Deadly Demise D6+2
    )""",
    re.VERBOSE | re.IGNORECASE,
)
_GRANT = re.compile(
    r"(?P<who>[^.,]{1,60}?) ha(?:s|ve) (?:an? (?P<save>\d\+) invulnerable save"
    r"|an invulnerable save of (?P<of>\d\+)|the (?P<ability>(?:(?! and )[^.,]){1,30}) ability)",
    re.IGNORECASE,
)
_BEARER = re.compile(r"this \w+|the bearer", re.IGNORECASE)
_WHOLE_UNIT = re.compile(r"((all |each )?models? in )?(this|the bearer['’]s) unit", re.IGNORECASE)
_LONGEST_NAME = 200


def rule_named(text: str) -> Rule:
    """`Sustained Hits D3` as a name and a value."""
    name = " ".join(text.split()).strip("⚀⚁⚂⚃⚄⚅ ")[:_LONGEST_NAME]
    value = ""
    if found := _VALUE.fullmatch(name):
        name, value = found[1], found[2] or found[3]
    if name.lower().startswith("anti-"):
        name = name.title()
    # A glossary's X stands for whatever value the unit has.
    return Rule(name, "" if value.upper() in ("X", "X/Y", "X,Y") else value.rstrip('"”″'))


def rules_in_cell(text: str, owner: str) -> list[Rule]:
    """The keywords that a cell lists. Its prose is one rule, which has the owner's name."""
    rules = []
    for sentence in re.split(r"\.(?:\s+|$)|\n", text):
        words = [word.strip(" []") for word in re.findall(r"(?:\([^()]*\)|[^,;])+", sentence)]
        if any(len(word.partition("(")[0].split()) > _MOST_WORDS_A_KEYWORD for word in words):
            rules.append(Rule(f"{owner} ability"))
        else:
            rules += [rule_named(word) for word in words if word.lower() not in _BLANKS]
    return list(dict.fromkeys(rules))


def rules_of(profile: Profile, owner: str) -> list[Rule]:
    """The rules that an ability's profile stands for, on the selection that is named `owner`."""
    text = _text(profile)
    kind = profile.type.lower()
    if kind == "transport" or profile.name.lower() == "transport":
        capacity = re.search(r"(?:^|capacity of |transport (?:up to )?)(\d+)", text, re.IGNORECASE)
        return [Rule("Transport", capacity[1] if capacity else "")]
    if kind in ("psyker", "wizard"):  # such a profile is named after its model
        return [Rule(profile.type)]
    rule = rule_named(profile.name)
    is_save = _INVULNERABLE.lower() in profile.name.lower()
    if is_save and (bare := re.fullmatch(r"(\d\+)\+?\.?", text)):
        return [Rule(_INVULNERABLE, bare[1])]
    if is_save and not text and (in_name := re.search(r"\d\+", profile.name)):
        return [Rule(_INVULNERABLE, in_name[0])]
    first, _, rest = text.partition(". ")
    if granted := _granted(first.rstrip("."), owner):
        if not rest:
            return [granted]
        return [granted, Rule(f"{_INVULNERABLE} (conditional)") if is_save else rule]
    if is_save:
        return [Rule(f"{_INVULNERABLE} (conditional)")]
    if not rule.value and re.fullmatch(r'(\d*D)?\d+(\+\d*|")?', text):
        return [Rule(rule.name, text.rstrip('"'))]
    return [rule]


def is_for_the_unit(profile: Profile) -> bool:
    """Whether one model's ability says that all of its unit have something."""
    grant = _GRANT.fullmatch(_text(profile).partition(". ")[0].rstrip("."))
    return bool(grant and _WHOLE_UNIT.fullmatch(grant["who"]))


def _text(profile: Profile) -> str:
    return " ".join(" ".join(value for _, value in profile.cells).split())


def _granted(sentence: str, owner: str) -> Rule | None:
    """The save or the general ability that a sentence gives, if it sets no condition."""
    grant = _GRANT.fullmatch(sentence)
    if not grant:
        return None
    who = grant["who"]
    if not (_BEARER.fullmatch(who) or _WHOLE_UNIT.fullmatch(who) or who.lower() in owner.lower()):
        return None
    if grant["ability"]:
        return rule_named(grant["ability"])
    return Rule(_INVULNERABLE, grant["save"] or grant["of"])


def explains(glossary: Rule, keywords: Iterable[Rule]) -> bool:
    """Whether a rule is the glossary's entry for one of these, as `Anti-` is for `Anti-Fly`."""
    name = glossary.name.lower()
    if name in ("anti", "anti-"):
        return any(keyword.name.lower().startswith("anti") for keyword in keywords)
    return any(_letters(name) == _letters(keyword.name) for keyword in keywords)


def _letters(name: str) -> str:
    return re.sub(r"[\s-]", "", name.lower()).removesuffix("s")


def distinct(rules: Iterable[Rule]) -> tuple[Rule, ...]:
    """Each rule once. One with no value gives way to the same rule with a value."""
    found: dict[tuple[str, str], Rule] = {}
    for rule in rules:
        found.setdefault((_letters(rule.name), rule.value), rule)
    valued = {name for name, value in found if value}
    return tuple(
        rule for (name, value), rule in found.items() if name and (value or name not in valued)
    )
