"""A price formula in words: how to work it, how well it does, and where it holds."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from analyzer.analysis.formula.bounds import (
    MELEE,
    MODEL,
    RANGED,
    SIZE,
    Bounds,
    Span,
    holder_of,
    value_words,
)
from analyzer.analysis.formula.curves import BODY, WEAPON
from analyzer.analysis.formula.fitting import Formula
from analyzer.analysis.formula.misses import Miss
from analyzer.analysis.formula.ratings import DOUBLING, PRINTED, Rating, Ratings
from analyzer.analysis.formula.search import Bargain
from analyzer.games.game import Game
from analyzer.games.space import Unit, Values
from analyzer.language import _, figure, ngettext
from analyzer.results.figures import general, points, points_span, whole_percent_with_span


@dataclass(frozen=True)
class Line:
    """One small table: what is looked up, and each value with its result."""

    title: str
    cells: Sequence[tuple[str, str]]


@dataclass(frozen=True)
class Part:
    """One instruction, and its tables."""

    text: str
    lines: Sequence[Line] = ()
    grid: Sequence[Sequence[str]] = ()  # its first row and column are headings


@dataclass(frozen=True)
class Described:
    parts: Sequence[Part]
    errors: Sequence[str]
    lists: Sequence[tuple[str, Sequence[str]]]  # each with its heading


def described(game: Game, formula: Formula) -> Described:
    lists = [_bounds_words(formula.recipe.bounds)]
    if formula.bargains is not None:
        lists.append(_bargain_words(formula.recipe.bounds, formula.bargains))
    return Described(_parts(formula), _error_words(game, formula), lists)


def formula_notes(game: Game, formula: Formula) -> list[str]:
    """All that is to be said of a formula, as lines of plain text."""
    whole = described(game, formula)
    notes = [""]
    for part in whole.parts:
        notes.append(part.text)
        for line in part.lines:
            cells = " | ".join(f"{value} → {result}" for value, result in line.cells)
            notes.append(f"  {line.title}: {cells}")
        width = max((len(cell) for row in part.grid for cell in row), default=0) + 2
        notes += ["".join(cell.rjust(width) for cell in row) for row in part.grid]
    notes += ["", *whole.errors]
    for heading, lines in whole.lists:
        notes += [heading, *(f"  {line}" for line in lines)]
    return notes


def holder_title(holder: str) -> str:
    return {MODEL: _("Model"), MELEE: _("Melee weapon"), RANGED: _("Ranged weapon")}[holder]


def total_title(total: str) -> str:
    """The name of a sum of ratings."""
    return {BODY: _("Body"), WEAPON: _("Any weapon")}.get(total) or holder_title(total)


def _parts(formula: Formula) -> list[Part]:
    if formula.ratings:
        return list(_table_parts(formula.ratings))
    parts = [
        Part(_("Price = the sum, over a roster's models, of {formula}.", formula=formula.written))
    ]
    if formula.numbers:
        cells = [(name, general(value)) for name, value in formula.numbers.items()]
        parts.append(Part(_("It fits best with these values."), [Line(_("constants"), cells)]))
    return parts


def _table_parts(ratings: Ratings) -> Iterator[Part]:
    price = _("√(Power × Body)") if ratings.is_armed else _("Body")
    if ratings.divisor != 1:
        price += f" ÷ {general(ratings.divisor)}"
    yield Part(
        _(
            "Price = {price}, rounded. In the tables, dice count as their mean, and a value "
            "that is not listed takes the next better entry. Other stats and abilities add "
            "nothing.",
            price=price,
        )
    )
    yield Part(
        _(
            "Body: for each model, add these ratings to {start} and look up the worth of the sum. "
            "Add up all the models.",
            start=ratings.starts[BODY],
        ),
        _lines(ratings, BODY),
    )
    if ratings.is_armed:
        yield Part(
            _(
                "Power: each model has {base}, plus the worth of its best weapon, plus {share} of "
                "that of each other one. Add up all the models. For a weapon's worth, add these "
                "ratings and look up the sum.",
                base=general(ratings.base),
                share=figure(ratings.share, ".0%"),
            ),
            _lines(ratings, WEAPON),
        )
    if MELEE in ratings.starts:
        text = _("The sum of a melee weapon starts from {start}.", start=ratings.starts[MELEE])
        yield Part(text, _lines(ratings, MELEE))
    if RANGED in ratings.starts:
        text = _("The sum of a ranged weapon starts from {start}.", start=ratings.starts[RANGED])
        yield Part(text, _lines(ratings, RANGED))
    worths = [figure(worth, ".0f") for worth in ratings.scale.results[:PRINTED]]
    grid = [["", *(f"+{n}" for n in range(DOUBLING))]]
    grid += [[str(n), *worths[n : n + DOUBLING]] for n in range(0, len(worths), DOUBLING)]
    yield Part(
        _(
            "The worth of each sum. For 13, read row 10 under +3. A sum below 0 counts as 0. Past "
            "the end, each 10 more double the worth."
        ),
        grid=grid,
    )


def rating_title(rating: Rating) -> str:
    title = rating.table.stat.title
    if rating.of_model and rating.into != BODY and rating.table.stat.key != SIZE:
        return _("its model's {stat}", stat=title)
    return title


def _lines(ratings: Ratings, total: str) -> list[Line]:
    lines, abilities = [], []
    for rating in (each for each in ratings.ratings if each.into == total):
        stat, values, results = rating.table.stat, rating.table.values, rating.table.results
        if stat.is_ability:
            abilities.append((rating_title(rating), general(results[1])))
            continue
        cells = [
            (_entry_words(rating, value), general(result))
            for value, result in zip(values, results, strict=True)
        ]
        lines.append(Line(rating_title(rating), cells))
    return [*lines, Line(_("abilities"), abilities)] if abilities else lines


def _entry_words(rating: Rating, value: float) -> str:
    """Dice are given with their number, so that other dice can be placed among them."""
    stat = rating.table.stat
    words = value_words(stat, value)
    is_dice = value in stat.words and any(map(str.isdigit, words))
    return f"{general(value)} ({words})" if is_dice else words


def _error_words(game: Game, formula: Formula) -> list[str]:
    def typical(miss: Miss) -> str:
        return whole_percent_with_span(miss.typical, miss.low, miss.high)

    miss = formula.miss
    sentences = [
        _(
            "On generated profiles that it was not fitted to ({count}), it typically misses by "
            "{miss}, and on nine in ten by at most {most}. The luck of the battles alone would "
            "give {noise}. On the game's own rosters, it typically misses by {own}.",
            count=miss.count,
            miss=typical(miss),
            most=whole_percent_with_span(miss.most, miss.most_low, miss.most_high),
            noise=figure(formula.noise, ".0%"),
            own=typical(formula.roster_miss),
        )
    ]
    if formula.own_miss and formula.own_roster_miss:
        sentences.append(
            _(
                "The game's own formula, {formula}, misses those profiles by {miss} and the "
                "rosters by {own}, even when multiplied by the factor that suits it best.",
                formula=_(game.tuning.price_formula),
                miss=typical(formula.own_miss),
                own=typical(formula.own_roster_miss),
            )
        )
    if formula.falling:
        stats = ", ".join(formula.falling)
        sentences.append(_("By this formula, a better value can cost less: {stats}.", stats=stats))
    return sentences


def span_words(span: Span) -> str:
    """The least and the most of a stat."""
    ends = dict.fromkeys(value_words(span.stat, span.present[n]) for n in (0, -1))
    return " … ".join(ends)


def _bounds_words(bounds: Bounds) -> tuple[str, list[str]]:
    low, high = map(general, bounds.prices)
    heading = _(
        "It holds for prices from {low} to {high}, and within these bounds.", low=low, high=high
    )
    lines = []
    for holder, spans in bounds.spans.items():
        stats = [*spans, bounds.size] if holder == MODEL else spans
        limits = [f"{s.stat.title} {span_words(s)}" for s in stats if not s.stat.is_ability]
        if holder == MODEL and bounds.most_weapons:
            limits.append(ngettext("up to {n} weapon", "up to {n} weapons", bounds.most_weapons))
        if names := [span.stat.title for span in spans if span.stat.is_ability]:
            most = bounds.most_abilities[holder]
            listed = ", ".join(names)
            if most < len(names):
                listed = _("up to {most} of {abilities}", most=most, abilities=listed)
            limits.append(listed)
        if limits:
            lines.append(f"{holder_title(holder)}: {'; '.join(limits)}")
    return heading, lines


def _bargain_words(bounds: Bounds, bargains: Sequence[Bargain]) -> tuple[str, list[str]]:
    if not bargains:
        return _("A search found no build that fresh battles show to be underpriced."), []
    return _("The builds that it underprices most, of those that a search found:"), [
        _(
            "costs {price}, is worth {fair} ({span}): {unit}",
            price=general(bargain.formula),
            fair=points(bargain.fair),
            span=points_span(bargain.low, bargain.high),
            unit=unit_words(bounds, bargain.unit),
        )
        for bargain in bargains
    ]


def unit_words(bounds: Bounds, unit: Unit) -> str:
    def of(holder: str, values: Values) -> str:
        words = []
        for span in bounds.spans[holder]:
            stat = span.stat
            value = values.get(stat.key, span.usual)
            if value != stat.absent and len(span.levels) > 1:
                short = stat.title.partition(" (")[0]
                words.append(
                    stat.title if stat.is_ability else f"{short} {value_words(stat, value)}"
                )
        return ", ".join(words)

    kinds = []
    for kind in unit:
        parts = [f"{kind.count} × {of(MODEL, kind.values)}"]
        for arm in kind.arms:
            holder = holder_of(arm)
            parts.append(f"{holder_title(holder).lower()} ({of(holder, arm.values)})")
        kinds.append("; ".join(parts))
    return " + ".join(kinds)
