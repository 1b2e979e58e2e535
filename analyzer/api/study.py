"""A `Study`, and the part of it that gives advice."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pandas as pd

from analyzer import saving
from analyzer.analysis.rosters import called, drawn_rosters, known_roster
from analyzer.analysis.settings import description, effort_named
from analyzer.analysis.unplayed import unplayed_words
from analyzer.api import arguments
from analyzer.api.prices import Prices, check_choice
from analyzer.api.questions import in_its_language
from analyzer.errors import InputError
from analyzer.games.registry import load_game
from analyzer.language import _, speaking
from analyzer.report import checksums
from analyzer.ruleset.files import user_path
from analyzer.ruleset.model.editor.edits import Edit


@in_its_language
class Study(Prices):
    """One ruleset, on one scenario, with one way to play. `load` makes it.

    In the questions about prices, `effort` is quick, normal or thorough, and `battles` takes its
    place: a pricing then gets as many as that for each pair of rosters. A price list, `prices`, is
    "printed", "fair", "suggested", a CSV file with `roster` and `points`, or a dict.
    """

    def explain(
        self, roster: str, *, effort: str = "normal", battles: int | None = None
    ) -> pd.DataFrame:
        """Facts on why a roster is worth what it is. `attrs["run"]["notes"]` says it in words."""
        from analyzer.analysis.explaining.reasons import explanations

        roster = known_roster(self._game, str(roster))
        if not self._game.rosters[roster].rated:
            raise InputError(f"{roster} is not rated, so it has no price to explain")
        pricing = self._known(effort, battles)
        found = explanations(pricing, [roster])[roster]
        price = pricing.table.set_index("roster").loc[roster, ["points", "fair", "low", "high"]]
        settings: dict[str, Any] = {
            "roster": roster,
            "price": {k: None if pd.isna(v) else v for k, v in price.items()},
        }
        settings |= {"effort": effort, **pricing.summary(), "notes": found.sentences}
        return self._labelled(found.table, **settings)

    def worth(
        self, rosters: arguments.Words = (), *, effort: str = "normal", battles: int | None = None
    ) -> pd.DataFrame:
        """The points that a step of each stat, and each ability, is worth to these rosters."""
        from analyzer.analysis.advice.worth import worth_table

        named, drawn = self._named(rosters), drawn_rosters(self._game)
        parts = [part for r in named for part in self._game.rosters[r].parts or [r]]
        if unrated := [roster for roster in parts if roster not in drawn]:
            raise InputError(f"{unrated[0]} is not rated, so nothing of it has a worth")
        pricing = self._known(effort, battles)
        table = worth_table(pricing, list(dict.fromkeys(parts)) or drawn)
        step = _(
            "A stat's worth is for one step: 1 more, and 1 more of its length unit ({unit}) for a "
            "range or a move. `change` shows how far it was turned to measure that.",
            unit=_(self._game.length_unit),
        )
        return self._priced(table, pricing, effort, notes=[step])

    def usage(
        self, only: arguments.Words = (), *, effort: str = "normal", battles: int | None = None
    ) -> pd.DataFrame:
        """How often one copy of a roster uses each action, weapon and ability in a battle.

        The battles are the pricing's. `attrs["run"]["stalemates"]` is the share of them in which
        nobody lost anything.
        """
        game, named = self._game, self._named(only)
        parts = (part for r in named or game.rosters for part in game.rosters[r].parts or [r])
        rosters, pricing = list(dict.fromkeys(parts)), self._known(effort, battles)
        usage = pricing.usage
        if not pricing.battles:
            pricing.needed()
        notes = [_("Uses are the mean for one copy of the roster in one battle."), *usage.notes()]
        notes += usage.uncounted(rosters)
        notes += [f"{words}." for words in unplayed_words(game, rosters)]
        if absent := [called(game, roster) for roster in rosters if not usage.has_seen(roster)]:
            notes.append(
                _("In none of the pricing's battles: {rosters}.", rosters=", ".join(absent))
            )
        table = self._labelled(
            usage.table(rosters), effort=effort, **pricing.summary(), notes=notes
        )
        return table.drop(columns="note", errors="ignore")  # said once above, and not in each row

    def extras(
        self, only: arguments.Words = (), *, effort: str = "normal", battles: int | None = None
    ) -> pd.DataFrame:
        """The worth of the game's own weapons, rules and stats, put on a plain profile.

        With `only`, the battles go to the things that are named.
        """
        from analyzer.analysis.advice.probes import chosen, probe_worth

        probes = self._probes()
        wanted, pricing = chosen(probes, arguments.listed(only)), self._known(effort, battles)
        table = probe_worth(pricing, probes, wanted, effort_named(effort).depth > 0)
        return self._priced(table, pricing, effort, notes=[probes.caption])

    def formula(self, *, effort: str = "normal", battles: int | None = None) -> pd.DataFrame:
        """A price formula to work by hand, in `attrs["run"]["formula"]`, and what it gives."""
        from analyzer.analysis.advice.formula import FEWEST_ROSTERS, fit_formula
        from analyzer.report.text.advice import formula_words

        if len(drawn_rosters(self._game)) < FEWEST_ROSTERS:
            raise InputError(f"a formula needs at least {FEWEST_ROSTERS} rated rosters to fit")
        pricing = self._known(effort, battles)
        found = fit_formula(pricing.needed())
        errors = {"error": vars(found.miss), "own_error": found.own_miss and vars(found.own_miss)}
        notes = formula_words(self._game, found)
        return self._priced(
            found.table, pricing, effort, formula=found.weights, **errors, notes=notes
        )

    def whatif(
        self, changes: arguments.Changes, *, effort: str = "normal", battles: int | None = None
    ) -> pd.DataFrame:
        """Fair prices before and after `PATH=VALUE` changes. `low` and `high` bound `delta`."""
        *_rough, table = self.whatif_estimates(changes, effort=effort, battles=battles)
        return table

    def whatif_estimates(
        self,
        changes: "arguments.Changes | Study",
        *,
        effort: str = "normal",
        battles: int | None = None,
    ) -> Iterator[pd.DataFrame]:
        """Tighter and tighter tables as the battles come in. The last is that of `whatif`.

        In place of changes it takes a study of the changed ruleset.
        """
        from analyzer.analysis.advice.whatif import scale_words, what_if

        if isinstance(changes, Study):
            after, changes = changes._game, []
        else:
            after = self._game.variant(self._game.edits(changes := arguments.changes(changes)))
        pricing = self._known(effort, battles)
        tables = (
            self._priced(table, pricing, effort, change=changes, notes=scale_words(table))
            for table in what_if(pricing, after)
        )

        def spoken() -> Iterator[pd.DataFrame]:
            while True:
                with speaking(self._lang):  # but not while the caller has the table
                    table = next(tables, None)
                if table is None:
                    return
                yield table

        return spoken()

    def tune(
        self, roster: str, *, effort: str = "normal", battles: int | None = None
    ) -> pd.DataFrame:
        """Up to three ways to make a roster worth its printed price, or else the nearest."""
        from analyzer.analysis.advice.tune import check_tunable, tune

        roster = known_roster(self._game, str(roster))
        check_tunable(self._game.rosters[roster])
        pricing = self._known(effort, battles)
        return self._priced(tune(pricing, roster, pricing.size // 20), pricing, effort)

    def rebalance(
        self,
        out: str | Path | None = None,
        *,
        keep_price: arguments.Words = (),
        lock: arguments.Words = (),
        notes: str | Path | None = None,
        force: bool = False,
        effort: str = "normal",
        battles: int | None = None,
    ) -> pd.DataFrame:
        """Write a fair copy of the ruleset to `out`, and return its check on fresh seeds.

        Rosters in `keep_price` get other stats instead of another price. `lock` protects paths
        such as "knights.hp". `attrs["run"]` has the `patch_notes`, which `notes` also writes to a
        file, lists what is `not_mended`, and gives each `change` as for `load`.
        """
        files = [user_path(notes)] if notes else []
        self._check_outputs(files)
        if out:
            self._check_writing(out, force, beside=files)
        saving.check(files, force)
        table, changes = self._rebalanced(keep_price, lock, effort, battles)
        text = dict.fromkeys(files, table.attrs["run"]["patch_notes"].encode())
        if out:
            self._save(self._copy(changes, out), force, text)
        else:
            saving.save(text, force)
        return table

    def _rebalanced(
        self, keep_price: arguments.Words, lock: arguments.Words, effort: str, battles: int | None
    ) -> tuple[pd.DataFrame, list[Edit]]:
        from analyzer.analysis.advice.tune import check_tunable
        from analyzer.analysis.rebalancing import patch_notes as words
        from analyzer.analysis.rebalancing.locks import Locks
        from analyzer.analysis.rebalancing.rebalance import rebalance

        game, kept = self._game, self._named(keep_price)
        locks = Locks(game, arguments.words(lock))
        for roster in (game.rosters[id] for id in kept):
            if not roster.unplayed:  # that one's price is kept in any case
                check_tunable(roster)
        done = rebalance(self._known(effort, battles), kept, locks)
        faults, notes = list(words.not_mended(done)), words.patch_notes(game, done.game)
        table = self._labelled(
            words.rebalance_table(game, done),
            **{"effort": effort, **done.check.pricing.summary(), "all_battles": done.battles},
            **{"check_seed": done.check.pricing.run.seed, "change": list(map(str, done.changes))},
            **{"strongest": done.check.strongest.to_dict("records"), "patch_notes": notes},
            **{"not_mended": faults, "passed": not faults},
            check=(check := words.check_words(done, faults)),
            notes=[*check, "", *notes.splitlines()],
        )
        return table, done.changes

    def army_list(
        self,
        path: str | Path,
        *,
        prices: str = "suggested",
        force: bool = False,
        effort: str = "normal",
        battles: int | None = None,
    ) -> None:
        """Write the page for playtesters, with "suggested" or "printed" prices."""
        from analyzer.report.site.army_list import army_list

        check_choice(prices, "suggested", "printed")
        checksums.check_output(out := user_path(path), checksums.PAGES, force)
        table = self._known(effort, battles).table if prices == "suggested" else None
        run = description(self._game, self._run) | {"effort": effort}
        checksums.save_output(out, army_list(self._game, self._game.rosters, table, run), force)

    def diff(
        self,
        new: "Study | str | Path",
        *,
        by: str = "roster",
        effort: str = "normal",
        battles: int | None = None,
    ) -> pd.DataFrame:
        """What changed in a newer version, and what that did to each "roster"'s fair price.

        By "matchup", it is what that did to the changed rosters' scores at equal points.
        """
        from analyzer.analysis.advice.whatif import scale_words
        from analyzer.analysis.rebalancing import diff

        check_choice(by, "roster", "matchup")
        old = self._game
        if isinstance(new, Study):
            newer = new._game
        else:
            changes = [edit.text for edit in old.changes if edit.text]
            newer = load_game(new, old.scenario, changes, old.source.files.encoding)
        if type(newer.loader) is not type(old.loader):
            raise InputError(f"{old.name} and {newer.name} are of different games")
        pricing = self._known(effort, battles).needed()
        matchups, rules = diff.matchup_changes(pricing, newer), diff.rule_changes(old, newer)
        table = matchups if by == "matchup" else diff.price_changes(pricing, newer)
        notes = [*diff.budget_changes(old, newer)]
        notes += [_("In the rules: {change}.", change=change) for change in rules]
        if not rules and not any(diff.roster_changes(old, newer).values()):
            notes.append(_("Nothing changes."))
        settings = {"effort": effort, **pricing.summary(), "new": newer.name, "by": by}
        settings |= {"notes": [*scale_words(table), *notes, *diff.matchup_words(newer, matchups)]}
        return self._labelled(table, newer, **settings)
