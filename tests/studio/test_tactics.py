"""The studio plays `skilled` unless learned play is chosen."""

import pytest

from analyzer.api.study import context_of
from analyzer.studio import views


def tactics(bench):
    return context_of(bench.study).asked_run("normal").tactics[0]


@pytest.mark.usefixtures("learned_by_default")
def test_learned_play_is_a_choice_where_the_game_has_it(open_bench):
    bench = open_bench("two-actions", "start")
    assert tactics(bench) == "skilled"
    bench.act("tactics", value="learned")
    bench.act("set", "rosters.levy.points", "99")
    assert tactics(bench) == "learned"
    assert '<option value="learned" selected>' in views.part(bench, "header", {})

    bench.act("start", value="5150")
    assert tactics(bench) == "skilled"
    assert 'id="tactics"' not in views.part(bench, "header", {})
