"""Leading a line: wheel onto the best volley, or march, or let its models act one by one."""

from analyzer.compiled import inlined, routine
from analyzer.games.urban.battle.rules.abilities import (
    can,
    defence_of,
    half_of,
    is_blind,
    is_engaged,
    speed_of,
    touching,
)
from analyzer.games.urban.battle.rules.estimates import expected_loss, mean_damage_of
from analyzer.games.urban.battle.rules.line import (
    form_line,
    gather_rank,
    move_rank,
    nearest_in_rank,
)
from analyzer.games.urban.battle.rules.targeting import in_sight
from analyzer.games.urban.battle.rules.volley import joins_volley, list_volley_targets, volley
from analyzer.games.urban.battle.state import Battle, MovementUsed, Weapon
from analyzer.games.urban.data.vocabulary import Do
from analyzer.games.urban.tactics.charges import feared_charge
from analyzer.games.urban.tactics.outlook import survey
from analyzer.skirmish.records import NOBODY, Tactics
from analyzer.table.geometry import CONTACT_GAP, gap, heading, length
from analyzer.table.paths import PASS_BASES, collect_obstacles, walk

_FOES_TO_TRY = 3  # how many foes a line tries wheeling to face
_WHEELING_GAIN = 1.05  # a volley after wheeling must beat the standing one by this factor
_SHORT_REACH = 20  # cm. A skilled line backs away from a foe whose threat range is less.
_MARGIN = 4.0  # stop this far inside range, so that the volley reaches the target's neighbours


@routine
def lead_line(battle: Battle, i: int) -> bool:
    """Act with the whole of i's line, if that can be done. Returns whether it was.

    It wheels and fires if that beats firing as it stands, and marches if it has no volley at all.
    Otherwise its models are marked to act alone this turn.
    """
    tactics = battle.sides[battle.models[i].side].tactics
    standing_value = 0.0  # of a volley from where it stands
    if gather_rank(battle, i, True) >= 2:
        standing_value = _volley_value(battle)
    if tactics == Tactics.SKILLED and battle.charge_count > 0 and _is_in_a_blast(battle, i):
        standing_value = 0.0
    elif tactics != Tactics.STAND and gather_rank(battle, i, False) >= 2:
        middle = battle.rank.models[battle.rank.count // 2]
        survey(battle, middle, speed_of(battle, middle))
        best, best_value = _best_wheel(battle, middle, standing_value * _WHEELING_GAIN)
        if best != NOBODY:
            _plan_wheel(battle, middle, best)
            move_rank(battle, MovementUsed.HALF.value)
            _fire(battle, best_value)
            return True
        if standing_value <= 0 and _keeps_rank(battle, middle) and _plan_advance(battle, middle):
            move_rank(battle, MovementUsed.FULL.value)
            return True
    if standing_value > 0:
        gather_rank(battle, i, True)
        move_rank(battle, MovementUsed.NONE.value)
        _fire(battle, standing_value)
        return True
    for n in range(gather_rank(battle, i, False)):
        battle.models[battle.rank.models[n]].acts_alone = True
    return False


@inlined
def _best_wheel(battle: Battle, middle: int, value_to_beat: float) -> tuple[int, float]:
    """The foe to wheel onto for the best volley, and its points; NOBODY if none is good enough."""
    outlook = battle.outlook
    best, best_value = NOBODY, value_to_beat
    for f in range(min(outlook.foe_count, _FOES_TO_TRY)):
        if _plan_wheel(battle, middle, outlook.foes[f]):
            value = _planned_volley_value(battle)
            if value > best_value:
                best, best_value = outlook.foes[f], value
    return best, best_value


@inlined
def _is_in_a_blast(battle: Battle, i: int) -> bool:
    """Whether a charge threatens any of i's line, which must then break up to get clear."""
    for n in range(gather_rank(battle, i, False)):
        if feared_charge(battle, battle.rank.models[n]) != NOBODY:
            return True
    return False


@inlined
def _pooled_mean(weapon: Weapon) -> float:
    """The HP that a weapon adds to a volley, on average."""
    return weapon.dice * (weapon.faces - 1) / 2 + weapon.plus


@routine
def _fire(battle: Battle, value: float) -> None:
    """Fire the volley, and share its expected points among the rank as their last attack."""
    for n in range(battle.rank.count):
        battle.models[battle.rank.models[n]].last_attack_value = value / battle.rank.count
    volley(battle)


@inlined
def _centre(battle: Battle) -> tuple[float, float]:
    """The mean position of the rank's models."""
    rank = battle.rank
    x, y = 0.0, 0.0
    for n in range(rank.count):
        x += battle.table.x[rank.models[n]]
        y += battle.table.y[rank.models[n]]
    return x / rank.count, y / rank.count


@routine
def _plan_wheel(battle: Battle, middle: int, j: int) -> bool:
    """Plan half a move that ends facing j: in to range, or back from one who wants contact.

    Returns whether the rank can make it. `middle` is the model at its centre.
    """
    table = battle.table
    foe = battle.models[j]
    x, y = _centre(battle)
    dx, dy, distance = heading(table.x[j] - x, table.y[j] - y)
    half = half_of(battle.outlook.speed) - CONTACT_GAP
    gap_to_foe = distance - table.radius[j] - table.radius[middle]
    wanted_step = gap_to_foe - battle.models[middle].longest_range + _MARGIN
    if wanted_step > half + _MARGIN:
        return False
    least_step = 0.0
    if battle.sides[1 - foe.side].tactics == Tactics.SKILLED and foe.threat_range < _SHORT_REACH:
        least_step = -half
    step = min(max(wanted_step, least_step), half)
    for share in (1.0, 0.7, 0.35, 0.0):
        if form_line(battle, x + dx * step * share, y + dy * step * share, dx, dy, 0.5):
            return True
    return False


@routine
def _keeps_rank(battle: Battle, middle: int) -> bool:
    """Whether the line should march on as one.

    A line takes no cover, so it marches into danger only on a foe that needs a volley.
    """
    outlook = battle.outlook
    count = battle.rank.count
    j = battle.outlook.best_foe
    if outlook.threats.count == 0 or j == NOBODY:
        return True
    weapon = battle.weapons[outlook.best_foe_weapon]
    style = battle.sides[battle.acting].style
    mean = max(1 + count * _pooled_mean(weapon), 1.0)
    damage = _past_defence(battle, j, weapon, mean)
    return expected_loss(battle, j, damage) > style.volley_edge * count * outlook.best_foe_value


@inlined
def _past_defence(battle: Battle, j: int, weapon: Weapon, mean: float) -> float:
    """About how many HP of a volley's mean get past j's defence. High rolls let a few through."""
    return max(mean - defence_of(battle, j, weapon.magic), mean / 20)


@routine
def _plan_advance(battle: Battle, middle: int) -> bool:
    """Plan a full move toward the best foe, unless it is near enough to be shot at one by one.

    Returns whether there is such a move.
    """
    table = battle.table
    outlook = battle.outlook
    j = battle.outlook.best_foe
    if j == NOBODY:
        return False
    reach = battle.models[middle].longest_range
    seen = in_sight(battle, middle, j)
    # A rank can wheel for ever round one who hides by a wall, where single models get a shot.
    side = battle.sides[battle.models[middle].side]
    stalled = side.tactics == Tactics.SKILLED and side.quiet_turns > side.style.patience + 1
    if (seen or stalled) and gap(table, middle, j) <= reach:
        return False
    wanted_gap = 1.0  # it walks right up to a foe that it cannot see
    if seen:
        wanted_gap = max(reach - _MARGIN, CONTACT_GAP)
    stop = table.radius[middle] + table.radius[j] + wanted_gap
    x, y = _centre(battle)
    collect_obstacles(table, middle, outlook.speed)
    route = walk(
        table, middle, table.x[j], table.y[j], stop, outlook.speed - CONTACT_GAP, PASS_BASES
    )
    to_x, to_y = route.x - table.x[middle], route.y - table.y[middle]
    for share in (1.0, 0.8, 0.6):
        # A rank is wide, and may clear a wall by going diagonally.
        for swerve in (0.0, 0.4, -0.4, 1.0, -1.0):
            scale = share / length(1.0, swerve)
            spot_x = x + (to_x - to_y * swerve) * scale
            spot_y = y + (to_y + to_x * swerve) * scale
            dx, dy, _ = heading(table.x[j] - spot_x, table.y[j] - spot_y)
            if route.length > 1 and form_line(battle, spot_x, spot_y, dx, dy, 1.0):
                return True
    return False


@routine
def _planned_volley_value(battle: Battle) -> float:
    """The points that a volley would take from the places planned for the rank."""
    _swap_places(battle)
    value = _volley_value(battle)
    _swap_places(battle)
    return value


@inlined
def _swap_places(battle: Battle) -> None:
    """Exchange the rank's planned places with its places on the table."""
    rank = battle.rank
    table = battle.table
    for n in range(rank.count):
        k = rank.models[n]
        x, y = table.x[k], table.y[k]
        table.x[k], table.y[k] = rank.x[n], rank.y[n]
        rank.x[n], rank.y[n] = x, y


@routine
def _volley_value(battle: Battle) -> float:
    """The points that a volley from where the rank stands is expected to take.

    A shot that would be sent back counts against it.
    """
    rank = battle.rank
    value = 0.0
    for n in range(list_volley_targets(battle)):
        j = battle.caught[n]
        nearest, distance = nearest_in_rank(battle, j)
        close = touching(battle, nearest, j)
        mean = 1.0
        last_weapon = NOBODY
        for m in range(rank.count):
            k = rank.models[m]
            engaged = is_engaged(battle, k)
            for w in range(battle.models[k].first_weapon, battle.models[k].last_weapon):
                if joins_volley(battle, k, w, j, distance, engaged) and not is_blind(battle, k):
                    mean += max(_pooled_mean(battle.weapons[w]), 0.0)
                    last_weapon = w
        if last_weapon == NOBODY:
            continue
        if can(battle.models[j], Do.REFLECT_SHOT) and not close:
            value -= expected_loss(battle, nearest, mean)
            continue
        expected = mean_damage_of(battle, last_weapon, j, close, False)
        damage = _past_defence(battle, j, battle.weapons[last_weapon], mean)
        if expected.through > 0:
            value += expected_loss(battle, j, damage * expected.through)
    return value
