"""A roster's actions, weapons and traits, as the ledger counts them."""

from collections.abc import Iterator, Mapping

from analyzer.games.chain_reaction.data.loading import Loaded
from analyzer.games.chain_reaction.data.profiles import Squad
from analyzer.games.chain_reaction.data.vocabulary import Ability, spelt
from analyzer.games.chain_reaction.pricing.description import trait_name
from analyzer.games.usables import Usable

_ACTIONS = (Ability.FAST_MOVE, Ability.MELEE, Ability.RETREAT_FROM_MELEE, Ability.WOUNDED_CHECKED)
_FUSES = {"timer": Ability.TIMER, "remote": Ability.REMOTE_DETONATOR}


def usables_of(loaded: Loaded, squad: Squad, names: Mapping[str, str]) -> Iterator[Usable]:
    """All that a squad can use. `names` has the name to show for each `Ability`, by its id."""
    rules = loaded.ruleset
    actions = list(_ACTIONS)
    if loaded.plan is not None:
        actions.append(Ability.DOOR_OPENED)
    for action in map(spelt, actions):
        yield Usable("action", f"ability:{action}", names[action], is_general=True)
    for profile in squad.profiles:
        for weapon in (*profile.weapons, *profile.melee_weapons(rules)):
            is_unarmed = weapon not in profile.weapons
            name = rules.weapon_name(weapon)
            yield Usable("weapon", f"weapon:{weapon}", name, is_general=is_unarmed)
    for trait in squad.traits:
        name = trait_name(trait).capitalize()
        if trait in _FUSES:
            yield Usable("ability", f"ability:{spelt(_FUSES[trait])}", name, is_passive=False)
        else:  # any other trait only changes a roll, and has no count of its own
            yield Usable("ability", f"ability:{trait}", name, is_passive=True)
