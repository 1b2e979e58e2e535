"""Fitting tables and constants to planted prices, and the search for what they underprice."""

import math
from dataclasses import replace

import numpy as np
import pytest

import analyzer
from analyzer.analysis.battles.fighting import metering
from analyzer.analysis.formula.bounds import MODEL
from analyzer.analysis.formula.misses import left_out, miss_of
from analyzer.analysis.formula.rounding import fit_ratings
from analyzer.analysis.formula.search import find_bargains
from analyzer.analysis.formula.written import falling_stats, fit_constants, read_formula
from analyzer.errors import InputError
from tests.analysis.formula.planted import any_price, measured, setting, squad_worth


@pytest.fixture(scope="module")
def squads():
    _space, bounds, generator = setting("hit-wound-save")
    units = generator.units(300, any_price)
    return bounds, fit_ratings(bounds, measured(units[:200], squad_worth)), units[200:]


def test_tables_find_planted_prices_on_profiles_that_they_have_not_seen(squads):
    _bounds, ratings, unseen = squads
    miss = miss_of(ratings.recipe.prices(unseen), np.array(list(map(squad_worth, unseen))))
    assert miss.low <= miss.typical <= miss.high < 0.06
    assert ratings.numbers["body.model.ward_5=1"] == pytest.approx(10, abs=2)  # twice the Body
    assert all(n == round(n) for each in ratings.ratings for n in each.table.results)


def test_the_printed_steps_give_the_price_by_hand(squads):
    _bounds, ratings, unseen = squads

    def rated(into, of_model, values):
        total = 0
        for each in ratings.ratings:
            if (each.into, each.of_model) == (into, of_model):
                table = each.table
                value = values.get(table.stat.key, table.stat.absent) * table.direction
                rows = zip(table.values, table.results, strict=True)
                as_good = (result for edge, result in rows if edge * table.direction >= value)
                total += next(as_good, table.results[-1])
        return total

    worth = ratings.scale.results
    assert [worth[n] for n in (0, 5, 10, 40)] == [10, 14, 20, 160]
    for (kind,), price in zip(unseen, ratings.recipe.prices(unseen), strict=True):
        stats = {**kind.values, "#models": kind.count}
        arms = []
        for arm in kind.arms:
            sort = "melee" if arm.is_melee else "ranged"
            own = rated("weapon", False, arm.values) + rated(sort, False, arm.values)
            own += rated("weapon", True, stats)
            arms.append(worth[max(ratings.starts[sort] + own + rated(sort, True, stats), 0)])
        power = kind.count * (ratings.base + max(arms) + ratings.share * (sum(arms) - max(arms)))
        body = kind.count * worth[ratings.starts["body"] + rated("body", True, stats)]
        assert abs(price - math.sqrt(power * body) / ratings.divisor) <= 0.5 + 1e-6


def test_a_better_stat_never_costs_less_even_if_the_battles_say_so(squads):
    bounds, _ratings, units = squads

    def perverse(unit):
        stats = unit[0].values
        return squad_worth(unit) * stats["save"] / stats["move"] / unit[0].count ** 1.5 * 50

    recipe = fit_ratings(bounds, measured(units, perverse)).recipe
    assert falling_stats(recipe, units) == []
    for span in (span for span in bounds.spans[MODEL] if not span.stat.is_ability):
        steps = np.arange(span.levels[0], span.levels[-1] + 0.1, 0.5)[:: span.stat.better]
        kind = units[0][0]
        better = [(replace(kind, values={**kind.values, span.stat.key: n}),) for n in steps]
        assert np.diff(recipe.prices(better)).min() >= 0
    larger = [(replace(units[0][0], count=count),) for count in range(1, 21)]
    assert np.diff(recipe.prices(larger)).min() >= 0
    written = read_formula("100 * save + 100 / move + hp", bounds)
    assert falling_stats(written, units) == ["move", "save"]


def test_rounding_keeps_the_level_of_prices_on_any_scale(squads):
    bounds, _ratings, units = squads
    for factor in np.geomspace(1, 20, 14):
        known = measured(units, lambda unit, factor=factor: factor * squad_worth(unit))
        ratios = fit_ratings(bounds, known).recipe.prices(units) / known.prices
        assert np.median(ratios) == pytest.approx(1, abs=0.025)


def test_the_miss_is_of_profiles_that_were_left_out(squads):
    bounds, _ratings, units = squads
    noise = measured(units[:40], squad_worth, noise=0.3)
    noise = replace(noise, errors=noise.errors / 30)
    seen = fit_ratings(bounds, noise).recipe.prices(noise.units)
    unseen = left_out(lambda part: fit_ratings(bounds, part).recipe, noise)
    assert miss_of(unseen, noise.prices).typical > 1.5 * miss_of(seen, noise.prices).typical


def test_a_designers_constants_are_found(squads):
    bounds, _ratings, units = squads
    blow = "attacks * damage * (top - skill)"
    text = f"a + power(hp * toughness * (1 + b * ward_5) * (best({blow}) + sum({blow})), c)"
    recipe = fit_constants(read_formula(text, bounds), measured(units, squad_worth, 0.002))
    assert recipe.constants == pytest.approx({"a": 3, "b": 1, "top": 7, "c": 0.5}, rel=0.1)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (" ", "is empty"),
        ("a * toughnes", "did you mean 'toughness'"),
        ("a * HP", "unknown stat 'HP'"),
        ("a * attacks", "inside sum"),
        ("sum(best(attacks))", "cannot stand inside"),
        ("d6 * hp", "rolls no dice"),
        ("sqrt(hp, 2)", "takes one value"),
        ("repeat(hp)", "no place"),
        ("__import__(hp)", "unknown function"),
        ("a * (hp", "not closed"),
    ],
)
def test_a_faulty_formula_is_refused_before_any_battle(text, message):
    with metering() as meter, pytest.raises(InputError, match=message):
        analyzer.load("two-actions").formula(fit=text, effort="quick", battles=1)
    assert meter.battles == 0


@pytest.mark.parametrize("edge", [1, 1.3])
def test_the_search_finds_a_planted_combination_and_is_not_fooled_by_luck(edge):
    _space, bounds, generator = setting("two-actions")
    recipe = read_formula("10 * hp", bounds)
    luck = np.random.default_rng(3)

    def worth(unit):
        stats = unit[0].values
        return 10 * stats["hp"] * edge ** ((stats["move"] >= 8) + (stats["toughness"] >= 5))

    class Field:
        def visit(self, units, _guesses, _battles):
            exact = measured(units, worth, 0)
            noisy = exact.prices * np.exp(luck.normal(0, 0.04, len(units)))
            return replace(exact, prices=noisy, errors=exact.errors + 0.05)

    units = [u for u in generator.units(60, any_price) if worth(u) < 14 * u[0].values["hp"]]
    found = find_bargains(Field(), generator, recipe, measured(units, worth, 0.1), 10_000)
    best = [worth(bargain.unit) / bargain.formula for bargain in found[:1]]
    assert best == pytest.approx([1.69] if edge > 1 else [])


def test_real_battles_show_what_a_flat_price_misses_within_five_pricings():
    study = analyzer.load("two-actions", threads=1, budget=600)
    with metering() as pricing:
        fair = study.prices(effort="quick", battles=1).fair
    with metering() as more:
        table = study.formula(fit="a", effort="quick", battles=1)
    run = table.attrs["run"]
    assert more.battles == run["formula_battles"] <= 4 * pricing.battles
    assert fair.quantile(0.25) < run["formula"]["a"] < fair.quantile(0.85)  # on the game's scale
    assert run["error"]["typical"] > 0.15
    assert run["underpriced"][0]["low"] > 1.4 * run["underpriced"][0]["formula"]
    assert study.formula(effort="quick", battles=1).attrs["run"]["error"]["typical"] < 0.12
