"""Two or three sentences on a roster's price. Each has its figure, and none rests on noise."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import pandas as pd

from analyzer.analysis.explaining.facts import Fact, ledger_facts, paired_facts
from analyzer.analysis.explaining.weapons import Weapons
from analyzer.analysis.pricing.prices import Pricing
from analyzer.analysis.rosters import MANY
from analyzer.language import _, figure
from analyzer.results import kinds
from analyzer.results.result import Result

_CLEAR = 3.0  # errors between a figure and the usual one, since many figures are looked at
_LEAST_SHARE_GAP, _LEAST_FACTOR, _LEAST_PART_OF_PRICE = 0.12, 1.25, 0.08
_SELDOM = 0.35  # of its attacks, for its main weapon
_FEWEST, _MOST = 2, 3


@dataclass(frozen=True)
class Explanation:
    facts: list[Fact]
    sentences: list[str]

    @property
    def result(self) -> Result:
        table = pd.DataFrame(
            {"fact": f"{fact.kind}: {fact.what}" if fact.what else fact.kind}
            | {"value": fact.value, "low": fact.low, "high": fact.high, "usual": fact.usual}
            for fact in self.facts
        )
        return Result(kinds.EXPLANATION, table, {"notes": self.sentences})


@dataclass(frozen=True)
class _Reason:
    words: str
    weight: float  # about the log of the factor on its worth; negative if it holds the roster back
    is_paired: bool = False


def explanations(pricing: Pricing, rosters: Sequence[str]) -> dict[str, Explanation]:
    """The facts and sentences on each roster. The paired runs share about one pricing's battles."""
    game = pricing.require_prices().game
    weapons = Weapons(game, rosters, pricing.run)
    facts = ledger_facts(pricing, rosters, weapons.main_weapons())
    passing = weapons.damage_kept()
    for roster in facts.keys() & passing.keys():
        facts[roster].append(passing[roster])
    # Each paired run loads the ruleset again, which is too slow for very many rosters.
    paired = []
    if len(rosters) <= MANY:
        paired = [roster for roster in rosters if roster in pricing.fair]
    runs = sum(
        1 + len(game.tuning.removals(roster)) + len(game.tuning.drawbacks(roster))
        for roster in paired
    )
    for roster in paired:
        facts[roster] += paired_facts(pricing, roster, pricing.size // max(runs, 4))
    return {r: Explanation(facts[r], _sentences(pricing, r, facts[r])) for r in rosters}


def all_facts(by_roster: Mapping[str, Explanation]) -> Result:
    """The facts of several rosters, in one table."""
    tables = {roster: explanation.result.table for roster, explanation in by_roster.items()}
    table = pd.concat(tables, names=["roster", None]).reset_index(level=0)
    return Result(kinds.EXPLANATIONS, table)


def _sentences(pricing: Pricing, roster: str, facts: Sequence[Fact]) -> list[str]:
    """The weightiest reasons for a roster's worth, and what it destroys and loses."""
    info = pricing.game.rosters[roster]
    parts = info.parts or {roster: 1}
    worth = sum(count * pricing.fair.get(part, math.inf) for part, count in parts.items())
    lean = 1.0  # the log of its worth over its price; one that is beyond measuring is a bargain
    if math.isfinite(worth):
        lean = math.log(worth / (info.points or worth))
    reasons = [reason for fact in facts for reason in _reasons(fact, worth)]
    if abs(lean) > math.log(_LEAST_FACTOR):  # then its strengths do not explain a low worth
        reasons = [reason for reason in reasons if reason.is_paired or reason.weight * lean > 0]
    reasons.sort(key=lambda reason: -abs(reason.weight))
    # A rule that was proved to matter is a cause, where the other facts may be its symptoms.
    causes = [reason for reason in reasons if reason.is_paired and reason.weight * lean > 0]
    best = list(dict.fromkeys([*causes[:1], *reasons]))[: _MOST - 1]
    by_kind = {fact.kind: fact for fact in facts}
    chosen = [reason.words for reason in reasons if reason in best]
    sentences = [*chosen, _trade_sentence(by_kind["dealt"], by_kind["taken"])]
    if len(sentences) < _FEWEST:
        sentences.append(_survival_sentence(by_kind["survives"]))
    return sentences


def _reasons(fact: Fact, worth: float) -> Iterator[_Reason]:
    """The reason that a fact gives, if it is clearly and notably different from the usual."""
    if fact.kind == "main_weapon":
        if fact.value + _CLEAR * fact.error < _SELDOM:
            words = _(
                "It seldom gets to use its best weapon, {weapon}: in {share} of the turns in "
                "which it acts.",
                weapon=fact.what,
                share=_share(fact),
            )
            yield _Reason(words, fact.value - 1)
        return
    if fact.what:
        if abs(fact.value) > max(_CLEAR * fact.error, _LEAST_PART_OF_PRICE * worth):
            yield _Reason(_rule_sentence(fact, worth), 3 * fact.value / worth, is_paired=True)
        return
    gap = fact.value - fact.usual
    if abs(gap) < max(_CLEAR * fact.error, _LEAST_SHARE_GAP):
        return
    figures = {"share": _share(fact), "usual": fact.usual}
    if fact.kind == "idle":
        words = _(
            "It has nothing to attack or do in {share} of its turns; the usual roster, in "
            "{usual:.0%}.",
            **figures,
        )
        if gap < 0:
            words = _(
                "It is seldom out of the fight: it idles in only {share} of its turns; the usual "
                "roster, in {usual:.0%}.",
                **figures,
            )
        yield _Reason(words, _log_ratio(1 - fact.value, 1 - fact.usual))
    elif fact.kind == "falls_idle" and gap > 0:
        words = _(
            "It dies before it arrives: {share} of its models fall before they have made one "
            "attack, against {usual:.0%} for the usual roster.",
            **figures,
        )
        yield _Reason(words, -3 * gap)
    elif fact.kind == "survives":
        yield _Reason(_survival_sentence(fact), gap)
    elif fact.kind == "passes" and not 1 / _LEAST_FACTOR < fact.value / fact.usual < _LEAST_FACTOR:
        words = _(
            "Common armour stops much of its attack: against this game's rosters it keeps {share} "
            "of the damage that it does to the softest target, where the usual roster keeps "
            "{usual:.0%}.",
            **figures,
        )
        if gap > 0:
            words = _(
                "Armour does little against it: against this game's rosters it keeps {share} of "
                "the damage that it does to the softest target, where the usual roster keeps "
                "{usual:.0%}.",
                **figures,
            )
        yield _Reason(words, 1.2 * _log_ratio(fact.value, fact.usual))


def _rule_sentence(fact: Fact, worth: float) -> str:
    size, margin = _points(abs(fact.value)), _points(fact.high - fact.value)
    figures = {"what": fact.what, "points": f"{size} ±{margin}"}
    if fact.value < 0:
        return _("Without {what}, it would be worth {points} points more.", **figures)
    share = min(fact.value / worth, 1)
    return _(
        "About {share:.0%} of its worth is {what}: without that, it loses {points} points.",
        share=round(share * 20) / 20,
        **figures,
    )


def _trade_sentence(dealt: Fact, taken: Fact) -> str:
    return _(
        "In a battle it destroys {dealt} points' worth and loses {taken}; for its price, the "
        "usual roster destroys {usual_dealt} and loses {usual_taken}.",
        dealt=f"{_points(dealt.value)} ±{_points(dealt.high - dealt.value)}",
        taken=f"{_points(taken.value)} ±{_points(taken.high - taken.value)}",
        usual_dealt=_points(dealt.usual),
        usual_taken=_points(taken.usual),
    )


def _survival_sentence(fact: Fact) -> str:
    return _(
        "{share} of its models survive a battle, against {usual:.0%} for the usual roster.",
        share=_share(fact),
        usual=fact.usual,
    )


def _share(fact: Fact) -> str:
    margin = math.ceil(100 * max(fact.high - fact.value, fact.value - fact.low, 0.001))
    return f"{figure(fact.value, '.0%')} ±{margin}"


def _points(value: float) -> str:
    if value >= 9.5 or value == 0:
        return figure(value, ",.0f")
    if value >= 0.1:
        return figure(value, ".1f")
    return figure(value, ".2f")


def _log_ratio(value: float, usual: float) -> float:
    return math.log((value + 0.05) / (usual + 0.05))
