"""Deployment and terrain."""

import itertools

import pytest

from tests.games.urban.bench import Bench, unit, urban

approx = pytest.approx


def crowd(count, *abilities):
    return [unit(*abilities, models=[{"count": count}])]


def depth_of(model):
    """From its own edge to the far side of its base."""
    return (90 - model.y if model["side"] else model.y) + model.radius


def assert_room_for_all(models):
    assert all(m.radius - 1e-5 <= at <= 90 - m.radius + 1e-5 for m in models for at in m.spot)
    assert min(a.gap(b) for a, b in itertools.combinations(models, 2)) > -1e-5


def test_each_side_deploys_within_15_cm_of_its_own_edge():
    army = ["elves", "t-34", "rat", "french-infantry", "small-trebuchet", "desert-storm"]
    bench = Bench(army, army, urban())
    for seed in range(5):
        assert bench.set_up(seed)
        assert max(map(depth_of, bench.models)) == approx(15)
        assert_room_for_all(bench.models)


def test_like_armies_stand_alike_turned_half_round():
    bench = Bench(["knights"], ["knights"], urban())
    for mine, theirs in zip(bench.models[:4], bench.models[4:], strict=True):
        assert theirs.spot == approx((90 - mine.x, 90 - mine.y))


def test_a_line_starts_shoulder_to_shoulder_and_a_machine_beside_its_crew():
    bench = Bench(["french-infantry", "small-trebuchet", "blood-golem"], ["rat"], urban())
    *french, machine, golem, _ = bench.models
    for seed in range(5):
        bench.set_up(seed)
        assert all(a.touches(b) for a, b in itertools.pairwise(french))
        assert machine.touches(golem)


def test_an_army_that_does_not_fit_its_zone_deploys_deeper():
    bench = Bench(crowd(60, "large"), ["rat"], urban("ruins"))
    assert bench.fits
    front = max(map(depth_of, bench.models))
    assert 24 <= front < 45
    assert depth_of(bench.models[-1]) == approx(15)
    assert_room_for_all(bench.models)
    assert all(bottom >= front - 1e-6 for _, _, bottom, _ in bench.boxes("wall"))


def test_an_army_that_does_not_fit_its_half_cannot_deploy():
    assert not Bench(crowd(120, "large"), ["rat"], urban()).fits
    assert not Bench(["rat"], ["t-34"], urban("open", "scenario.width=5")).fits


@pytest.mark.parametrize("distance", [0, 20, 100])
@pytest.mark.parametrize("rival", ["rat", "kobold", "t-34"])
def test_a_duel_starts_at_its_distance(distance, rival):
    game = urban("duel", f"scenario.distance={distance}")
    me, foe = Bench(["kobold"], [rival], game).models
    assert me.gap(foe) == approx(distance, abs=1e-6)
    assert me.touches(foe) == (distance == 0)


def test_the_open_table_is_empty():
    bench = Bench(["rat"], ["rat"], urban("open"))
    assert bench.boxes("wall") == bench.boxes("barricade") == []


@pytest.mark.parametrize(
    ("scenario", "changes", "counts"),
    [
        ("ruins", (), {"wall": 6, "barricade": 6}),
        ("dense", (), {"wall": 12, "barricade": 12}),
        ("ruins", ("scenario.walls=5",), {"wall": 5, "barricade": 6}),
        # Only the centre is its own mirror image, and the odd wall has taken it.
        ("ruins", ("scenario.walls=5", "scenario.barricades=5"), {"wall": 5, "barricade": 4}),
    ],
)
@pytest.mark.parametrize(("kind", "shortest", "longest"), [("wall", 10, 20), ("barricade", 8, 12)])
def test_terrain_is_symmetric_and_outside_the_zones(
    scenario, changes, counts, kind, shortest, longest
):
    bench, layouts = Bench(["rat"], ["rat"], urban(scenario, *changes)), set()
    for seed in range(40):
        bench.set_up(seed)
        boxes = bench.boxes(kind)
        assert len(boxes) == counts[kind]
        for left, right, bottom, top in boxes:
            assert approx((90 - right, 90 - left, 90 - top, 90 - bottom)) in boxes
            assert min(left, 90 - right, bottom - 15, 75 - top) >= -1e-9
            assert shortest <= max(right - left, top - bottom) <= longest
            assert kind != "wall" or min(right - left, top - bottom) == approx(3)
        for a, b in itertools.combinations(bench.boxes("wall") + bench.boxes("barricade"), 2):
            assert max(a[0] - b[1], b[0] - a[1], a[2] - b[3], b[2] - a[3]) >= 0
        layouts.add(tuple(boxes))
    assert len(layouts) == 40
