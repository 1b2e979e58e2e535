"""One line of a typed list, taken apart. It may hold a whole model, or only some of its fields."""

import re
from dataclasses import dataclass
from typing import NamedTuple

EXAMPLE = "4x Orc Archer (@29 points) Q4+, C3, Shooter (Medium)"

# In these patterns, `[^\W_]` is a letter or a digit, and `[^\W\d_]` is a letter.
_WORD_START = r"(?<![^\W_])"
_WORD_END = r"(?![^\W_])"
_IS = r"\s*[:=]?\s*"  # between a label and its value
_PRICE = r"([0-9]{1,9}(?:\.[0-9]{1,2})?)"
_EACH = rf"(?:each|ea\.?|apiece|per (?:model|figure)|за модель|кажд\w+){_WORD_END}"
_MAYBE_EACH = rf"(?:\s*{_EACH})?"
_POINTS = r"(?:points?|pts?|очк\w*|оч|pnts?)\.?"
PRICE_LABEL = rf"(?:(?:{_POINTS}\s+)?(?:cost|price|value)|{_POINTS}|цена|стоимость)"
# In order, these match: "Cost: 29", "29 pts", "Cost 29", "@29", "(29)" and "29 each".
_PRICES = (
    rf"{_WORD_START}{PRICE_LABEL}\s*[:=]\s*{_PRICE}(?:\s*{_POINTS})?{_MAYBE_EACH}",
    rf"@?\s*{_WORD_START}(?<!\.){_PRICE} ?(?:{_POINTS}|[pо]\.?){_WORD_END}{_MAYBE_EACH}",
    rf"{_WORD_START}{PRICE_LABEL}\s*{_PRICE}(?![0-9+xх×/]){_MAYBE_EACH}",
    rf"@\s*{_PRICE}{_MAYBE_EACH}",
    rf"[(\[]\s*{_PRICE}{_MAYBE_EACH}\s*[)\]]",
    rf"{_WORD_START}{_PRICE}\s*{_EACH}",
)
_BARE_PRICE = (rf"(?<![\w+.]){_PRICE}(?![\w+])",)

# Experience is not used. It is matched only so that its number is not taken for a price.
_XP = r"(?:xps?|exp\.?|experience(?: points)?|опыта?)"
_EXPERIENCE = rf"{_WORD_START}(?:[0-9]+ ?{_XP}(?!{_IS}[0-9])|{_XP}{_IS}[0-9]+){_WORD_END}"

QUALITY_LABEL = r"(?:quality|qual|qua|q|качество|кач|к)"
COMBAT_LABEL = r"(?:combat|comb|com|cbt|c|бой|б|с)"
_VALUE = rf"\.?{_IS}([-+]?[0-9]{{1,9}})(?![0-9]|\.[0-9])"
_QUALITY = rf"(?<![^\W\d_]){QUALITY_LABEL}{_VALUE}\s*\+?"
_COMBAT = rf"(?<![^\W\d_]){COMBAT_LABEL}{_VALUE}\+?"
_BETWEEN = r"[\s,;/|()\[\]–—-]*"
# The ways to write both stats together. The flag says whether Combat comes first.
_STAT_PAIRS = (
    (_QUALITY + _BETWEEN + _COMBAT, False),
    (_COMBAT + _BETWEEN + _QUALITY, True),
    (r"(?<![\w+])([0-9])\+[\s,;/|]+([0-9])(?![\w.])", False),  # 3+ 4
    (r"(?<![\w/])([0-9])\s?/\s?([0-9])(?![\w./])", False),  # 3/4
)
_TWO_PROFILES = "it has two profiles; start each model on a line of its own"

_TIMES = "[xх×*]"
COUNT_LABEL = r"(?:count|quantity|qty|number|amount|models|figures|количество|кол-во|число)"
# "x4" or "Count: 4", and "4x". These may stand anywhere on a line.
_MARKED_COUNTS = (
    rf"{_WORD_START}(?:{_TIMES}\s*|{COUNT_LABEL}\.?{_IS})([0-9]{{1,9}}){_WORD_END}",
    rf"{_WORD_START}([0-9]{{1,9}})\s*(?:{_TIMES}|шт\.?){_WORD_END}",
)
# At the start of a line, "4xOrc" and "4 Orcs" are counts too.
_COUNTS = (
    rf"^([0-9]{{1,9}})(?:\s*(?:{_TIMES}|шт\.?){_WORD_END}|(?-i:[xх×*]))",
    *_MARKED_COUNTS,
    r"^([0-9]{1,9})(?=\s+[|\s]*[^\W\d_])",
)

_BULLET = r"^(?:[-*•·–—>|]+\s*|[0-9]{1,3}[.)]\s+)"
NAME_LABEL = r"(?:name|model|figure|unit|profile|имя|название|модель)"
RULES_LABEL = (
    r"(?:special\s+(?:rules?|abilit(?:y|ies))|specials?|rules|abilities|traits?|skills|sr"
    r"|(?:спец\w*\.?|особые)\s*правила|правила|свойства|умения|способности)"
)
_RULES_HEADING = rf"{_WORD_START}{RULES_LABEL}{_WORD_END}\s*:?"
_TOTAL = (
    rf"^(?:\w+\s+)?(?:total|sum|итого|всего|сумма){_WORD_END}"
    r"|^[0-9]+ (?:models|figures|модел\w+|фигур\w*)\W+[0-9]"
)
_TRIMMED = " \t,;:|/.–—-=*\"'«»“”"
_BRACKETED = r"\([^()]*\)"


class Unreadable(Exception):
    """Why a line cannot be a model."""


@dataclass(frozen=True)
class Fields:
    """All that was found on one line."""

    name: str  # on a line with no stat, this may yet turn out to be a rule or a title
    asides: list[str]  # between the name and the stats: rules, or more of the name
    counts: list[int]
    bracketed: int | None  # the 2 of `Orc (2)`, which is among the prices but may be a count
    quality: int | None
    combat: int | None
    prices: list[float]
    is_price_per_model: bool  # the line says so; otherwise a price may be for all the copies
    rules: list[str]
    words: list[str]  # all its words as rules, in case it has no name after all

    @property
    def has_stat(self) -> bool:
        return self.quality is not None or self.combat is not None


def fields_of(line: str) -> Fields:
    """Take a line apart. The stats are found first, and then what is before and after them."""
    text = re.sub(_BULLET, "", line)
    text = re.sub(_EXPERIENCE + _MAYBE_EACH, "\t", text, flags=re.IGNORECASE)
    quality, combat, before, after = _find_stats(text)
    before = re.sub(rf"^{NAME_LABEL}\s*:", "", before, flags=re.IGNORECASE)
    bracketed = re.search(r"[(\[]\s*([0-9]{1,2})\s*[)\]]", before)
    prices, before = _take(_PRICES, before)
    later_prices, after = _take(_PRICES, after)
    prices += later_prices
    counts, before = _take(_COUNTS, before.strip())
    later_counts, after = _take(_MARKED_COUNTS, after)

    before, *headed = re.split(_RULES_HEADING, before.strip(_TRIMMED), flags=re.IGNORECASE)
    headed_rules = ",".join(headed)
    name, asides = _name_and_rest(before)
    # A number that ends the name is a price, unless it is one digit, as in "Orc 2".
    match = re.search(r"(?:^|\s)([0-9]{2,4})$", name)
    if match:
        prices.append(match[1])
        name = name[: match.start()]
    bare_prices, asides = _take(_BARE_PRICE, asides)
    later_prices, rules = _take(_BARE_PRICE, f"{after},{headed_rules}")
    prices += bare_prices + later_prices
    says_per_model = bool(_search(rf"(?:@\s*{_PRICE}|{_PRICE}\D*{_EACH})", text))
    _numbers, words_before = _take(_BARE_PRICE, before)
    return Fields(
        name=name.strip(_TRIMMED),
        asides=split_rules(asides),
        counts=[int(count) for count in counts + later_counts],
        bracketed=int(bracketed[1]) if bracketed else None,
        quality=quality,
        combat=combat,
        prices=[float(price) for price in prices],
        is_price_per_model=len(prices) == 1 and says_per_model,
        rules=split_rules(rules),
        words=split_rules(f"{words_before},{rules}"),
    )


def is_total(line: str) -> bool:
    """Whether the line sums the list up, like `Total: 300`."""
    line = line.strip(_TRIMMED)
    return bool(_search(_TOTAL, line)) and not _search(_QUALITY, line)


def total_of(line: str) -> float | None:
    """The points on a line that `is_total`, or None if it gives none."""
    line = line.strip(_TRIMMED)
    prices, _rest = _take(_PRICES, line)
    if not prices:
        prices = re.findall(rf"{_PRICE}\W*$", line)
    if not prices:
        return None
    return float(prices[0])


def split_rules(text: str) -> list[str]:
    """Split a list of rules at commas and the like, but not inside a rule's own brackets."""
    text = re.sub(_RULES_HEADING, ",", text, flags=re.IGNORECASE)
    rules = []
    for piece in _split(text, r"[,;|/+&\t()]|\s(?:and|и)\s"):
        if re.fullmatch(_BRACKETED, piece):
            rules += split_rules(piece[1:-1])
        elif re.search(r"\w", piece):
            rules.append(piece)
    return rules


def _name_and_rest(text: str) -> tuple[str, str]:
    """The text up to the first separator, and the rest of it."""
    name, *rest = _split(text, r"[,;|\t()]|:\s|\s[-–—]\s")
    return name, ",".join(rest)


def _split(text: str, separator: str) -> list[str]:
    """Split the text at a pattern, but not inside a pair of brackets.

    A bracket with no partner may itself be a separator.
    """
    text = text.translate(str.maketrans("[]", "()"))
    pieces = []
    start = 0
    for match in _search(f"{_BRACKETED}|({separator})", text):
        if match[1]:
            pieces.append(text[start : match.start()])
            start = match.end()
    return [" ".join(piece.split()).strip(_TRIMMED) for piece in [*pieces, text[start:]]]


class _StatsFound(NamedTuple):
    """A line's stats, and its text on either side of them."""

    quality: int | None
    combat: int | None
    before: str
    after: str


def _find_stats(text: str) -> _StatsFound:
    """Find Quality and Combat. Pairs are tried first, so that a name like C3PO is not a stat."""
    for pattern, combat_first in _STAT_PAIRS:
        pairs = _search(pattern, text)
        if not pairs:
            continue
        pair = pairs[0]
        before, after = text[: pair.start()], text[pair.end() :]
        if len(pairs) > 1 or _search(_QUALITY, after):
            raise Unreadable(_TWO_PROFILES)
        if combat_first:
            return _StatsFound(int(pair[2]), int(pair[1]), before, after)
        return _StatsFound(int(pair[1]), int(pair[2]), before, after)
    return _find_separate_stats(text)


def _find_separate_stats(text: str) -> _StatsFound:
    """Find a Quality and a Combat that stand apart. Text between them counts as after them."""
    qualities = _search(_QUALITY + _WORD_END, text)
    combats = _search(_COMBAT + _WORD_END, text)
    if len(qualities) > 1 or len(combats) > 1:
        raise Unreadable(_TWO_PROFILES)
    matches = sorted((*qualities, *combats), key=re.Match.start)
    if not matches:
        return _StatsFound(None, None, text, "")
    first, last = matches[0], matches[-1]
    between = text[first.end() : last.start()]
    return _StatsFound(
        quality=int(qualities[0][1]) if qualities else None,
        combat=int(combats[0][1]) if combats else None,
        before=text[: first.start()],
        after=f"{between},{text[last.end() :]}",
    )


def _take(patterns: tuple[str, ...], text: str) -> tuple[list[str], str]:
    """The numbers that the patterns find, and the text without them."""
    numbers = []
    for pattern in patterns:
        numbers += re.findall(pattern, text, re.IGNORECASE)
        text = re.sub(pattern, "\t", text, flags=re.IGNORECASE)
    empty_brackets = r"[(\[][\s,;]*[)\]]"
    return numbers, re.sub(empty_brackets, "\t", text)


def _search(pattern: str, text: str) -> list[re.Match[str]]:
    return list(re.finditer(pattern, text, re.IGNORECASE))
