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
    """`names` are those of each `Ability`, by its id."""
    rules = loaded.ruleset
    for id in map(spelt, [*_ACTIONS, *[Ability.DOOR_OPENED] * (loaded.plan is not None)]):
        yield Usable("action", f"ability:{id}", names[id], is_general=True)
    for profile in squad.profiles:
        for id in (*profile.weapons, *profile.melee_weapons(rules)):
            name = str(rules.weapon_name(id))
            yield Usable("weapon", f"weapon:{id}", name, is_general=id not in profile.weapons)
    for trait in squad.traits:  # all but the fuses change a roll, and have no count of their own
        id = spelt(_FUSES[trait]) if trait in _FUSES else trait
        name = trait_name(trait).capitalize()
        yield Usable("ability", f"ability:{id}", name, is_passive=trait not in _FUSES)
