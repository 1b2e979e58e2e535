"""What rolled damage says of a roster's weapons."""

from collections.abc import Sequence

from analyzer.analysis.explaining.facts import Fact
from analyzer.analysis.odds.damage import DamageTables
from analyzer.analysis.rosters import field_of
from analyzer.analysis.settings import Run, trials_for
from analyzer.games.attacks import Attack
from analyzer.games.game import Game

_TRIALS_SHARE = 5  # of a damage table's trials, a fifth is plenty for a ratio
_CLEARLY_HARDER = 1.5


class Weapons:
    def __init__(self, game: Game, rosters: Sequence[str], run: Run) -> None:
        """The field is rolled too, for what is usual."""
        self._game, self._field = game, field_of(game)
        attacks = game.damage.attacks(None, dict.fromkeys([*rosters, *self._field]))
        self._attacks = [a for a in attacks if a.mode == "stand" and a.sustained]
        trials = trials_for(game, None, in_table=True) // _TRIALS_SHARE
        self._on_dummies = DamageTables(game, game.damage.dummies(), trials, run)
        self._on_field = DamageTables(game, game.damage.targets(self._field), trials, run)

    def passing(self) -> dict[str, Fact]:
        """Of a roster's damage on the softest target, the share that the field takes."""
        soft, real = (
            tables.table("roster", self._attacks, kills=False)
            for tables in (self._on_dummies, self._on_field)
        )
        if real.empty or soft.empty:
            return {}
        ends = ["mean", "low", "high"]
        most = soft.loc[soft.groupby("attacker")["mean"].idxmax()].set_index("attacker")[ends]
        kept = real.groupby(["attacker", "target"])[ends].mean().groupby("attacker").mean()
        shares = (kept / most[["mean", "high", "low"]].set_axis(ends, axis=1))[most.low > 0]
        usual = float(shares["mean"][shares.index.isin(self._field)].median())
        rows = shares.dropna().itertuples()
        return {roster: Fact("passes", mean, low, high, usual) for roster, mean, low, high in rows}

    def main_ones(self) -> dict[str, Attack]:
        """Of each lone model that has a choice, the weapon that hits much the hardest."""
        rosters = self._game.rosters
        attacks = [a for a in self._attacks if a.use and rosters[a.roster].models == 1]
        means = (
            self._on_field.table("weapon", attacks).groupby(["attacker", "weapon"])["mean"].mean()
        )
        named, found = {(a.roster, a.weapon): a for a in attacks}, {}
        for roster, own in means.groupby("attacker"):
            top = own.nlargest(2)
            if len(top) == 2 and top.iloc[0] > _CLEARLY_HARDER * top.iloc[1]:
                found[roster] = named[top.index[0]]
        return found
