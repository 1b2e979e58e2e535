"""Reads a battle's log with no help from the engine, and fails on anything illegal."""

import math
from collections import Counter

from analyzer.games.custom.battle.log import What

SLACK = 0.05


class Referee:
    def __init__(self, game, battle):
        self.rules, self.table = game.loaded.ruleset, game.loaded.scenario
        self.actions = list(game.loaded.system.actions.values())
        self.packed = game.packed
        self.units = battle["position"]["units"][: battle["table"]["base_count"]]
        self.sides = [int(unit["side"]) for unit in self.units]
        self.hp, self.models, self.at = Counter(), Counter(), {}
        self.holders, self.scores, self.spent = {}, [0, 0], Counter()
        self.playing, self.route, self.seen = -1, [], Counter()
        for event in battle["log"]["events"][: battle["log"]["count"]]:
            what = What(event["what"])
            self.seen[what] += 1
            read = getattr(self, what.name.lower() + "_", None)
            if read:
                place = float(event["x"]), float(event["y"])
                read(int(event["who"]), int(event["whom"]), place, *event["values"][:3].tolist())

    @property
    def all_alone(self):
        """Then each base keeps its size, and the log is enough to measure gaps."""
        return not self.rules.turn.units

    def gap(self, i, j):
        radii = self.units[i]["model_radius"] + self.units[j]["model_radius"]
        return math.dist(self.at[i], self.at[j]) - radii

    def others(self, i):
        return [j for j in self.at if j != i and self.hp[j] > 0]

    def engaged_with(self, i, slack=-SLACK):
        near = [j for j in self.others(i) if self.gap(i, j) <= self.rules.engagement.within + slack]
        return [j for j in near if self.sides[j] != self.sides[i]]

    def models_(self, who, _whom, _place, profile, count, _c):
        self.hp[who] += count * self.packed.profiles[profile].stats["hp"]
        self.models[who] += count

    def status_(self, who, _whom, place, models, _wounds, is_out):
        assert models == self.models[who]
        if not is_out:
            assert math.dist(self.at.setdefault(who, place), place) < SLACK or not self.all_alone

    def arrives_(self, who, _whom, place, *_values):
        self.at[who] = place

    def round_(self, _who, _whom, _place, number, side, _c):
        assert number <= self.table.turns
        self.playing, self.spent = side, Counter()

    def action_(self, who, _whom, _place, number, distance, phase):
        self.action, self.allowed, turn = self.actions[number], distance / 100, self.rules.turn
        assert self.hp[who] > 0
        self.spent[who, phase] += self.action.cost
        self.spent[who, phase, number] += 1
        assert self.spent[who, phase] <= turn.actions
        assert self.spent[who, phase, number] <= (self.action.most or math.inf)
        if self.playing >= 0 and self.sides[who] != self.playing:
            assert list(turn.phases)[phase] in turn.shared_phases
        if self.all_alone and self.action.move and self.action.engaged in (None, "never"):
            assert not self.engaged_with(who)

    def corner_(self, _who, _whom, place, *_values):
        self.route.append(place)

    def moves_(self, who, _whom, place, _distance, is_step_back, _c):
        route, self.route = [*self.route, place], []
        allowed = self.rules.engagement.step_back if is_step_back else self.allowed
        assert sum(map(math.dist, route, route[1:])) <= allowed + SLACK
        assert 0 <= place[0] <= self.table.width
        assert 0 <= place[1] <= self.table.depth
        if self.all_alone:
            assert math.dist(route[0], self.at[who]) < SLACK
        self.at[who] = place
        if self.all_alone:
            assert all(self.gap(who, other) > -SLACK for other in self.others(who))

    def attacks_(self, who, whom, _place, distance, _cover, is_back):
        assert self.sides[who] != self.sides[whom]
        assert min(self.hp[who], self.hp[whom]) > 0
        assert self.rules.engagement.strike_back if is_back else self.action.attack
        self.distance = distance / 100
        if self.all_alone:
            assert abs(max(self.gap(who, whom), 0) - self.distance) < SLACK
            if self.engaged_with(who):
                assert whom in self.engaged_with(who, SLACK)

    def weapon_(self, who, whom, _place, number, count, _c):
        weapon, engagement = self.packed.weapons[number], self.rules.engagement
        assert count <= self.models[who]
        reach = max(weapon.range, engagement.within)
        assert weapon.min_range - SLACK <= self.distance <= reach + SLACK
        if self.all_alone and not weapon.is_melee and self.engaged_with(whom):
            assert self.distance <= engagement.shoot_into + SLACK

    def loses_(self, who, _whom, _place, hp, models, _c):
        self.hp[who] -= hp
        self.models[who] -= models
        assert self.hp[who] >= self.models[who] >= 0
        assert (self.hp[who] > 0) == (self.models[who] > 0)

    def heals_(self, who, _whom, _place, hp, *_values):
        self.hp[who] += hp

    def marker_(self, number, _whom, place, holder, *_values):
        before = self.holders.get(number)
        self.holders[number] = holder
        if before is None or not self.all_alone:
            return
        gaps = {
            i: math.dist(self.at[i], place)
            - self.units[i]["model_radius"]
            - self.table.marker_range
            for i in self.others(None)
        }
        if any(0 < gap < SLACK for gap in gaps.values()):
            return  # too close to call
        a, b = (sum(g <= 0 and self.sides[i] == s for i, g in gaps.items()) for s in (0, 1))
        if a == b == 0:
            assert holder == (before if self.table.keeps else -1)
        elif a == b or (a and b and self.table.holding == "alone"):
            assert holder == -1
        else:
            assert holder == (b > a)

    def scores_(self, side, _whom, _place, held, score, _c):
        assert held == sum(holder == side for holder in self.holders.values())
        self.scores[side] += held
        assert score == self.scores[side]
