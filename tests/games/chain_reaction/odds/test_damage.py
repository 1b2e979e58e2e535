"""The damage tables."""

import pytest

import analyzer


def test_damage_counts_casualties():
    table = analyzer.load("5150").damage("troopers", "troopers", trials=200_000)
    rows = table.drop_duplicates("weapon").set_index("weapon")
    assert rows.exact["Assault rifle"] == pytest.approx(3 * 1 / 2 * 7 / 9)
    assert rows.kill["Assault rifle"] == pytest.approx(1 - (11 / 18) ** 3, abs=0.005)
    assert rows.exact["Grenade"] == pytest.approx((4 / 9 + 4 / 9 * 2 / 3) * 19 / 27)
    assert list(table["mean"]) == pytest.approx(list(table.exact), abs=0.01)
