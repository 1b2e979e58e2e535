"""What each roster does in mixed armies at fair prices, beside what the usual roster does."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np
from scipy.special import stdtrit

from analyzer.analysis.advice.levers import variant_or_none
from analyzer.analysis.battles.armies import Recruiter
from analyzer.analysis.battles.fighting import fight_once, fresh_seeds
from analyzer.analysis.intervals import Z
from analyzer.analysis.pricing.comparison import PLANNED, Comparison, Series
from analyzer.analysis.pricing.one_roster import Entrant, Field
from analyzer.analysis.pricing.prices import FEWEST_BATTLES, Pricing
from analyzer.analysis.rosters import price_vector, roster_indices, rows_at_once
from analyzer.games.attacks import Attack
from analyzer.results.kinds import FACTS_IN_POINTS
from analyzer.run.seeds import generator_for
from analyzer.skirmish.ledger import POINT, Entry
from analyzer.skirmish.matchups import Numbers

_BATCHES = 20  # of battles; leaving out one at a time gives the intervals
_T = float(stdtrit(_BATCHES - 1, 0.975))
_MAIN_USES = len(Entry)  # one more column, beside the ledger's own


@dataclass(frozen=True)
class Fact:
    """One measured figure about a roster, with its interval and the usual roster's figure."""

    kind: str
    value: float
    low: float
    high: float
    usual: float = np.nan
    what: str = ""  # the ability, drawback or weapon

    @property
    def error(self) -> float:
        return max(self.high - self.value, self.value - self.low) / Z


def ledger_facts(
    pricing: Pricing, rosters: Sequence[str], main_weapons: Mapping[str, Attack]
) -> dict[str, list[Fact]]:
    """What each roster deals, takes and does in battle.

    Points are for one copy in one battle. A named army's are the sums of its parts'.
    """
    game = pricing.game
    battles = max(pricing.size // 6, FEWEST_BATTLES * len(pricing.fair))
    worth = {r: max(floor.price, 1) for r, floor in pricing.beyond.items()} | pricing.fair
    copies = _entries_per_copy(pricing, worth, list(pricing.fair), battles, main_weapons)
    if pricing.beyond:  # in battles of their own, or they would be all that the others meet
        count = 2 * FEWEST_BATTLES * len(pricing.beyond)
        copies |= _entries_per_copy(pricing, worth, list(pricing.beyond), count, main_weapons)
    printed = {roster: game.rosters[roster].points or worth[roster] for roster in worth}
    for roster, entries in copies.items():  # its own losses, as a share of what it costs
        entries[:, Entry.TAKEN] *= printed[roster] / worth[roster]
    figures = {roster: _figures(copies[roster]) for roster in pricing.fair}
    usual = {}  # the median roster's figures; those in points are for each point of its price
    for kind in next(iter(figures.values())):
        if kind in FACTS_IN_POINTS:
            usual[kind] = np.median([figures[r][kind][0] / printed[r] for r in figures])
        else:
            usual[kind] = np.median([figures[r][kind][0] for r in figures])
    uses = [_main_share(copies[roster])[0] for roster in pricing.fair if roster in main_weapons]
    usual_use = float(np.median(uses)) if len(uses) > 2 else np.nan

    facts: dict[str, list[Fact]] = {}
    for roster in rosters:
        parts = game.rosters[roster].parts or {roster: 1}
        points = sum(count * printed[part] for part, count in parts.items())
        entries = np.sum([count * copies[part] for part, count in parts.items()], axis=0)
        facts[roster] = []
        for kind, values in _figures(entries).items():
            expected = usual[kind]
            if kind in FACTS_IN_POINTS:
                expected = expected * points
            facts[roster].append(_jackknifed(kind, values, float(expected)))
        if roster in main_weapons:
            fact = _jackknifed("main_weapon", _main_share(entries), usual_use)
            facts[roster].append(replace(fact, what=main_weapons[roster].weapon))
    return facts


def _entries_per_copy(
    pricing: Pricing,
    worth: Mapping[str, float],
    rosters: Sequence[str],
    battles: int,
    main_weapons: Mapping[str, Attack],
) -> dict[str, Numbers]:
    """The ledger's entries for one copy: in all the batches, and then without each in turn."""
    game, run = pricing.game, pricing.run
    generator = generator_for(run.seed, "facts")
    prices = price_vector(game, worth)
    # Each roster is watched bare and by itself, since a joined unit has only one account.
    holders = Recruiter(game, prices, generator, {*pricing.fair, *rosters}, may_join=False)
    rivals = Recruiter(game, prices, generator, pricing.fair, may_join=False)
    wanted = roster_indices(game, rosters)
    sums = np.zeros((_BATCHES, len(prices), _MAIN_USES + 1))
    entries = {entry.key: entry for entry in Entry}
    main_keys = {n: main_weapons[r].use for n, r in enumerate(game.rosters) if r in main_weapons}
    count = min(math.ceil(battles / _BATCHES), rows_at_once(game))
    label = "Watching what each roster does"
    for batch in sums:
        armies = holders.pairings(count, generator.permutation(wanted), gap=0, rivals=rivals)
        seeds = fresh_seeds(generator, count)
        ledger = fight_once(game, armies, seeds, prices, run, label).ledger
        for (_side, roster, key), amount in ledger.items():
            if key in entries or key == main_keys.get(roster):
                batch[roster, entries.get(key, _MAIN_USES)] += amount
    totals = np.concatenate(([sums.sum(axis=0)], sums.sum(axis=0) - sums))
    return {
        roster: totals[:, n] * game.rosters[roster].models / totals[:, n, [Entry.FIELDED]].clip(1)
        for roster, n in zip(rosters, wanted, strict=True)
    }


def _figures(entries: Numbers) -> dict[str, Numbers]:
    def share(part: Entry, whole: Entry) -> Numbers:
        return np.asarray(entries[:, part] / entries[:, whole].clip(1e-9))

    return {
        "dealt": entries[:, Entry.DEALT] / POINT,
        "taken": entries[:, Entry.TAKEN] / POINT,
        "survives": share(Entry.SURVIVED, Entry.FIELDED),
        "idle": share(Entry.IDLE, Entry.ACTIVATIONS),
        "falls_idle": share(Entry.FELL_IDLE, Entry.FIELDED),
    }


def _main_share(entries: Numbers) -> Numbers:
    """The share of a roster's activations that use its main weapon, of those that are not idle."""
    active = (entries[:, Entry.ACTIVATIONS] - entries[:, Entry.IDLE]).clip(1e-9)
    return np.asarray((entries[:, _MAIN_USES] / active).clip(0, 1))


def _jackknifed(kind: str, values: Numbers, usual: float) -> Fact:
    """A fact from its value in all batches (`values[0]`) and without each batch in turn."""
    value = float(values[0])
    margin = _T * float(values[1:].std()) * (_BATCHES - 1) ** 0.5
    if kind in FACTS_IN_POINTS:
        return Fact(kind, value, max(value - margin, 0), value + margin, usual)
    if not margin > 1e-9:  # a share that never varied is still unsure by one model in a hundred
        margin = 0.01
    return Fact(kind, value, max(value - margin, 0), min(value + margin, 1), usual)


def paired_facts(pricing: Pricing, roster: str, battles: int) -> Iterator[Fact]:
    """What each ability and drawback adds to a roster's price, from the same armies and dice."""
    game = pricing.game
    field = Field(pricing, without=[roster])
    base = Series.drawn(field, Entrant(game, roster), pricing.fair[roster], battles)
    rules = {"ability": game.tuning.removals(roster), "drawback": game.tuning.drawbacks(roster)}
    for kind, removals in rules.items():
        for what, changes in removals.items():
            without = variant_or_none(game, changes)
            if without is None:
                continue
            move = Comparison(base, Entrant(without, roster)).at(PLANNED)
            if move.floor:
                continue
            worth = 0 - move.value  # a bare minus would turn 0.0 into -0.0
            margin = Z * move.error
            yield Fact(kind, worth, worth - margin, worth + margin, what=what)
