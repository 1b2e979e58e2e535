"""The share of a base that can be seen."""

import math
import random

import pytest

from tests.games.urban.bench import field, unit
from tests.table.measures import leg_to_box, point_to_box


@pytest.mark.parametrize(
    ("walls", "share"),
    [
        ([], 1),
        ([(90, 110, 107, 110)], 0),
        ([(100, 110, 107, 110)], 0.5),
        ([(90, 100, 107, 110)], 0.5),
        ([(90, 110, 124, 127)], 1),  # behind the target
        ([(90, 110, 95, 98)], 1),  # behind the viewer
        ([(90, 99.5, 107, 110), (100.5, 110, 107, 110)], 2 / 6),  # a slit, twice as wide there
        ([(99.5, 100.5, 110, 113)], 4 / 6),  # a post
    ],
)
def test_the_visible_share_of_a_large_base(walls, share):
    me, foe = field([unit()], [unit("large")])
    for wall in walls:
        me.bench.wall(*wall)
    assert me.visible_share(foe.at(100, 120)) == pytest.approx(share)


def test_shadows_that_overlap_hide_their_stretch_once():
    me, foe = field([unit()], [unit("large")])
    me.bench.wall(99.5, 100.5, 110, 111)  # hides 1 cm to each side of the centre
    me.bench.wall(100, 110, 114, 117)  # hides the east half
    assert me.visible_share(foe.at(100, 120)) == pytest.approx(2 / 6)


def test_the_visible_share_agrees_with_casting_rays():
    me, foe = field([unit()], [unit("large")])
    chance, rays, partial = random.Random(2), 50, 0
    for _ in range(200):
        foe.near(me, chance.uniform(8, 30), chance.uniform(0, 360))
        me.bench.table["wall_count"] = 0
        for _ in range(3):
            wide, deep = chance.sample([chance.uniform(3, 15), 3], 2)
            x, y = (chance.uniform(-12, 6) + (100 + there) / 2 for there in foe.spot)
            box = (x, x + wide, y, y + deep)
            if all(point_to_box(model.spot, box) > model.radius for model in (me, foe)):
                me.bench.wall(*box)
        across, walls = math.atan2(foe.y - 100, foe.x - 100) + math.pi / 2, me.bench.boxes("wall")
        offsets = [6 * (n + 0.5) / rays - 3 for n in range(rays)]
        ends = [(foe.x + d * math.cos(across), foe.y + d * math.sin(across)) for d in offsets]
        clear = sum(all(leg_to_box((100, 100), end, box) > 0 for box in walls) for end in ends)
        assert me.visible_share(foe) == pytest.approx(clear / rays, abs=2 / rays)
        partial += 0 < clear < rays
    assert partial > 30
