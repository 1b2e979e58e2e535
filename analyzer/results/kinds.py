"""Every kind of result, with its columns. Output is chosen by kind, never by a table's columns."""

from typing import Any

import pandas as pd

from analyzer.results import formats as f
from analyzer.results.formats import Format
from analyzer.results.result import Column, Evidence, Kind, Result

_BY_NAME: dict[str, Kind] = {}


def result_of(frame: pd.DataFrame) -> Result | None:
    """The result behind a table that the public API gave, or None for any other table."""
    attrs = dict(getattr(frame, "attrs", {}))
    kind = _BY_NAME.get(attrs.pop("kind", ""))
    run = attrs.pop("run", None)
    if kind is None or run is None:
        return None
    return Result(kind, frame, run, attrs)


def _kind(name: str, evidence: Evidence, *columns: Column) -> Kind:
    _BY_NAME[name] = Kind(name, evidence, columns)
    return _BY_NAME[name]


def _all(format: Format, *names: str) -> list[Column]:
    return [Column(name, format) for name in names]


def _subjects(format: Format, *names: str) -> list[Column]:
    return [Column(name, format, is_subject=True) for name in names]


_ROSTER = Column("roster", f.ROSTER, is_subject=True)
_ID = Column("roster", is_subject=True)  # beside a column of names, it stays an id
_ARMY = Column("army", f.ARMY, is_subject=True)
_PRINTED = Column("points", is_price=True, even_if_empty=True)
_COST = Column("points", f.COST, is_price=True, even_if_empty=True)
_EXACT_CHANCE = Column("exact", f.ODDS, even_if_empty=True)
_VERDICT = Column("verdict", f.CODE)
_PRICE_LIST = Column("prices", f.CODE)  # in a report, which tries the printed and the fair list
_CHANGE = Column("change", is_long=True)
_NOTE = Column("note")

_FAIR = _all(f.POINTS, "fair", "low", "high")
_WORTH = _all(f.POINTS, "worth", "low", "high")
_SCORE = [Column("score", f.SHARE), *_all(f.BOUND, "low", "high"), Column("battles")]
_CHANCE = [Column("probability", f.ROLLED_ODDS), *_all(f.ODDS, "low", "high"), _EXACT_CHANCE]

# What is loaded.

ROSTERS = _kind(
    "rosters",
    Evidence.NONE,
    _ID,
    Column("name"),
    Column("name_ru", on_screen=False),
    _PRINTED,
    *_all(f.PLAIN, "faction", "models", "rated"),
    _NOTE,
)
IMPORT = _kind(
    "import",
    Evidence.NONE,
    _ID,
    Column("name"),
    Column("faction", on_screen=False),
    _COST,
    *_all(f.PLAIN, "models", "upgrades"),
    Column("unplayed", f.LIST),
    Column("unplayed_options", f.LIST, on_screen=False),
)
RULES = _kind("rules", Evidence.NONE, *_all(f.PLAIN, "rule", "summary", "parameters"))
SETTINGS = _kind("settings", Evidence.NONE, *_all(f.PLAIN, "setting", "value"))

# Dice.

_OUTCOMES = [Column("outcome", f.OUTCOME), *_CHANCE]
_AT_LEAST = Column("at_least", f.ODDS)

RULE = _kind("rule", Evidence.ROLLS, *_OUTCOMES)
EXHIBIT = _kind("exhibit", Evidence.ROLLS, Column("case"), *_OUTCOMES, Column("trials"))
HEAT_MAP = _kind(
    "heat-map", Evidence.ROLLS, *_all(f.PLAIN, "row", "column", "mark"), *_CHANCE, Column("trials")
)
DICE = _kind("dice", Evidence.ROLLS, *_OUTCOMES, _AT_LEAST)
DICE_COMPARED = _kind("dice-compared", Evidence.ROLLS, Column("expression"), *_OUTCOMES, _AT_LEAST)
ATTACK = _kind("attack", Evidence.ROLLS, Column("measure", f.CODE), *_OUTCOMES, _AT_LEAST)
UNIT_BY_UNIT = _kind(
    "unit-by-unit",
    Evidence.ROLLS,
    Column("attacker", f.ARMY),
    Column("distance"),
    Column("target", f.ARMY),
    *_all(f.MEAN, "mean", "low", "high", "exact"),
    Column("kills", f.MEAN, has_interval=True),
    Column("points_destroyed", f.POINTS, has_interval=True),
)

# Damage.

_DAMAGE = [
    *_all(f.MEAN, "mean", "low", "high"),
    Column("effective", f.MEAN, has_interval=True),
    *_all(f.MEAN, "per_100_points", "effective_per_100_points"),
]
_ATTACKS = [
    Column("attacker", f.ROSTER, is_subject=True),
    *_all(f.PLAIN, "model", "weapon"),
    Column("mode", f.CODE),
    *_DAMAGE,
    Column("exact", f.MEAN, even_if_empty=True),
    Column("kill", f.ROLLED_SHARE, has_interval=True),  # the chance that one blow kills
    Column("kills", f.MEAN, has_interval=True),  # the models that a turn kills
    _NOTE,
]
_TARGET = [Column("target", f.ROSTER, is_subject=True), Column("target_model")]

DAMAGE = _kind("damage", Evidence.ROLLS, *_ATTACKS, *_TARGET)
DAMAGE_BY_RANGE = _kind("damage-by-range", Evidence.ROLLS, Column("distance"), *_ATTACKS, *_TARGET)
DAMAGE_BY_DEFENCE = _kind("damage-by-defence", Evidence.ROLLS, *_ATTACKS, Column("defence"))
DAMAGE_SUMMARY = _kind(
    "damage-summary",
    Evidence.ROLLS,
    _ROSTER,
    _PRINTED,
    *_DAMAGE,
    *_all(f.ROSTER, "best_target", "worst_target"),
)

# Battles.

_OUTCOME_OF_BATTLES = [
    *_all(f.PLAIN, "wins", "draws", "losses"),
    *_SCORE,
    Column("first_turn_edge", f.EDGE, has_interval=True),
    Column("at_limit", f.SHARE, has_interval=True),
]
_ARMY_COSTS = [Column(name, is_price=True, on_screen=False) for name in ("a_points", "b_points")]

COST_OF_FIGHTING = (
    *(Column(name, is_price=True) for name in ("points_a", "points_b")),
    *(
        Column(name, f.POINTS, has_interval=True)
        for name in ("survivors_a", "survivors_b", "lost_a", "lost_b", "turns")
    ),
)
BATTLE = _kind(
    "battle",
    Evidence.BATTLES,
    *_subjects(f.ARMY, "a", "b"),
    *_OUTCOME_OF_BATTLES,
    *COST_OF_FIGHTING,
)
BATTLE_LOG = _kind("battle-log", Evidence.NONE, *_all(f.PLAIN, "turn", "line"))
WINRATES = _kind(
    "winrates",
    Evidence.BATTLES,
    *_subjects(f.ROSTER, "a", "b"),
    *_OUTCOME_OF_BATTLES,
    *_all(f.PLAIN, "a_copies", "b_copies"),
    *_ARMY_COSTS,
    _NOTE,
    Column("basis", f.CODE),
)
FACTIONS = _kind(
    "factions",
    Evidence.BATTLES,
    *_all(f.PLAIN, "a", "b"),
    *_OUTCOME_OF_BATTLES,
    *_ARMY_COSTS,
    _NOTE,
)
USAGE = _kind(
    "usage",
    Evidence.BATTLES,
    Column("roster", f.ROSTER),  # its unplayed rules are told once, and not in each of its rows
    Column("kind", f.CODE),
    Column("what"),
    *_all(f.USES, "uses", "low", "high"),
)
ABILITIES = _kind("abilities", Evidence.BATTLES, *_all(f.PLAIN, "ability", "name", "uses"))

# Prices.

_PRICES = [
    _ID,
    _PRINTED,
    *_FAIR,
    _VERDICT,
    Column("suggested", is_price=True),
    Column("name"),
    Column("scenario", f.CODE, on_screen=False),
    Column("tactics", f.CODE, on_screen=False),
    _NOTE,
]
_RANGE = [Column(name, f.POINTS, on_screen=False) for name in ("range_low", "range_high")]

PRICES = _kind("prices", Evidence.PRICING, *_PRICES, *_RANGE)
CHECK = _kind("check", Evidence.PRICING, *_PRICES)
PRICE_ESTIMATE = _kind("price-estimate", Evidence.PRICING, _ID, _PRINTED, *_FAIR, _VERDICT, _NOTE)

# How far the prices hold.

AUDIT = _kind(
    "audit",
    Evidence.BATTLES,
    _ROSTER,
    *_SCORE,
    _COST,
    Column("half", f.SHARE, has_interval=True),
    Column("half_share", f.WHOLE_PERCENT),
    _VERDICT,
    _PRICE_LIST,
)
STRONGEST = _kind("strongest", Evidence.BATTLES, _ARMY, _COST, *_SCORE, _PRICE_LIST)
EQUILIBRIUM = _kind("equilibrium", Evidence.BATTLES, _ROSTER, *_SCORE, _VERDICT, _ARMY, _PRICE_LIST)
EQUILIBRIUM_ARMIES = _kind(
    "equilibrium-armies",
    Evidence.BATTLES,
    _ARMY,
    *_all(f.BOUND, "weight", "low", "high"),
    _PRICE_LIST,
)
COUNTERS = _kind(
    "counters",
    Evidence.PRICING,
    Column("kind", f.CODE),
    *_subjects(f.ROSTER, "a", "b", "c"),
    *_SCORE,
    Column("cause"),
)
SYNERGIES = _kind(
    "synergies",
    Evidence.PRICING,
    Column("kind", f.CODE),
    *_subjects(f.ROSTER, "roster", "other"),
    Column("copies"),
    *_WORTH,
    Column("usual", f.POINTS),
)
ROBUSTNESS = _kind(
    "robustness", Evidence.PRICING, _ROSTER, _PRINTED, *_FAIR, _VERDICT, Column("label")
)
CONDITIONS = _kind(
    "conditions",
    Evidence.PRICING,
    _ROSTER,
    Column("factor", f.FACTOR),
    Column("condition", f.CONDITION),
    *_FAIR,
    _VERDICT,
    Column("flips"),
)
READINGS = _kind(
    "readings",
    Evidence.PRICING,
    *_all(f.PLAIN, "reading", "answer"),
    Column("points", f.POINTS, is_price=True, even_if_empty=True),
    *_all(f.POINTS, "low", "high"),
    Column("rosters"),
    Column("question", on_screen=False),
)

# Why, and what to change.

FACTS_IN_POINTS = ("dealt", "taken", "ability", "drawback")  # the other facts are shares


def _format_of_fact(row: Any) -> Format:
    return f.POINTS if row.fact.startswith(FACTS_IN_POINTS) else f.PERCENT


_FACTS = [
    Column("fact", f.FACT),
    *(
        Column(name, _format_of_fact, even_if_empty=True)
        for name in ("value", "low", "high", "usual")
    ),
]
_PRICE_MOVE = [
    *_all(f.POINTS, "before", "after"),
    *_all(f.SIGNED_POINTS, "delta", "low", "high"),
    _PRINTED,
    _VERDICT,
]

EXPLANATION = _kind("explanation", Evidence.PRICING, *_FACTS)
EXPLANATIONS = _kind("explanations", Evidence.PRICING, _ROSTER, *_FACTS)
WORTH = _kind(
    "worth",
    Evidence.PRICING,
    _ROSTER,
    Column("kind", f.CODE),
    Column("what"),
    *_WORTH,
    Column("saving", f.TIMES),
    _CHANGE,
    _NOTE,
)
EXTRAS = _kind(
    "extras",
    Evidence.PRICING,
    *_all(f.PLAIN, "id", "what"),
    _PRINTED,
    *_WORTH,
    _VERDICT,  # only of upgrades
    Column("suggested", is_price=True),
    _NOTE,
)
FORMULA = _kind(
    "formula",
    Evidence.PRICING,
    _ROSTER,
    *_FAIR,
    *_all(f.POINTS, "formula", "left_out", "own_formula"),
    _NOTE,
)
WHAT_IF = _kind(
    "what-if", Evidence.PRICING, _ROSTER, *_PRICE_MOVE, Column("saving", f.TIMES), _NOTE
)
TUNE = _kind(
    "tune",
    Evidence.PRICING,
    _CHANGE,
    *_FAIR,
    _ROSTER,
    _PRINTED,
    Column("steps", is_long=True),
    _VERDICT,
    _NOTE,
)
REBALANCE = _kind(
    "rebalance",
    Evidence.PRICING,
    _ROSTER,
    _CHANGE,
    Column("points_before", is_price=True),
    _PRINTED,
    *_FAIR,
    _VERDICT,
)
PRICE_CHANGES = _kind("price-changes", Evidence.PRICING, _ROSTER, _CHANGE, *_PRICE_MOVE, _NOTE)
MATCHUP_CHANGES = _kind(
    "matchup-changes",
    Evidence.PRICING,
    *_subjects(f.ROSTER, "a", "b"),
    *_all(f.WHOLE_PERCENT, "before", "after"),
    *_all(f.SHIFT, "delta", "low", "high"),
    Column("battles"),
)
