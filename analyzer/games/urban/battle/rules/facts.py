"""The bits of `Fact` that describe an attack. The conditions of abilities test them."""

from analyzer.compiled import inlined
from analyzer.games.urban.data.vocabulary import Fact


@inlined
def damage_type(is_magic: bool) -> int:
    if is_magic:
        return Fact.MAGIC.value
    return Fact.PHYSICAL.value


@inlined
def attack_kind(is_ranged: bool) -> int:
    if is_ranged:
        return Fact.RANGED.value
    return Fact.MELEE.value


@inlined
def movement_fact(on_the_move: bool) -> int:
    if on_the_move:
        return Fact.MOVE.value
    return Fact.STAND.value


@inlined
def contact_fact(in_contact: bool) -> int:
    if in_contact:
        return Fact.CONTACT.value
    return Fact.APART.value
