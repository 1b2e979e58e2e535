"""Copying a table into a sandbox. Only the used part of each array is copied."""

from analyzer.compiled import routine
from analyzer.table.geometry import Table


@routine
def copy_terrain(table: Table, copy: Table) -> None:
    """Give `copy` the size, walls and barricades of `table`."""
    copy.width, copy.depth = table.width, table.depth
    copy.wall_count, copy.barricade_count = table.wall_count, table.barricade_count
    for k in range(table.wall_count):
        copy.walls[k] = table.walls[k]
    for k in range(table.barricade_count):
        copy.barricades[k] = table.barricades[k]


@routine
def copy_bases(table: Table, copy: Table) -> None:
    """Give `copy` the bases of `table`, in the same places."""
    copy.base_count = table.base_count
    for i in range(table.base_count):
        copy.x[i], copy.y[i] = table.x[i], table.y[i]
        copy.radius[i] = table.radius[i]
        copy.solid[i] = table.solid[i]
