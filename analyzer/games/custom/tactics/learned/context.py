"""What all the options of a choice share: how the battle stands, and who is near what."""

from analyzer.compiled import inlined, routine
from analyzer.games.custom.battle.state import Battle, Scored, Unit, is_out
from analyzer.games.custom.tactics.learned.features import Kind
from analyzer.games.custom.tactics.measures import worth_left
from analyzer.games.custom.tactics.state import FRESH
from analyzer.games.custom.tactics.worth import place_of
from analyzer.skirmish.learning.choosing import begin_choice, squash
from analyzer.skirmish.learning.crowds import close_crowd
from analyzer.skirmish.records import NOBODY
from analyzer.table.geometry import TOUCH, gap_to

_TINY = 1e-9
_MAY_COME = 0.4  # how much a unit counts at a marker that it can still reach
_BUSY = 0.2  # the share of a foe's threat that is left while it is in another melee
_SHOOTER_REACH = 3  # inches: a unit whose weapons reach farther is taken to shoot


@inlined
def weight_of(battle: Battle, unit: Unit) -> float:
    return unit.model_points * unit.models / battle.scene.usual_points


@inlined
def reach_of(battle: Battle, unit: Unit) -> float:
    """Return how far a unit can move and then attack."""
    shoots = unit.reach > _SHOOTER_REACH * battle.rules.inch
    return unit.reach + (unit.pace.shot_step if shoots else unit.pace.melee_step)


@inlined
def beyond_marker(battle: Battle, i: int, m: int) -> float:
    """Return how far unit i must go to count at marker m. It is 0 or less if it is there."""
    marker = battle.position.markers[m]
    return gap_to(battle.table, i, marker.x, marker.y) - battle.rules.marker_range - TOUCH


@inlined
def hold_of(battle: Battle, ours: float, theirs: float, holder: float) -> float:
    """Return 1 if so much control would hold a marker, -1 if the enemy's would, or else 0."""
    if ours + theirs <= 0:
        return holder
    if battle.rules.holds_alone and ours > 0 and theirs > 0:
        return 0.0
    if abs(ours - theirs) < 1e-6:
        return 0.0
    return 1.0 if ours > theirs else -1.0


@routine
def open_choice(battle: Battle, kind: Kind, s: int, i: int) -> None:
    """Begin a choice of side s, about its unit i or `NOBODY`.

    For an action or a target, the outlook must be that unit's.
    """
    usual_control = _describe_sides(battle, s)
    held = _describe_markers(battle, s, i, usual_control)
    _describe_lead(battle, s, held)
    _describe_unit(battle, i)
    battle.scene.context.power = battle.scene.context.frailty = 0.0
    battle.scene.best_kill = battle.scene.best_marker = 0.0
    if kind == Kind.ACTION or kind == Kind.TARGET:
        _list_foes(battle, i)
    if kind == Kind.ACTION:
        _list_friends(battle, i)
    begin_choice(battle.mind, kind.value, s, battle.scene.context)


@inlined
def _describe_sides(battle: Battle, s: int) -> float:
    """Find the usual unit, and return its control."""
    scene, context = battle.scene, battle.scene.context
    count = points = own_points = stride = hp = control = friends_waiting = foes_waiting = 0.0
    for j in range(battle.table.base_count):
        unit = battle.position.units[j]
        scene.is_at_marker[j] = False
        if is_out(unit):
            continue
        count += 1
        points += unit.model_points * unit.models
        stride += unit.pace.stride
        hp += unit.hp
        control += unit.control
        if unit.side == s:
            own_points += unit.model_points * unit.models
            friends_waiting += not unit.has_acted
        else:
            foes_waiting += not unit.has_begun
    count = max(count, 1.0)
    scene.usual_points = scene.scale = points / count + _TINY
    scene.usual_hp = hp / count + _TINY
    scene.usual_stride = stride / count + 1e-6
    context.strength_lead = 2 * (2 * own_points - points) / (points + _TINY)
    context.friends_waiting = 2 * friends_waiting / count
    context.foes_waiting = 2 * foes_waiting / count
    context.no_foe_waits = foes_waiting == 0
    context.waiting_lead = squash((friends_waiting - foes_waiting) / 2)
    return control / count + _TINY


@inlined
def _describe_markers(battle: Battle, s: int, i: int, usual_control: float) -> float:
    """Fill in the posts, and return side s's lead in markers held, as a share of them all."""
    scene = battle.scene
    held = likely = 0.0
    for m in range(battle.position.marker_count):
        own = ours = settled = ours_coming = theirs = theirs_coming = theirs_later = 0.0
        for j in range(battle.table.base_count):
            unit = battle.position.units[j]
            if is_out(unit):
                continue
            beyond, control = beyond_marker(battle, j, m), unit.control / usual_control
            if beyond > unit.pace.stride:
                continue
            can_come = not unit.has_begun and unit.engaged == 0
            if beyond <= 0:
                scene.is_at_marker[j] = True
                if j == i:
                    own = control
                elif unit.side == s:
                    ours += control
                    settled += control if unit.has_begun else 0.0
                else:
                    theirs += control
            elif unit.side != s:
                theirs_later += control
                theirs_coming += control if can_come else 0.0
            elif can_come and j != i:
                ours_coming += control
        post, holder = scene.posts[m], battle.position.markers[m].holder
        post.ours, post.ours_settled, post.ours_coming = ours, settled, ours_coming
        post.theirs, post.theirs_coming, post.theirs_later = theirs, theirs_coming, theirs_later
        post.holder = 0.0
        if battle.rules.keeps and holder != NOBODY:
            post.holder = 1.0 if holder == s else -1.0
        held += hold_of(battle, ours + own, theirs, post.holder)
        ours += own + _MAY_COME * ours_coming
        theirs += _MAY_COME * theirs_coming
        likely += (ours - theirs + 0.2 * post.holder) / (ours + theirs + 0.3)
    markers = max(battle.position.marker_count, 1)
    scene.context.markers_held, scene.context.markers_likely = held / markers, likely / markers
    return held / markers


@inlined
def _describe_lead(battle: Battle, s: int, held: float) -> None:
    rules, progress, context = battle.rules, battle.position.progress, battle.scene.context
    us, them = battle.position.sides[s], battle.position.sides[1 - s]
    rounds_left = rules.turns - max(progress.round, 1) + 1
    context.by_markers = progress.by_markers
    context.rounds_left = rounds_left / rules.turns
    context.is_last_round, context.is_last_but_one = rounds_left == 1, rounds_left == 2
    context.phase = progress.phase / rules.phase_count
    context.wound_lead = 2 * (them.lost / them.points - us.lost / us.points)
    kills = them.killed / them.points - us.killed / us.points
    context.kill_lead = context.marker_lead = context.final_lead = 0.0
    if progress.by_markers:
        scorings = 1 if rules.scored == Scored.END else rounds_left
        lead = us.score - them.score + rules.kill_score * kills
        lead /= max(battle.position.marker_count, 1) * scorings
        context.marker_lead, context.final_lead = squash(2 * lead), squash(3 * (lead + held))
    else:
        context.kill_lead = squash(8 * kills)


@inlined
def _describe_unit(battle: Battle, i: int) -> None:
    scene, context = battle.scene, battle.scene.context
    if i == NOBODY:
        context.weight = context.health = context.has_shots = context.speed = context.hp = 0.0
        context.is_engaged = context.actions_left = context.has_moved = context.counter_harm = 0.0
        return
    unit = battle.position.units[i]
    scene.scale = (unit.model_points * unit.models + scene.usual_points) / 2
    context.weight = squash(weight_of(battle, unit))
    context.health = unit.hp / unit.full_hp
    context.has_shots = unit.has_shots
    context.speed = squash(unit.pace.stride / scene.usual_stride)
    context.is_engaged = unit.engaged > 0
    is_active = i == battle.position.progress.actor
    context.actions_left = min(max(unit.actions_left, 0), 3) / 2 if is_active else 0.0
    context.hp = squash(unit.hp / scene.usual_hp)
    context.has_moved = unit.moved
    context.counter_harm = squash(4 * counter_harm_of(battle, unit))


@inlined
def counter_harm_of(battle: Battle, unit: Unit) -> float:
    """Return the share of its worth that a unit's counters cost it."""
    harm = 0.0
    for n in range(battle.rules.counter_count):
        harm += unit.counters[n] * unit.counter_harm[n]
    return harm


@inlined
def _list_foes(battle: Battle, i: int) -> None:
    scene, outlook, table = battle.scene, battle.outlook, battle.table
    unit, crowd = battle.position.units[i], battle.scene.foes
    own_worth = worth_left(battle, unit) + _TINY
    power = frailty = 0.0
    crowd.count = outlook.foe_count
    for n in range(outlook.foe_count):
        foe = outlook.foes[n]
        j, enemy = foe.unit, battle.position.units[foe.unit]
        scene.foe_places[j] = n
        threat = max(foe.melee_threat, foe.shot_threat) / own_worth
        crowd.x[n], crowd.y[n] = table.x[j], table.y[j]
        crowd.radii[n] = table.radius[i] + table.radius[j]
        crowd.weight[n] = weight_of(battle, enemy)
        crowd.waits[n] = not enemy.has_begun
        crowd.threat[n] = threat * _BUSY if foe.is_engaged else threat
        crowd.reach[n] = foe.threat_reach
        crowd.shoots[n] = foe.shot_threat > foe.melee_threat
        frailty += threat
        best = 0.0
        for b in range(unit.band_count):
            best = max(best, outlook.columns.most[place_of(FRESH, b, n)])
        power += best / own_worth
    close_crowd(crowd)
    scene.context.power = squash(3 * power / max(crowd.count, 1))
    scene.context.frailty = squash(3 * frailty / max(crowd.count, 1))


@inlined
def _list_friends(battle: Battle, i: int) -> None:
    table, crowd = battle.table, battle.scene.friends
    side = battle.position.sides[battle.position.units[i].side]
    n = 0
    for j in range(side.first, side.last):
        friend = battle.position.units[j]
        if j != i and not is_out(friend):
            crowd.x[n], crowd.y[n] = table.x[j], table.y[j]
            crowd.radii[n] = table.radius[i] + table.radius[j]
            crowd.weight[n] = weight_of(battle, friend)
            crowd.waits[n] = not friend.has_begun
            n += 1
    crowd.count = n
    close_crowd(crowd)
