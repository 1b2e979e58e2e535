"""One line of a typed list, taken apart. What its special rules mean is not decided here."""

import re
from dataclasses import dataclass

EXAMPLE = "4x Orc Archer (@29 points) Q4+, C3, Shooter (Medium)"

_WORD_START, _WORD_END = r"(?<![^\W_])", r"(?![^\W_])"
_PRICE = r"([0-9]{1,9}(?:\.[0-9]{1,2})?)"
_EACH = r"(?:\s*(?:each|ea\.?|per model|за модель|кажд\w+))?"
_POINTS = r"(?:points?|pts?|очк\w*|оч|pnts?)\.?"
_PRICES = (
    rf"{_WORD_START}(?:{_POINTS}|cost|price|цена|стоимость)\s*[:=]?\s*{_PRICE}(?![0-9+xх×])"
    rf"(?:\s*{_POINTS})?{_EACH}",
    rf"@?\s*{_WORD_START}{_PRICE}\s*(?:{_POINTS}|[pо]\.?){_WORD_END}{_EACH}",
    rf"@\s*{_PRICE}{_EACH}",
    rf"[(\[]\s*{_PRICE}{_EACH}\s*[)\]]",
)
_VALUE = r"\.?\s*[:=]?\s*([-+]?[0-9]{1,9})(?![0-9]|\.[0-9])"
_QUALITY = rf"(?<![^\W\d_])(?:quality|qual|q|качество|кач|к){_VALUE}\s*\+?"
_COMBAT = rf"(?<![^\W\d_])(?:combat|com|c|бой|б|с){_VALUE}\+?"
_BETWEEN = r"[\s,;/|()\[\]–—-]*"
_TIMES = "[xх×*]"
_COUNTS = (
    rf"^([0-9]{{1,9}})(?:\s*(?:{_TIMES}|шт\.?){_WORD_END}|(?-i:[xх×*]))",
    rf"{_WORD_START}{_TIMES}\s*([0-9]{{1,9}}){_WORD_END}",
    rf"{_WORD_START}([0-9]{{1,9}})\s*(?:{_TIMES}|шт\.?){_WORD_END}",
    r"^([0-9]{1,9})(?=\s)",
)
_BULLET = r"^(?:[-*•·–—>]+\s*|[0-9]{1,3}[.)]\s+)"
_RULES_HEADING = (
    rf"{_WORD_START}(?:special\s+(?:rules?|abilities)|specials?|rules|abilities|sr"
    rf"|(?:спец\w*\.?|особые)\s*правила|правила|свойства|умения){_WORD_END}\s*:?"
)
_TOTAL = rf"^(?:warband\s+)?(?:total|sum|итого|всего|сумма){_WORD_END}"
_TRIMMED = " \t,;:|/.–—-=\"'«»“”"


class Unreadable(Exception):
    """Why a line cannot be a model."""


@dataclass(frozen=True)
class Entry:
    name: str
    count: int
    quality: int
    combat: int
    prices: list[float]
    each: bool  # the one price is said to be for one model; else any may be for them all
    rules: list[str]


def _take(patterns: tuple[str, ...], text: str) -> tuple[list[str], str]:
    """The numbers that the patterns find, and the text without them."""
    found = []
    for pattern in patterns:
        found += re.findall(pattern, text, re.IGNORECASE)
        text = re.sub(pattern, "\t", text, flags=re.IGNORECASE)
    return found, re.sub(r"[(\[][\s,;]*[)\]]", "\t", text)


def _search(pattern: str, text: str) -> list[re.Match[str]]:
    return list(re.finditer(pattern, text, re.IGNORECASE))


def total_of(line: str) -> list[float] | None:
    """The points on a line such as `Total: 300`, which may give none. None for any other line."""
    if not _search(_TOTAL, line) or _search(_QUALITY, line):
        return None
    prices = _take(_PRICES, line)[0] or re.findall(rf"{_PRICE}\W*$", line)
    return [float(price) for price in prices[:1]]


def continued_rules(line: str) -> list[str] | None:
    """Those of a line that starts `Special rules:`, and so belongs to the model above."""
    return split_rules(line) if _search(f"^{_RULES_HEADING}", line) else None


def split_rules(text: str) -> list[str]:
    text = re.sub(_RULES_HEADING, ",", text, flags=re.IGNORECASE)
    pieces = re.split(r"[,;|/+&\t]|\s(?:and|и)\s", text, flags=re.IGNORECASE)
    return [piece for piece in map(_tidy, pieces) if re.search(r"\w", piece)]


def _tidy(text: str) -> str:
    """Without brackets that are round all of it, or that have lost their fellow."""
    text = " ".join(text.split()).strip(_TRIMMED)
    for opening, closing in ("()", "[]"):
        text = text.removeprefix(closing).removesuffix(opening).strip(_TRIMMED)
        text = text.removeprefix(opening)
        if text.count(closing) > text.count(opening):
            text = text.removesuffix(closing)
    return text.strip(_TRIMMED)


def entry_of(line: str) -> Entry | None:
    """None if nothing in the line says that it is a model."""
    prices, text = _take(_PRICES, re.sub(_BULLET, "", line))
    stats = _stats(text)
    if stats is None:
        if _search(_COUNTS[0], text) or _search(_QUALITY, text) or _search(_COMBAT, text):
            raise Unreadable(f"a model needs one Quality and one Combat, as in '{EXAMPLE}'")
        return None
    quality, combat, before, after = stats
    counts, before = _take(_COUNTS, before.strip())
    later, after = _take(_COUNTS[1:3], after)
    if len(counts + later) > 1:
        raise Unreadable(f"it has more than one count: {', '.join(counts + later)}")
    name, *early = re.split(r"[,;|\t]|:\s|\s[-–—]\s", before.strip(_TRIMMED))
    rules = split_rules(",".join([*early, after]))
    prices += [rule for rule in rules if re.fullmatch(_PRICE, rule)]
    return Entry(
        name=_tidy(name),
        count=int(next(iter(counts + later), 1)),
        quality=quality,
        combat=combat,
        prices=[float(price) for price in prices],
        each=len(prices) == 1 and bool(_search(r"@|\beach\b|за модель", line)),
        rules=[rule for rule in rules if not re.fullmatch(_PRICE, rule)],
    )


def _stats(text: str) -> tuple[int, int, str, str] | None:
    """Quality, Combat, and the text before and after. A pair outranks a name like C3PO."""
    for pattern, flipped in (
        (_QUALITY + _BETWEEN + _COMBAT, False),
        (_COMBAT + _BETWEEN + _QUALITY, True),
        (r"(?<![\w+-])([0-9])\+[\s,;/|]+([0-9])(?![\w.])", False),  # a row of a table
    ):
        pairs = _search(pattern, text)
        if len(pairs) > 1 or (pairs and _search(_QUALITY, text[pairs[0].end() :])):
            raise Unreadable("it has two profiles; write one model a line")
        for pair in pairs:
            quality, combat = (pair[2], pair[1]) if flipped else (pair[1], pair[2])
            return int(quality), int(combat), text[: pair.start()], text[pair.end() :]
    qualities, combats = _search(_QUALITY, text), _search(_COMBAT, text)
    if len(qualities) != 1 or len(combats) != 1:
        return None
    first, second = sorted((*qualities, *combats), key=re.Match.start)
    after = f"{text[first.end() : second.start()]},{text[second.end() :]}"
    return int(qualities[0][1]), int(combats[0][1]), text[: first.start()], after
