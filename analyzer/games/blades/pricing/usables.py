"""A profile's actions, kinds of attack and special rules, as the ledger counts them."""

from collections.abc import Iterator

from analyzer.games.blades.data.profiles import Profile
from analyzer.games.blades.data.vocabulary import Action, Stat, lower_name
from analyzer.games.usables import Usable
from analyzer.language import _, mark_for_translation

_ACTIONS = {
    Action.MOVE: mark_for_translation("Move"),
    Action.STAND_UP: mark_for_translation("Stand up"),
    Action.BREAK_FREE: mark_for_translation("Break free"),
    Action.POWER_BLOW: mark_for_translation("Power blow"),
    Action.AIMED_SHOT: mark_for_translation("Aimed shot"),
}
# For each kind of ranged attack: its name, and the stats that give it to a model.
_RANGED = {
    "shot": (mark_for_translation("Shot"), (Stat.SHOOTS,)),
    "spell": (mark_for_translation("Spell"), (Stat.CASTS, Stat.ENTANGLES)),
    "breath": (mark_for_translation("Fire breath (placeholder)"), (Stat.BREATH,)),
}
# These stats only say what a model is, so a rule that gives one is never used in its own right.
_NATURES = {lower_name(stat) for stat in (Stat.UNDEAD, Stat.ARTIFICIAL, Stat.ANIMAL)}


def usables_of(profile: Profile) -> Iterator[Usable]:
    for action, name in _ACTIONS.items():
        if action != Action.AIMED_SHOT or profile.stats[Stat.SHOOTS] > 0:
            yield Usable("action", f"action:{lower_name(action)}", _(name), is_general=True)
    yield Usable("weapon", "weapon:melee", _("Melee"), is_general=True)
    for key, (name, stats) in _RANGED.items():
        if any(profile.stats[stat] > 0 for stat in stats):
            yield Usable("weapon", f"weapon:{key}", _(name))
    for key, rule in profile.rules.items():
        is_passive = not rule.gives or not _NATURES.isdisjoint(rule.gives)
        yield Usable("ability", f"ability:{key}", str(rule.name), is_passive=is_passive)
