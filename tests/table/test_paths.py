"""Walking round things. The walker stands at (100, 100), on a base of radius 1.25."""

import itertools
import math
import random

import pytest

from tests.games.urban.bench import field, unit
from tests.table.measures import leg_to_box, leg_to_point

approx = pytest.approx


def legs_of(route, start):
    corners = [start, *zip(route["leg_x"], route["leg_y"], strict=True)][: route["legs"] + 1]
    return list(itertools.pairwise(corners))


def end_of(route):
    return route["x"], route["y"]


def test_an_open_walk_is_straight_and_ends_with_its_budget():
    me, _ = field([unit()], [unit()])
    route = me.route_to(130, 140, budget=10)
    assert (*end_of(route), route["legs"], route["arrived"]) == approx((106, 108, 1, False))


def test_a_walk_stops_as_far_short_as_it_is_asked_to():
    me, _ = field([unit()], [unit()])
    route = me.route_to(100, 120, stop=5)
    assert (*end_of(route), route["arrived"]) == approx((100, 115, True))


def test_a_walk_stays_on_the_table():
    me, _ = field([unit()], [unit()])
    assert end_of(me.route_to(-50, 100)) == approx((1.25, 100))


def test_a_walk_goes_round_the_nearer_end_of_a_wall():
    me, _ = field([unit()], [unit()])
    me.bench.wall(85, 105, 108, 111)
    route = me.route_to(100, 120)
    by_the_corners = math.hypot(6.25, 6.75) + 5.5 + math.hypot(6.25, 7.75)
    assert end_of(route) == approx((100, 120))
    assert route["length"] == approx(by_the_corners, abs=0.2)


def test_a_walk_takes_the_long_way_when_a_wall_meets_the_edge():
    me, _ = field([unit()], [unit()])
    me.at(3, 100).bench.wall(0, 20, 108, 111)
    route = me.route_to(3, 120)
    assert end_of(route) == approx((3, 120))
    assert max(route["leg_x"][: route["legs"]]) >= 21.25


@pytest.mark.parametrize("blocker", [1, 2], ids=["friend", "enemy"])
def test_a_walk_goes_round_a_base(blocker):
    models = field([unit(), unit()], [unit()])
    models[blocker].at(100, 110)
    route = models[0].route_to(100, 120)
    assert end_of(route) == approx((100, 120))
    assert 20.5 < route["length"] < 21.5


def test_the_dead_are_not_in_the_way():
    me, foe, _ = field([unit()], [unit(), unit()])
    foe.at(100, 110).remove()
    assert me.route_to(100, 120)["length"] == approx(20)


@pytest.mark.parametrize(("tags", "squeezes"), [([], True), (["large"], False)])
def test_a_gap_admits_only_a_base_that_fits_it(tags, squeezes):
    me, _ = field([unit(tags=tags)], [unit()])
    me.bench.wall(0, 98, 108, 111)
    me.bench.wall(102, 200, 108, 111)
    assert (me.route_to(100, 120)["y"] > 111) == squeezes


def test_a_surrounded_model_cannot_get_out():
    me, *ring = field([unit()], [unit()] * 6)
    for n, foe in enumerate(ring):
        foe.near(me, 0.02, 60 * n)
    assert math.dist(end_of(me.route_to(120, 130)), me.spot) < 0.1


def test_random_walks_pass_through_nothing_and_mostly_arrive():
    me, *others = field([unit()], [unit(), unit("large")] * 5)
    chance, arrivals = random.Random(1), 0
    for _ in range(150):
        me.bench.table["wall_count"] = 0
        for x, y in ((chance.uniform(80, 110), chance.uniform(105, 135)) for _ in range(3)):
            me.bench.wall(x, x + chance.uniform(3, 15), y, y + 3)
        for other in others:
            other.at(chance.uniform(70, 130), chance.uniform(106, 134))
        route = me.route_to(chance.uniform(80, 120), 142, budget=90)
        legs = legs_of(route, me.spot)
        assert sum(math.dist(*leg) for leg in legs) == approx(route["length"])
        for leg in legs:
            assert all(leg_to_box(*leg, wall) > 1.249 for wall in me.bench.boxes("wall"))
            assert all(leg_to_point(*leg, o.spot) > 1.249 + o.radius for o in others)
        arrivals += route["arrived"]
    assert arrivals > 0.85 * 150
