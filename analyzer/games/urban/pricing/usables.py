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
# Perching is never counted. Bonuses add up, and only the first of them is.
_UNSEEN = {Do.PERCH, Do.ADD_SPEED, Do.ADD_DEFENCE, Do.ADD_MAGIC_DEFENCE}


def usables_of(squad: Squad) -> list[Usable]:
    actions = [
        Usable("action", f"action:{spelt(action)}", _(name), is_general=True)
        for action, name in _ACTIONS.items()
    ]
    return distinct([*actions, *(each for p in squad.profiles for each in _of_profile(p))])


def _of_profile(profile: Profile) -> Iterator[Usable]:
    for arm in profile.arms:
        yield Usable("weapon", f"weapon:{slug(arm.weapon.name.fixed)}", str(arm.weapon.name))
    traits = {
        (b.ability, b.effect.do) for b in profile.bound_effects if b.effect.when == When.ALWAYS
    }
    givers = Counter(verb for _ability, verb in traits)
    unseen = {ability for ability, verb in traits if verb in _UNSEEN or givers[verb] > 1}
    working = {bound.ability for bound in profile.bound_effects}
    for ability in profile.abilities:
        is_counted = (ability.id in working or ability.weapon) and ability.id not in unseen
        is_passive = bool(ability.tags) or not is_counted
        yield Usable("ability", f"ability:{ability.id}", str(ability.name), is_passive=is_passive)
