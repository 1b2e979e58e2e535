"""Keeping with the main body: one who goes in alone draws every gun."""

from analyzer.compiled import inlined, routine
from analyzer.games.urban.battle.state import Battle, Model
from analyzer.table.geometry import FAR, toward

_ABREAST = 6.0  # cm ahead of the main body, or behind it, that cost nothing
_USUAL_ADVANCE = 0.7  # of its speed, by one that had nothing to attack last turn
_STRIDE = 15.0  # cm more that cost the style's full weight


@routine
def find_main_body(battle: Battle, s: int) -> None:
    """As a side's turn starts, sum where its models stand and how far they will move, by power."""
    side = battle.sides[s]
    body = side.main_body
    body.power = body.x = body.y = body.advance = 0.0
    for n in range(side.standing_count):
        k = side.standing[n]
        power = _mobile_power(battle.models[k])
        body.power += power
        body.x += power * battle.table.x[k]
        body.y += power * battle.table.y[k]
        if battle.models[k].last_attack_value == 0:
            body.advance += power * battle.models[k].speed * _USUAL_ADVANCE


@inlined
def _mobile_power(model: Model) -> float:
    """A model's weight in the main body: its power, or 0 if it cannot move."""
    if model.speed > 0:
        return model.power
    return 0.0


@inlined
def find_front(battle: Battle, i: int) -> None:
    """Note which way model i's worst threat lies, and how far that way its friends will be."""
    outlook = battle.outlook
    table = battle.table
    body = battle.sides[battle.models[i].side].main_body
    own_power = _mobile_power(battle.models[i])
    others = body.power - own_power
    outlook.has_support = others > own_power / 2
    outlook.front = FAR
    if others > own_power + 1e-6 and outlook.threats.count > 0 and outlook.caution > 0:
        dx, dy, _ = toward(table, i, outlook.threats.models[0])
        x, y = body.x - own_power * table.x[i], body.y - own_power * table.y[i]
        outlook.forward_x, outlook.forward_y = dx, dy
        outlook.front = (x * dx + y * dy) / others + body.advance / body.power


@inlined
def formation_cost(battle: Battle, i: int, x: float, y: float) -> float:
    """The points that model i loses by idling far from the main body. This takes lanes too."""
    me = battle.models[i]
    outlook = battle.outlook
    if outlook.front == FAR:
        return 0.0 * x
    style = battle.sides[me.side].style
    ahead = x * outlook.forward_x + y * outlook.forward_y
    ahead -= outlook.front
    if me.last_effect > me.first_aura:  # its friends lose its aura with it, so it keeps behind
        ahead += _ABREAST
    cost = style.lone_cost * max(ahead - _ABREAST, 0.0) * outlook.caution
    cost += style.straggling_cost * max(-_ABREAST - ahead, 0.0)
    return me.worth * cost / _STRIDE
