"""Which models touch or are near each other. Lengths are in cm, from the edge of a base."""

from analyzer.compiled import inlined, routine
from analyzer.games.blades.battle.state import Battle
from analyzer.table.geometry import Table, within


@inlined
def is_near(table: Table, i: int, j: int, reach: float) -> bool:
    """Whether base j is on the table, and within reach of base i."""
    return table.solid[j] != 0 and within(table, j, table.x[i], table.y[i], reach + table.radius[i])


@inlined
def touching(table: Table, i: int, j: int) -> bool:
    return is_near(table, i, j, 0.0)


@routine
def count_contacts(battle: Battle, i: int, change: int) -> None:
    """Add `change`, 1 or -1, to the contacts of model i and of each enemy that it touches."""
    me = battle.models[i]
    if change < 0 and me.contacts <= 0:
        return
    enemy = battle.sides[1 - me.side]
    for j in range(enemy.first, enemy.last):
        if touching(battle.table, i, j):
            battle.models[j].contacts += change
            me.contacts += change
            if change > 0:
                battle.must_replan = True


@routine
def place(battle: Battle, i: int, x: float, y: float) -> None:
    """Move model i to (x, y), and update the counts of contacts."""
    count_contacts(battle, i, -1)
    battle.table.x[i], battle.table.y[i] = x, y
    count_contacts(battle, i, 1)
