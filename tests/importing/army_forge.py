"""A made-up army book, as Army Forge would write it."""

import json
from pathlib import Path


def rule(name, rating=None):
    return {"name": name} | ({} if rating is None else {"rating": rating})


def weapon(name, attacks, reach=None, *rules, count=1, **more):
    keys = {"name": name, "attacks": attacks, "count": count, "specialRules": list(rules)}
    return keys | ({"range": reach} if reach else {}) | more


def item(name, *content, count=1):
    return {"name": name, "content": list(content), "count": count}


def option(uid, costs, *gains):
    prices = [{"unitId": unit, "cost": cost} for unit, cost in costs.items()]
    return {"uid": uid, "cost": 999, "costs": prices, "gains": list(gains)}


def section(uid, variant, targets, *options, affects=None):
    keys = {"uid": uid, "label": f"Section {uid}", "variant": variant, "targets": targets}
    return keys | {"affects": affects, "options": list(options)}


def unit(id, name, size, cost, rules, weapons, items=(), upgrades=()):
    keys = {"id": id, "name": name, "size": size, "cost": cost, "quality": 4, "defense": 5}
    return keys | {"rules": rules, "weapons": weapons, "items": [*items], "upgrades": [*upgrades]}


def book(version="1.0"):
    sling, stick = weapon("Sling", 1, 18, count=5), weapon("Stick", 1, count=5)
    pony = item("Pony", rule("Fast"), rule("Tough", 3), weapon("Saddle Gun", 2, 12))
    one, every = {"type": "exactly", "value": 1}, {"type": "all"}
    units = [
        unit("c", "Chief", 1, 60, [rule("Hero"), rule("Tough", 3)], [weapon("Club", 3)], (), "H"),
        unit(
            "m",
            "Moles",
            5,
            100,
            [rule("Strider")],
            [sling, stick],
            [item("Lid", rule("Shielded"), count=5)],
            "M",
        ),
        unit(
            "w",
            "Worm",
            1,
            200,
            [rule("Tough", "6"), rule("Impact", "+3"), rule("Tunnel", 2)],
            [weapon("Jaws", 2, None, rule("AP", 1), count=2, attacksMultiplier=2)],
        ),
        unit("s", "Seer", 1, 80, [rule("Hero"), rule("Caster", 2)], [weapon("Wand", 1)]),
    ]
    of_heroes = [
        section("h1", "upgrade", [], option("pony", {"c": 40}, pony)),
        section("h2", "replace", ["Saddle Gun"], option("big", {"c": 10}, weapon("Cannon", 1, 24))),
        section("h3", "upgrade", [], option("drum", {"c": 15}, item("Drum", rule("Furious Aura")))),
    ]
    of_moles = [
        section(
            "m1", "replace", ["Sling"], option("bow", {"m": 5}, weapon("Bow", 2, 24)), affects=one
        ),
        section(
            "m2",
            "replace",
            ["Lids", "Sticks"],
            option("axe", {"m": 20}, weapon("Axe", 2)),
            affects=every,
        ),
    ]
    spells = [
        ("Quake", 1, 'Pick one enemy unit within 12", which takes 4 hits with AP(1).'),
        (
            "Dust",
            2,
            'Pick up to two friendly units within 12", which get Evasive once (next time).',
        ),
    ]
    return {
        "uid": "b1",
        "name": "Burrowers",
        "versionString": version,
        "gameSystemId": 2,
        "units": units,
        "upgradePackages": [
            {"uid": "H", "sections": of_heroes},
            {"uid": "M", "sections": of_moles},
        ],
        "specialRules": [{"id": "t", "name": "Tunnel", "description": "It digs."}],
        "spells": [{"name": n, "threshold": cost, "effect": words} for n, cost, words in spells],
    }


def saved(name, document):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_text(json.dumps(document))
    return name
