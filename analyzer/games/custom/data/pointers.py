"""Words of Urban's abilities, each with what an own game says in its place."""

_STAT = "write add: {move: 2}, with the name of your own stat"
_ROLL = "write 'when: attacking', and set, add or reroll one of your attack's steps"
_BLOW = "write 'when: attacked', and change one of your attack's steps, as in set: {damage: 0}"
_STATUS = "add a counter, and write a rule that reads it: {if: slowed, add: {move: -2}}"
_TARGET = "give an action 'target: {side}' and 'within', and write 'whom: other' in its effects"
_FORMULA = "write it into the formula under 'if'"

_POINTERS = {
    "when": {
        "action": "list it under the ability's 'actions'",
        "free": "list it under the ability's 'actions', with 'cost: 0'",
        "any-time": "list it under the ability's 'actions', with 'cost: 0'",
        "dying": "write 'when: death', or change the damage 'when: attacked'",
        "survived": "write 'when: after-attacked' and 'if: models > 0'",
        "hit": "write 'when: after-attack' and 'if: dealt > 0', or use attack.add",
    },
    "do": {
        **dict.fromkeys(("add-speed", "add-defence", "add-magic-defence"), _STAT),
        **dict.fromkeys(("add-dice", "add-total", "floor-dice", "keep-best"), _ROLL),
        **dict.fromkeys(("steady", "grace", "maximum-roll"), _ROLL),
        **dict.fromkeys(("ignore", "scale-damage", "shield", "survive", "reflect-shot"), _BLOW),
        **dict.fromkeys(("slow", "weaken", "blind"), _STATUS),
        **dict.fromkeys(("fly", "pass-walls", "pass-models"), "write set: {flies: 1}"),
        "immobile": "write set: {move: 0}",
        "arrive": "write set: {arrives: 2}",
        "shoot-over-wall": "give the weapon 'indirect: true'",
        "strike-back": "write {when: after-attacked, do: attack}",
        "reflect-damage": "write {when: after-attacked, whom: other, do: wound, amount: lost}",
        "cure": "set the counter to 0, as in set: {poisoned: 0}",
        "destroy": "write 'do: remove'",
        "restore": "write 'do: revive'",
    },
    "whom": {
        "friend": _TARGET.format(side="friend"),
        "enemy": _TARGET.format(side="enemy"),
        "corpse": "give an action 'target: friend', and an effect with 'do: revive'",
        "squad": "write 'whom: self', which is the whole unit",
        "everyone": "write one effect for 'friends' and one for 'enemies'",
        "dearest-enemy": _TARGET.format(side="enemy"),
    },
    "key": {
        **dict.fromkeys(("turns", "until"), "add a counter, whose 'lasts' says how long"),
        **dict.fromkeys(("whom_tags", "roll", "type"), _FORMULA),
        "dice": "write the dice under 'amount', or in a step",
        "cost": "write 'spend' here, or 'cost' on an action",
        "share": "write it as a formula, such as floor(damage / 2)",
        "sight": "an action's target must be in sight, and nothing else needs to be",
    },
}


def pointer_for(key: str, word: object) -> str:
    """Return a message for a word of Urban's under `key`, or "" for any other word."""
    if (key, word) == ("do", "pull"):
        return "write 'do: push' with an amount below 0"
    instead = _POINTERS[key].get(word) if isinstance(word, str) else None
    if instead is None:
        return ""
    return f"'{word}' is a word of Urban's; in your own game, {instead}"
