"""Copying two armies from the catalogue into the battle record, once for a matchup."""

from typing import NamedTuple

from analyzer.compiled import inlined, routine
from analyzer.games.urban.battle.rules.abilities import can, has_trigger
from analyzer.games.urban.battle.rules.movement import forward_of
from analyzer.games.urban.battle.rules.wounds import count_survivors, refresh
from analyzer.games.urban.battle.state import WAYS_TO_ATTACK, Battle, Life, Stance
from analyzer.games.urban.data.vocabulary import Do, When, Whom
from analyzer.games.urban.tactics.ratings import AURA_WORTH, rate_models
from analyzer.skirmish.accounts import open_account
from analyzer.skirmish.records import NOBODY, Array


class Catalogue(NamedTuple):
    """A whole ruleset, packed. Indices of weapons and effects count from its own start."""

    first_profile: Array  # of each roster, and one past the last
    profiles: Array  # Model
    weapons: Array  # Weapon
    effects: Array  # PackedEffect
    mean_damage: Array  # by a weapon's row, a profile's column, and the four ways to attack


@routine
def load_armies(battle: Battle, catalogue: Catalogue, a: Array, b: Array, prices: Array) -> None:
    """Copy two armies into the battle, and rate their models for the tactics.

    `a` and `b` hold each army's copies of each roster, and `prices` each roster's points.
    """
    _copy_armies(battle, catalogue, a, b, prices)
    _copy_mean_damage(battle, catalogue)
    # Models are rated as a battle starts, whatever the last one left behind.
    battle.clock = battle.lasting_count = 0
    battle.turn = 1
    battle.has_out_of_turn_attacks = False
    for i in range(battle.table.base_count):
        if has_trigger(battle.models[i], When.ANY_TIME):
            battle.has_out_of_turn_attacks = True
        _add_aura_bits(battle, i)
        reset_model(battle, i)
    for s in range(2):
        count_survivors(battle, s)
    rate_models(battle)


@inlined
def _copy_armies(battle: Battle, catalogue: Catalogue, a: Array, b: Array, prices: Array) -> None:
    """Number the models, weapons and effects of both sides, and open an account for each model.

    Copies of a roster share their rows and columns in the table of mean damage.
    """
    i = w = e = 0  # the next free model, weapon and effect
    squads = auras = rows = columns = 0  # so far
    for s in range(2):
        side = battle.sides[s]
        army = a if s == 0 else b
        side.first = i
        side.first_aura = auras
        side.points = 0.0
        for roster in range(len(army)):
            first_profile = catalogue.first_profile[roster]
            last_profile = catalogue.first_profile[roster + 1]
            first_row = rows
            first_column = columns
            for _ in range(army[roster]):
                first_model = i
                rows = first_row
                columns = first_column
                for profile in range(first_profile, last_profile):
                    kind = catalogue.profiles[profile]
                    for _ in range(kind.count):
                        w, e = _copy_model(battle, catalogue, profile, i, w, e, rows)
                        me = battle.models[i]
                        me.side = s
                        me.squad = squads
                        me.column = columns
                        open_account(battle.accounts, i, s, roster)
                        for aura in range(me.first_aura, me.last_effect):
                            battle.auras[auras] = aura
                            auras += 1
                        i += 1
                    rows += kind.last_weapon - kind.first_weapon
                    columns += 1
                _share_price(battle, first_model, i, prices[roster])
                side.points += prices[roster]
                squads += 1
        side.last = i
        side.last_aura = auras
    battle.table.base_count = i
    battle.columns = columns


@routine
def _copy_model(
    battle: Battle, catalogue: Catalogue, profile: int, i: int, w: int, e: int, row: int
) -> tuple[int, int]:
    """Make model i from a profile, with its weapons from number w and its effects from e.

    `row` is its first weapon's in the table of mean damage. Returns the next free w and e.
    """
    battle.models[i] = catalogue.profiles[profile]
    me = battle.models[i]
    weapon_shift = w - me.first_weapon
    effect_shift = e - me.first_effect
    for n in range(me.first_weapon, me.last_weapon):
        battle.weapons[w] = catalogue.weapons[n]
        weapon = battle.weapons[w]
        weapon.row = row + n - me.first_weapon
        weapon.grace = _shifted(weapon.grace, effect_shift)
        w += 1
    for n in range(me.first_effect, me.last_effect):
        battle.effects[e] = catalogue.effects[n]
        effect = battle.effects[e]
        effect.owner = i
        effect.wields = _shifted(effect.wields, weapon_shift)
        effect.only_weapon = _shifted(effect.only_weapon, weapon_shift)
        e += 1
    me.first_weapon = me.first_weapon + weapon_shift
    me.last_weapon = w
    me.first_effect = me.first_effect + effect_shift
    me.first_aura = me.first_aura + effect_shift
    me.last_effect = e
    me.survival_effect = _shifted(me.survival_effect, effect_shift)
    return w, e


@inlined
def _shifted(number: int, shift: int) -> int:
    """An index moved by `shift`. NOBODY stays NOBODY."""
    if number == NOBODY:
        return NOBODY
    return number + shift


@inlined
def _share_price(battle: Battle, first: int, last: int, price: float) -> None:
    """Split a roster's price evenly among its models, which are `first` up to `last`."""
    for i in range(first, last):
        me = battle.models[i]
        me.points = price / (last - first)
        me.worth = me.points
        if me.last_effect > me.first_aura:
            me.worth += AURA_WORTH * price


@routine
def _copy_mean_damage(battle: Battle, catalogue: Catalogue) -> None:
    """Copy the cells of mean damage that these armies need, so that they fit in the CPU's cache."""
    kinds = 0  # of model. `battle.chosen` lists the profile of each.
    for i in range(battle.table.base_count):
        if battle.models[i].column == kinds:
            battle.chosen[kinds] = battle.models[i].profile
            kinds += 1
    row = 0
    for column in range(kinds):
        profile = catalogue.profiles[battle.chosen[column]]
        for w in range(profile.first_weapon, profile.last_weapon):
            for other in range(kinds):
                source = catalogue.profiles[battle.chosen[other]].column
                for way in range(WAYS_TO_ATTACK):
                    cell = catalogue.mean_damage[catalogue.weapons[w].row, source, way]
                    battle.mean_damage[WAYS_TO_ATTACK * (row * kinds + other) + way] = cell
            row += 1


@inlined
def _add_aura_bits(battle: Battle, i: int) -> None:
    """Let `can` and `has_trigger` know of the auras that may reach model i."""
    me = battle.models[i]
    side = battle.sides[me.side]
    for n in range(side.first_aura, side.last_aura):
        effect = battle.effects[battle.auras[n]]
        if effect.whom == Whom.FRIENDS or battle.models[effect.owner].squad == me.squad:
            me.verbs |= 1 << effect.do
            me.triggers |= 1 << effect.when


@routine
def reset_model(battle: Battle, i: int) -> None:
    """Put model i in the state in which it starts a battle."""
    me = battle.models[i]
    refresh(battle, i)
    me.life = Life.FIGHTING
    if can(me, Do.ARRIVE):
        me.life = Life.WAITING
    me.stance = Stance.PLAIN
    me.cover = NOBODY
    me.riding = NOBODY
    me.riders = 0
    me.movement_used = 0
    me.acted = me.exposed = me.burned = me.acts_alone = False
    me.in_rank = can(me, Do.LINE)
    me.facing_x, me.facing_y = 0.0, forward_of(me.side)
    me.last_attack_value = 0.0
    me.other_target_value = 0.0
    me.support_task = NOBODY
    battle.table.radius[i] = me.radius
    battle.table.solid[i] = me.life == Life.FIGHTING
    battle.table.x[i] = battle.table.y[i] = 0.0
