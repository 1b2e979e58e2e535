"""Urban's rosters as a price formula sees them: all but their special abilities."""

from collections.abc import Iterator, Mapping
from functools import partial
from typing import Any

from pydantic import ValidationError

from analyzer.games.space import UNLIMITED, Arm, Kind, Space, Stat, Unit, ability
from analyzer.games.urban.data.damage import Damage
from analyzer.games.urban.data.loading import Loaded
from analyzer.games.urban.data.profiles import Profile, Squad
from analyzer.games.urban.data.schema import ANY_RANGE, Weapon
from analyzer.language import _, term

_MODEL = ("hp", "defence", "magic_defence", "speed")
_FLAGS = ("indirect", "heavy", "armour_piercing", "extra")
_SHAPES = ("area", "sweep", "ricochet", "cone", "strip")
_SIZES = (*_SHAPES, "knockback", "pierce", "min_range")
_TOO_SPECIAL = ("chain", "pool", "leap", "beside")


def space_of(loaded: Loaded) -> Space:
    squads = loaded.squads.values()
    weapons = [w for squad in squads for profile in squad.profiles for w in _plain(profile)]
    rolls = {_usual(w.damage): str(w.damage) for w in weapons if w.damage}
    titles = ("HP", _("defence"), _("magic defence"), _("speed"))
    weapon = [
        Stat("damage", _("damage (its mean, less 1 for each die after the first)"), words=rolls),
        Stat("range", _("range"), is_range=True),
        Stat("uses", _title("uses"), absent=UNLIMITED),
        *(
            Stat(key, _title(key), -1 if key == "min_range" else 1, 0, "shape" * (key in _SHAPES))
            for key in _SIZES
        ),
        ability("magic", _("magic damage")),
        ability("melee_too", _("also in melee"), is_boon=True),
        *(ability(key, _title(key), is_boon=key != "heavy") for key in _FLAGS),
    ]
    return Space(
        [Stat(key, title) for key, title in zip(_MODEL, titles, strict=True)],
        weapon,
        {squad.id: tuple(map(_kind, squad.profiles)) for squad in squads},
        partial(_roster, rolls),
        {squad.id: list(dict.fromkeys(_left_out(squad))) for squad in squads},
    )


def _title(key: str) -> str:
    return term("property", key.replace("_", "-"))


def _usual(damage: Damage) -> float:
    """What a roll deals on average at defence 0, but for its crits."""
    return damage.mean - max(damage.count - 1, 0)


def _plain(profile: Profile) -> list[Weapon]:
    """The weapons that a model has without its abilities, and that a few numbers describe."""
    weapons = [arm.weapon for arm in profile.arms if not (arm.ability or arm.reserved)]
    return [
        weapon
        for weapon in weapons
        if weapon.damage
        and weapon.range < ANY_RANGE
        and not any(getattr(weapon, key) for key in _TOO_SPECIAL)
    ]


def _left_out(squad: Squad) -> Iterator[str]:
    yield from (str(each.name) for each in squad.abilities)
    for profile in squad.profiles:
        plain = _plain(profile)
        others = [arm for arm in profile.arms if not arm.ability and arm.weapon not in plain]
        yield from (str(arm.weapon.name) for arm in others)


def _kind(profile: Profile) -> Kind:
    values = {key: getattr(profile, key) for key in _MODEL}
    return Kind(profile.count, values, tuple(map(_arm, _plain(profile))))


def _arm(weapon: Weapon) -> Arm:
    assert weapon.damage
    others = {key: getattr(weapon, key) for key in (*_SIZES, *_FLAGS, "uses")}
    others |= {"magic": weapon.type == "magic", "melee_too": weapon.melee and weapon.shoots}
    values = {key: float(value) for key, value in others.items() if value}
    return Arm(not weapon.shoots, {"damage": _usual(weapon.damage), "range": weapon.range} | values)


def _roster(rolls: Mapping[float, str], unit: Unit) -> dict[str, Any] | None:
    models = []
    for kind in unit:
        weapons = [_weapon(rolls, arm, n) for n, arm in enumerate(kind.arms, 1)]
        try:
            for weapon in weapons:
                Weapon.model_validate(weapon)
        except ValidationError:
            return None
        models.append({"count": kind.count, **_whole(kind.values), "weapons": weapons})
    return {"models": models}


def _weapon(rolls: Mapping[float, str], arm: Arm, number: int) -> dict[str, Any]:
    weapon = _whole(arm.values) | {key: True for key in _FLAGS if key in arm.values}
    weapon["damage"] = rolls[arm.values["damage"]]
    weapon["type"] = "magic" if weapon.pop("magic", 0) else "physical"
    weapon["melee"] = bool(weapon.pop("melee_too", 0)) or arm.is_melee
    return {"name": f"weapon {number}", **weapon}


def _whole(values: Mapping[str, float]) -> dict[str, Any]:
    return {key: int(value) if value == int(value) else value for key, value in values.items()}
