"""What each unit of one army does to each unit of another, from afar and in contact."""

import pandas as pd

from analyzer.analysis.odds.attack import attack_odds, units_of
from analyzer.analysis.settings import Run
from analyzer.analysis.unplayed import rosters_in, unplayed_words
from analyzer.games.game import Game
from analyzer.language import _
from analyzer.results import kinds
from analyzer.results.result import Result
from analyzer.run import progress

_FIGURES = {
    "mean": "damage",
    "low": "damage_low",
    "high": "damage_high",
    "exact": "damage_exact",
    **{
        f"{name}{end}": f"{name}{end}"
        for name in ("kills", "points_destroyed")
        for end in ("", "_low", "_high")
    },
}


def unit_by_unit(
    game: Game, a: str, b: str, distance: float | None, trials: int, run: Run
) -> Result:
    attackers, targets = ([unit for unit, _copies in units_of(game, army)] for army in (a, b))
    rows = []
    with progress.task("Rolling", len(attackers)) as advance:
        for attacker in attackers:
            for gap in _telling_distances(game, attacker) if distance is None else [distance]:
                charges = gap == 0 and game.damage.has_charges
                for target in targets:
                    figures = attack_odds(game, attacker, target, gap, trials, run, charges).run
                    row = {"attacker": attacker, "distance": gap, "target": target}
                    rows.append(row | {column: figures[key] for column, key in _FIGURES.items()})
            advance(1)
    notes = [
        _(
            "One unit attacks one unhurt unit in the open, once. The mean is the HP that the "
            "target loses. Spells and other actions are left out."
        ),
        *([_("In contact, it has charged.")] if game.damage.has_charges else []),
        *(f"{words}." for words in unplayed_words(game, rosters_in(game, [a, b]))),
    ]
    table = pd.DataFrame(rows, columns=["attacker", "distance", "target", *_FIGURES])
    settings = {"a": a, "b": b, "trials": trials, "distance": distance, "notes": notes}
    return Result(kinds.UNIT_BY_UNIT, table.astype(dict.fromkeys(_FIGURES, float)), settings)


def _telling_distances(game: Game, unit: str) -> list[float]:
    """The farthest at which the most of a unit's weapons reach, and contact if any reach there."""
    reaching = {
        gap: sum(attack.count for attack in game.damage.attacks(gap, [unit]) if attack.ready)
        for gap in (0, *game.damage.distances)
    }
    afar = max(reaching, key=lambda gap: (gap > 0, reaching[gap], gap))
    return [gap for gap in dict.fromkeys((afar, 0)) if reaching[gap]]
