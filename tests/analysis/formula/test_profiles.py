"""Generated profiles are legal, span the bounds, and are played as they were described."""

from dataclasses import replace

import numpy as np
import pytest

from analyzer.analysis.formula.bounds import MODEL, holder_of
from analyzer.games.space import Arm, Kind
from analyzer.ruleset.model.tree import node_of
from analyzer.ruleset.sources import shipped
from tests.analysis.formula.planted import any_price, game_of, setting


@pytest.mark.parametrize("name", shipped())
def test_a_profile_is_written_as_a_roster_that_reads_back_the_same(name):
    space, bounds, generator = setting(name)
    units = generator.units(30, any_price)
    units += generator.mutants(units, 10, any_price)
    game = game_of(name)
    tree = game.tree
    for n, unit in enumerate(units):
        tree = tree.with_node(["rosters", f"new-{n}"], node_of(space.write(unit), "here"))
    again = game.loader.build(replace(game.source, tree=tree), (), tree, None).tuning.space()

    def said(unit):
        def of(holder, values):
            return [values.get(span.stat.key, span.usual) for span in bounds.spans[holder]]

        return sorted(
            (k.count, of(MODEL, k.values), sorted(of(holder_of(a), a.values) for a in k.arms))
            for k in unit
        )

    assert [said(again.units[f"new-{n}"]) for n in range(40)] == list(map(said, units))


def test_profiles_take_every_value_within_the_bounds_and_no_other():
    _space, _bounds, generator = setting("hit-wound-save")
    kinds = [kind for unit in generator.units(300, any_price) for kind in unit]
    assert {kind.values["toughness"] for kind in kinds} == set(range(2, 12))
    assert {kind.count for kind in kinds} == {*range(1, 11), 15, 20}
    assert {kind.values.get("ward_5", 0) + kind.values.get("ward_6", 0) for kind in kinds} == {0, 1}


def test_only_profiles_that_an_army_can_field_are_kept():
    def price(units):
        return np.array([1e6 if unit[0].values["hp"] > 20 else 100 for unit in units])

    units = setting("two-actions")[2].units(100, price)
    assert (len(units), max(unit[0].values["hp"] for unit in units)) == (100, 20)


def test_urbans_profiles_leave_out_its_special_abilities_and_say_so():
    space = game_of("urban").tuning.space()
    guns = (Arm(False, {"damage": 10.5, "range": 25}), Arm(True, {"damage": 6, "range": 0}))
    stats = {"hp": 5, "defence": 5, "magic_defence": 0, "speed": 16}
    assert (space.units["kobold"], space.left_out["kobold"]) == ((Kind(1, stats, guns),), [])
    assert space.left_out["cowboy"] == list(game_of("urban").rosters["cowboy"].abilities)
