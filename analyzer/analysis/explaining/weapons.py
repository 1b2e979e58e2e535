"""What rolled damage says of a roster's weapons."""

from collections.abc import Sequence

from analyzer.analysis.explaining.facts import Fact
from analyzer.analysis.odds.damage import DamageTables
from analyzer.analysis.rosters import representative_rosters
from analyzer.analysis.settings import Run, trials_for
from analyzer.games.attacks import Attack
from analyzer.games.game import Game

_TRIALS_SHARE = 5  # of a damage table's trials, a fifth is plenty for a ratio
_CLEARLY_HARDER = 1.5


class Weapons:
    """The damage of some rosters' standing attacks, on dummies and on the game's rosters."""

    def __init__(self, game: Game, rosters: Sequence[str], run: Run) -> None:
        """The representative rosters' attacks are rolled too, to show what is usual."""
        self._game = game
        self._field = representative_rosters(game)
        attacks = game.damage.attacks(None, dict.fromkeys([*rosters, *self._field]))
        self._attacks = [a for a in attacks if a.mode == "stand" and a.sustained]
        trials = trials_for(game, None, in_table=True) // _TRIALS_SHARE
        self._on_dummies = DamageTables(game, game.damage.dummies(), trials, run)
        self._on_field = DamageTables(game, game.damage.targets(self._field), trials, run)

    def damage_kept(self) -> dict[str, Fact]:
        """The share of each roster's damage on the softest dummy that it does to real rosters."""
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

    def main_weapons(self) -> dict[str, Attack]:
        """For each one-model roster with several weapons, the one that hits much the hardest."""
        rosters = self._game.rosters
        attacks = [a for a in self._attacks if a.use and rosters[a.roster].models == 1]
        means = (
            self._on_field.table("weapon", attacks).groupby(["attacker", "weapon"])["mean"].mean()
        )
        named = {(attack.roster, attack.weapon): attack for attack in attacks}
        hardest = {}
        for roster, by_weapon in means.groupby("attacker"):
            top = by_weapon.nlargest(2)
            if len(top) == 2 and top.iloc[0] > _CLEARLY_HARDER * top.iloc[1]:
                hardest[roster] = named[top.index[0]]
        return hardest
