"""One line of a typed list, taken apart. It may hold a whole model, or only some of its fields."""

import re
from dataclasses import dataclass

EXAMPLE = "4x Orc Archer (@29 points) Q4+, C3, Shooter (Medium)"

_WORD_START, _WORD_END = r"(?<![^\W_])", r"(?![^\W_])"
_IS = r"\s*[:=]?\s*"
_PRICE = r"([0-9]{1,9}(?:\.[0-9]{1,2})?)"
_EACH = rf"(?:each|ea\.?|apiece|per (?:model|figure)|за модель|кажд\w+){_WORD_END}"
_MAYBE_EACH = rf"(?:\s*{_EACH})?"
_POINTS = r"(?:points?|pts?|очк\w*|оч|pnts?)\.?"
PRICE_LABEL = rf"(?:(?:{_POINTS}\s+)?(?:cost|price|value)|{_POINTS}|цена|стоимость)"
_PRICES = (
    rf"{_WORD_START}{PRICE_LABEL}\s*[:=]\s*{_PRICE}(?:\s*{_POINTS})?{_MAYBE_EACH}",
    rf"@?\s*{_WORD_START}(?<!\.){_PRICE} ?(?:{_POINTS}|[pо]\.?){_WORD_END}{_MAYBE_EACH}",
    rf"{_WORD_START}{PRICE_LABEL}\s*{_PRICE}(?![0-9+xх×/]){_MAYBE_EACH}",
    rf"@\s*{_PRICE}{_MAYBE_EACH}",
    rf"[(\[]\s*{_PRICE}{_MAYBE_EACH}\s*[)\]]",
    rf"{_WORD_START}{_PRICE}\s*{_EACH}",
)
_BARE_PRICE = (rf"(?<![\w+.]){_PRICE}(?![\w+])",)
_XP = r"(?:xps?|exp\.?|experience(?: points)?|опыта?)"
_EXPERIENCE = rf"{_WORD_START}(?:[0-9]+ ?{_XP}(?!{_IS}[0-9])|{_XP}{_IS}[0-9]+){_WORD_END}"
QUALITY_LABEL = r"(?:quality|qual|qua|q|качество|кач|к)"
COMBAT_LABEL = r"(?:combat|comb|com|cbt|c|бой|б|с)"
_VALUE = rf"\.?{_IS}([-+]?[0-9]{{1,9}})(?![0-9]|\.[0-9])"
_QUALITY = rf"(?<![^\W\d_]){QUALITY_LABEL}{_VALUE}\s*\+?"
_COMBAT = rf"(?<![^\W\d_]){COMBAT_LABEL}{_VALUE}\+?"
_BETWEEN = r"[\s,;/|()\[\]–—-]*"
_TIMES = "[xх×*]"
COUNT_LABEL = r"(?:count|quantity|qty|number|amount|models|figures|количество|кол-во|число)"
_COUNTS = (
    rf"^([0-9]{{1,9}})(?:\s*(?:{_TIMES}|шт\.?){_WORD_END}|(?-i:[xх×*]))",
    rf"{_WORD_START}(?:{_TIMES}\s*|{COUNT_LABEL}\.?{_IS})([0-9]{{1,9}}){_WORD_END}",
    rf"{_WORD_START}([0-9]{{1,9}})\s*(?:{_TIMES}|шт\.?){_WORD_END}",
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
    name: str  # on a line with no stat, this may yet turn out to be a rule or a title
    asides: list[str]  # between the name and the stats: rules, or more of the name
    counts: list[int]
    bracketed: int | None  # the 2 of `Orc (2)`, which is among the prices but may be a count
    quality: int | None
    combat: int | None
    prices: list[float]
    each: bool  # the one price is said to be for one model; else any may be for them all
    rules: list[str]
    words: list[str]  # all its words as rules, in case it has no name after all

    @property
    def has_stat(self) -> bool:
        return self.quality is not None or self.combat is not None


def fields_of(line: str) -> Fields:
    text = re.sub(_BULLET, "", line)
    text = re.sub(_EXPERIENCE + _MAYBE_EACH, "\t", text, flags=re.IGNORECASE)
    quality, combat, before, after = _stats(text)
    before = re.sub(rf"^{NAME_LABEL}\s*:", "", before, flags=re.IGNORECASE)
    bracketed = re.search(r"[(\[]\s*([0-9]{1,2})\s*[)\]]", before)
    prices, before = _take(_PRICES, before)
    later_prices, after = _take(_PRICES, after)
    prices += later_prices
    counts, before = _take(_COUNTS, before.strip())
    later_counts, after = _take(_COUNTS[1:3], after)

    before, *headed = re.split(_RULES_HEADING, before.strip(_TRIMMED), flags=re.IGNORECASE)
    headed_rules = ",".join(headed)
    name, asides = _name_and_rest(before)
    if match := re.search(r"(?:^|\s)([0-9]{2,4})$", name):  # a lone digit tells two Orcs apart
        prices.append(match[1])
        name = name[: match.start()]
    bare_prices, asides = _take(_BARE_PRICE, asides)
    later_prices, rules = _take(_BARE_PRICE, f"{after},{headed_rules}")
    prices += bare_prices + later_prices
    return Fields(
        name=name.strip(_TRIMMED),
        asides=split_rules(asides),
        counts=[int(count) for count in counts + later_counts],
        bracketed=int(bracketed[1]) if bracketed else None,
        quality=quality,
        combat=combat,
        prices=[float(price) for price in prices],
        each=len(prices) == 1 and bool(_search(rf"(?:@\s*{_PRICE}|{_PRICE}\D*{_EACH})", text)),
        rules=split_rules(rules),
        words=split_rules(f"{_take(_BARE_PRICE, before)[1]},{rules}"),
    )


def total_of(line: str) -> list[float] | None:
    """The points on a line such as `Total: 300`, which may give none. None for any other line."""
    line = line.strip(_TRIMMED)
    if not _search(_TOTAL, line) or _search(_QUALITY, line):
        return None
    prices = _take(_PRICES, line)[0] or re.findall(rf"{_PRICE}\W*$", line)
    return [float(price) for price in prices[:1]]


def split_rules(text: str) -> list[str]:
    """At commas and the like, but for those inside the brackets that follow a rule."""
    text = re.sub(_RULES_HEADING, ",", text, flags=re.IGNORECASE)
    rules = []
    for piece in _split(text, r"[,;|/+&\t()]|\s(?:and|и)\s"):
        if re.fullmatch(_BRACKETED, piece):
            rules += split_rules(piece[1:-1])
        elif re.search(r"\w", piece):
            rules.append(piece)
    return rules


def _name_and_rest(text: str) -> tuple[str, str]:
    name, *rest = _split(text, r"[,;|\t()]|:\s|\s[-–—]\s")
    return name, ",".join(rest)


def _split(text: str, separator: str) -> list[str]:
    """Brackets keep what is inside them together. One that has lost its fellow may separate."""
    text = text.translate(str.maketrans("[]", "()"))
    pieces, start = [], 0
    for match in _search(f"{_BRACKETED}|({separator})", text):
        if match[1]:
            pieces.append(text[start : match.start()])
            start = match.end()
    return [" ".join(piece.split()).strip(_TRIMMED) for piece in [*pieces, text[start:]]]


def _stats(text: str) -> tuple[int | None, int | None, str, str]:
    """Quality, Combat, and the text before and after. A pair outranks a name like C3PO."""
    for pattern, flipped in (
        (_QUALITY + _BETWEEN + _COMBAT, False),
        (_COMBAT + _BETWEEN + _QUALITY, True),
        (r"(?<![\w+])([0-9])\+[\s,;/|]+([0-9])(?![\w.])", False),  # 3+ 4
        (r"(?<![\w/])([0-9])\s?/\s?([0-9])(?![\w./])", False),  # 3/4
    ):
        pairs = _search(pattern, text)
        if len(pairs) > 1 or (pairs and _search(_QUALITY, text[pairs[0].end() :])):
            raise Unreadable("it has two profiles; start each model on a line of its own")
        for pair in pairs:
            quality, combat = (pair[2], pair[1]) if flipped else (pair[1], pair[2])
            return int(quality), int(combat), text[: pair.start()], text[pair.end() :]
    qualities, combats = (_search(stat + _WORD_END, text) for stat in (_QUALITY, _COMBAT))
    if len(qualities) > 1 or len(combats) > 1:
        raise Unreadable("it has two profiles; start each model on a line of its own")
    found = sorted((*qualities, *combats), key=re.Match.start)
    if not found:
        return None, None, text, ""
    between = text[found[0].end() : found[-1].start()]
    return (
        int(qualities[0][1]) if qualities else None,
        int(combats[0][1]) if combats else None,
        text[: found[0].start()],
        f"{between},{text[found[-1].end() :]}",
    )


def _take(patterns: tuple[str, ...], text: str) -> tuple[list[str], str]:
    """The numbers that the patterns find, and the text without them."""
    found = []
    for pattern in patterns:
        found += re.findall(pattern, text, re.IGNORECASE)
        text = re.sub(pattern, "\t", text, flags=re.IGNORECASE)
    return found, re.sub(r"[(\[][\s,;]*[)\]]", "\t", text)


def _search(pattern: str, text: str) -> list[re.Match[str]]:
    return list(re.finditer(pattern, text, re.IGNORECASE))
