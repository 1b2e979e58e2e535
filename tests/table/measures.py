"""Plain geometry, written apart from the kernel's, to check that by."""

import math


def point_to_box(point, box):
    (x, y), (left, right, bottom, top) = point, box
    return math.hypot(max(left - x, 0, x - right), max(bottom - y, 0, y - top))


def leg_to_point(start, end, point):
    dx, dy = end[0] - start[0], end[1] - start[1]
    along = ((point[0] - start[0]) * dx + (point[1] - start[1]) * dy) / (dx * dx + dy * dy or 1)
    along = min(max(along, 0), 1)
    return math.dist(point, (start[0] + along * dx, start[1] + along * dy))


def leg_to_box(start, end, box):
    left, right, bottom, top = box
    corners = [(x, y) for x in (left, right) for y in (bottom, top)]
    xs, ys = sorted((start[0], end[0])), sorted((start[1], end[1]))
    if xs[0] <= right and xs[1] >= left and ys[0] <= top and ys[1] >= bottom:
        dx, dy = end[0] - start[0], end[1] - start[1]
        sides = [(x - start[0]) * dy - (y - start[1]) * dx for x, y in corners]
        if min(sides) <= 0 <= max(sides):
            return 0.0
    ends = (point_to_box(start, box), point_to_box(end, box))
    return min(*ends, *(leg_to_point(start, end, corner) for corner in corners))
