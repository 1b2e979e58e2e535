"""Made-up abilities that offer a choice, helpful and harmful, which fit any starter system.

They change only the step `damage`, which every game has.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

Written = dict[str, Any]

_HALF_THE_TIME = "d6 >= 4"
# The statuses and the pool that the abilities use.
SECTIONS: Written = {
    "pools": {"zeal": {"start": 1, "each_round": 1, "most": 3}},
    "counters": {
        "focused": {"most": 1, "lasts": "turn"},
        "blessed": {"most": 1, "lasts": "used"},
        "warded": {"most": 1, "lasts": "next-turn"},
        "hexed": {"most": 1, "lasts": 2},
        "exposed": {"most": 1, "lasts": "round"},
        "rooted": {"most": 1, "lasts": 2},
    },
    "rules": {
        "statuses": {
            "effects": [
                {"when": "attacking", "if": "focused", "set": {"damage": "3 * damage"}},
                {"when": "attacking", "if": "blessed", "set": {"damage": "2 * damage"}},
                {"when": "attacking", "if": f"hexed and {_HALF_THE_TIME}", "set": {"damage": 0}},
                {"when": "attacked", "if": f"warded and {_HALF_THE_TIME}", "set": {"damage": 0}},
                {"when": "attacked", "if": "exposed", "set": {"damage": "2 * damage"}},
                {"if": "rooted", "set": {"move": 0}},
            ]
        }
    },
}
# A ruleset is refused if nothing in it gives a status or spends from a pool.
_GIVES_ALL = {"add": dict.fromkeys(SECTIONS["counters"], 1), "spend": {"zeal": 1}}
SECTIONS["abilities"] = {"unheld": {"actions": {"all": _GIVES_ALL}}}


class Choice(NamedTuple):
    kind: str
    ability: Written
    forced: Written | None = None  # the same with no choice, which should do no better


def _pick(dice: np.random.Generator, *items: Any) -> Any:
    return items[dice.integers(len(items))]


def _limit(dice: np.random.Generator) -> Written:
    return _pick(dice, {}, {"uses": 1}, {"uses": 2}, {"uses": 1, "per": "round"}, _SPENDS)


_SPENDS = {"spend": {"zeal": 1}}


def _result(dice: np.random.Generator, hp: int) -> Written:
    """Return something that may be done to a unit, for good or ill. `hp` is a usual model's."""
    status = _pick(dice, "blessed", "warded", "hexed", "exposed", "rooted")
    amount = f"d{max(2, hp // 2)}"
    return _pick(
        dice,
        {"add": {status: 1}},
        {"add": {status: 1}},
        {"add": {status: 1}},
        {"do": "wound", "amount": amount},
        {"do": "wound", "amount": amount},
        {"do": "heal", "amount": amount},
        {"do": "skip"},
        {"do": "revive", "amount": 1},
        {"do": _pick(dice, "push", "flee", "move"), "amount": _pick(dice, 3, 6)},
    )


def _action(dice: np.random.Generator, effects: list[Written], **keys: Any) -> Written:
    action = {"cost": _pick(dice, 0, 1, 1), "most": 1, **_limit(dice), **keys}
    if dice.random() < 0.3:
        action["steps"] = {"cast": "(2d6) >= 6"}
        effects = [effect | {"if": "cast"} for effect in effects]
    return {"actions": {"special": action | {"effects": effects}}}


def _stance(dice: np.random.Generator, hp: int) -> Choice:
    statuses = ("focused", "focused", "blessed", "warded", "hexed", "exposed", "rooted")
    gives = {_pick(dice, *statuses): 1 for _status in range(_pick(dice, 1, 1, 2))}
    cost = _pick(dice, 0, 1, 1)
    forced = [{"when": "turn-start", "add": gives}]
    if cost:
        forced.append({"add": {"actions": -cost}})
    action = {"cost": cost, "most": 1, "add": gives}
    return Choice("stance", {"actions": {"special": action}}, {"effects": forced})


def _on_itself(dice: np.random.Generator, hp: int) -> Choice:
    return Choice("action on itself", _action(dice, [_result(dice, hp)]))


def _on_a_target(dice: np.random.Generator, hp: int) -> Choice:
    effect = _result(dice, hp) | {"whom": "other"}
    keys = {"target": _pick(dice, "friend", "enemy"), "within": _pick(dice, 3, 8, 18)}
    return Choice("action on a target", _action(dice, [effect], **keys))


def _burst(dice: np.random.Generator, hp: int) -> Choice:
    effect = _result(dice, hp) | {"within": _pick(dice, 3, 6)}
    sides = _pick(dice, ["friends"], ["enemies"], ["friends", "enemies"])
    return Choice("burst", _action(dice, [effect | {"whom": whom} for whom in sides]))


def _manoeuvre(dice: np.random.Generator, hp: int) -> Choice:
    action = _pick(dice, {"attack": "any"}, {"move": "2 * move"}) | {"cost": _pick(dice, 0, 1)}
    drawback = _pick(
        dice,
        {"uses": 1},
        _SPENDS,
        {"add": {_pick(dice, "exposed", "hexed", "rooted"): 1}},
        {"effects": [{"do": "wound", "amount": max(hp // 3, 1)}]},
    )
    return Choice("manoeuvre", {"actions": {"special": action | drawback | {"most": 1}}})


def _optional(kind: str, effect: Written) -> Choice:
    return Choice(kind, {"effects": [effect | {"optional": True}]}, {"effects": [effect]})


def _paid_change(dice: np.random.Generator, hp: int) -> Choice:
    change = _pick(
        dice,
        {"set": {"damage": "2 * damage"}},
        {"set": {"damage": 0}},
        {"if": "damage > 0", "set": {"damage": 0}},
        {"if": "damage = 0", "set": {"damage": 1}},
    )
    when = _pick(dice, "attacking", "attacked")
    return _optional("paid change", {"when": when, **change, **_limit(dice)})


def _reaction(dice: np.random.Generator, hp: int) -> Choice:
    when = _pick(dice, "enemy-moved", "targeted", "enemy-charged", "after-attacked", "kill")
    effect = _result(dice, hp) | {"whom": _pick(dice, "self", "other")}
    if dice.random() < 0.3:
        effect = {"do": "attack"}
    limit = _limit(dice) or {"uses": 1, "per": "round"}
    return _optional("reaction", {"when": when, **effect, **limit})


def _last_act(dice: np.random.Generator, hp: int) -> Choice:
    blast = {"whom": _pick(dice, "friends", "enemies"), "within": 4, **_result(dice, hp)}
    return _optional(
        "last act", {"when": "death", **_pick(dice, blast, {"do": "attack"}), "uses": 1}
    )


def _start_of_turn(dice: np.random.Generator, hp: int) -> Choice:
    effect = _pick(dice, _result(dice, hp), {"add": {"focused": 1}})
    return _optional("turn's option", {"when": "turn-start", **effect, **_limit(dice)})


KINDS: tuple[Callable[[np.random.Generator, int], Choice], ...] = (
    _stance,
    _on_itself,
    _on_a_target,
    _on_a_target,
    _burst,
    _manoeuvre,
    _paid_change,
    _reaction,
    _reaction,
    _last_act,
    _start_of_turn,
)


def draw_choice(dice: np.random.Generator, hp: int) -> Choice:
    """Return an ability for a model with so many HP."""
    choice: Choice = _pick(dice, *KINDS)(dice, hp)
    return choice


def draw_weapon_keys(dice: np.random.Generator) -> Written:
    """Return keys that make a spare weapon into a choice."""
    keys = ({"area": 2}, {"area": 5}, {"uses": 1}, {"indirect": True}, {"if": "not moved"})
    return _pick(dice, *keys) | _pick(dice, {}, {}, {"extra": True}, _pick(dice, *keys))
