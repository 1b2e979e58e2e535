"""A roster's actions, weapons and abilities, as the ledger counts them."""

from collections import Counter
from collections.abc import Iterator

from analyzer.games.urban.data.profiles import Profile, Squad
from analyzer.games.urban.data.vocabulary import Action, Do, When, spelt
from analyzer.games.usables import Usable, distinct
from analyzer.language import _, mark_for_translation
from analyzer.ruleset.model.tree import slug

_ACTIONS = {
    Action.MOVE: mark_for_translation("Move"),
    Action.ATTACK: mark_for_translation("Stand and attack"),
    Action.MOVE_AND_ATTACK: mark_for_translation("Move and attack"),
}
# The ledger cannot be trusted for these verbs: it never counts perching, and of several bonuses
# to one stat it counts only the first.
_UNSEEN = {Do.PERCH, Do.ADD_SPEED, Do.ADD_DEFENCE, Do.ADD_MAGIC_DEFENCE}


def usables_of(squad: Squad) -> list[Usable]:
    usables = [
        Usable("action", f"action:{spelt(action)}", _(name), is_general=True)
        for action, name in _ACTIONS.items()
    ]
    for profile in squad.profiles:
        usables += _of_profile(profile)
    return distinct(usables)


def _of_profile(profile: Profile) -> Iterator[Usable]:
    for arm in profile.arms:
        yield Usable("weapon", f"weapon:{slug(arm.weapon.name.fixed)}", str(arm.weapon.name))
    unseen = _uncounted_abilities(profile)
    working = {bound.ability for bound in profile.bound_effects}
    for ability in profile.abilities:
        is_counted = (ability.id in working or ability.weapon) and ability.id not in unseen
        is_passive = bool(ability.tags) or not is_counted
        yield Usable("ability", f"ability:{ability.id}", str(ability.name), is_passive=is_passive)


def _uncounted_abilities(profile: Profile) -> set[str]:
    """The ids of the always-on abilities whose uses the ledger may miss."""
    traits = set()
    for bound in profile.bound_effects:
        if bound.effect.when == When.ALWAYS:
            traits.add((bound.ability, bound.effect.do))
    givers = Counter(verb for _ability, verb in traits)
    return {ability for ability, verb in traits if verb in _UNSEEN or givers[verb] > 1}
