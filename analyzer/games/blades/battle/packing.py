"""A ruleset as the fields of the kernels' records. Editing data changes these, and no code."""

from typing import Any

from analyzer.games.blades.data.loading import Loaded
from analyzer.games.blades.data.profiles import Profile, Stats, stats_of
from analyzer.games.blades.data.schema import BladesRuleset, Mutation
from analyzer.games.blades.data.vocabulary import Crowd, Stat, lower_name
from analyzer.skirmish.records import NOBODY

Fields = dict[str, Any]

_HEDGE_THICKNESS = 1.0  # cm
_LANE_MARGIN = 0.2  # the cm by which a lane between pieces of terrain is wider than any base


def pack_rule_tables(ruleset: BladesRuleset) -> Fields:
    """The fields of the `RuleTables` record."""
    base, tables = ruleset.base, ruleset.tables
    length = ruleset.length
    # The table is indexed by face, and row 0 is a sane model.
    insanity = [{}, *(row.gives for row in tables.insanity.table)]
    return base.model_dump() | {
        "lengths": base.lengths.as_list(),
        "leader_range": length(base.leader_range),
        "gruesome_range": length(base.gruesome_range),
        "spell_ranges": [length(name) for name in base.spell_ranges],
        "friend_hit_up_to": [getattr(tables.evil, lower_name(crowd)) for crowd in Crowd],
        "wrath_range": length(tables.evil.wrath_range),
        "wrath_failures": tables.evil.wrath_failures,
        "trap_length": length(tables.traps.length),
        "trap_reach": tables.traps.reach,
        "crossing_dice": tables.traps.crossing_dice,
        "backfire_strength": tables.traps.own_strength,
        "most_traps": tables.traps.most,
        "breath_range": length(tables.potions.breath_range),
        "phobias": [list(ruleset.kinds).index(kind) for kind in tables.phobia],
        "insanity_on_terror": tables.insanity.again_on_terror,
        "insanities": [{"stats": stats_of(0, 0, [dict(gives.items())])} for gives in insanity],
        "mutation_successes": tables.mutation.successes,
        "mutates_on": tables.mutation.on,
        "mutations": [_pack_mutation(row) for row in tables.mutation.table],
        "return_dice": tables.immortal.dice,
        "return_successes": tables.immortal.successes,
        "raising_actions": tables.necromancy.actions,
        "raising_range": length(tables.necromancy.range),
        "raised": {"stats": stats_of(0, 0, [ruleset.abilities[tables.necromancy.becomes].gives])},
        "raised_quality": tables.necromancy.quality,
    }


def _pack_mutation(row: Mutation) -> Fields:
    stats = [Stat[name.upper()] for name in row.raises]
    second = stats[1] if len(stats) > 1 else NOBODY
    return {"first": stats[0], "second": second, "most": row.most}


def pack_model(stats: Stats) -> Fields:
    """The fields of a `Model` record that a single roll needs."""
    return {
        "stats": stats,
        "base_quality": stats[Stat.QUALITY],
        "feared_kind": NOBODY,
        "prey": NOBODY,
        "mouth": NOBODY,
        "swarm_head": NOBODY,
    }


def pack_profile(loaded: Loaded, profile: Profile, number: int, roster: int) -> Fields:
    """The fields of a `Model` record for a battle.

    `number` is the profile's index among the profiles, and `roster` its index among all rosters.
    """
    scenario = loaded.scenario
    kinds = list(loaded.ruleset.kinds)
    wider_kind = loaded.ruleset.kinds[profile.kind].within
    if wider_kind not in kinds:
        wider_kind = profile.kind
    base_width = scenario.big_base if profile.stats[Stat.SIZE] > 0 else scenario.base
    return pack_model(profile.stats) | {
        "profile": number,
        "roster": roster,
        "kind": kinds.index(profile.kind),
        "wider_kind": kinds.index(wider_kind),
        "prey": kinds.index(profile.prey),
        "can_be_raised": profile.stats[Stat.ARTIFICIAL] <= 0,
        "radius": base_width / 2,
    }


def pack_setting(loaded: Loaded) -> Fields:
    """The fields of the `Setting` record."""
    scenario = loaded.scenario
    unchanged = {"width", "depth", "zone", "spacing", "sight", "in_the_open", "beside"}
    unchanged |= {"pools", "pool_radius", "woods", "marshes", "sands", "patch_radius"}
    unchanged |= {"turns", "draw_margin"}
    return scenario.model_dump(include=unchanged) | {
        "distance": -1.0 if scenario.distance is None else scenario.distance,
        "lane": max(scenario.base, scenario.big_base) + _LANE_MARGIN,
        "walls": _pack_pieces(scenario.walls, scenario.wall_length, scenario.wall_thickness),
        "hedges": _pack_pieces(scenario.hedges, scenario.hedge_length, _HEDGE_THICKNESS),
    }


def _pack_pieces(count: int, span: list[float], thickness: float) -> Fields:
    return {"count": count, "shortest": min(span), "longest": max(span), "thickness": thickness}
