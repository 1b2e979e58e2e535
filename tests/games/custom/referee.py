"""Reads a battle's log with no help from the engine, and fails on anything illegal."""

import math
from collections import Counter, defaultdict

from analyzer.dice.expressions import bind, is_number
from analyzer.games.custom.battle.log import What
from analyzer.games.custom.data.vocabulary import Role, Verb, Whom

SLACK = 0.05
TOUCH = 0.05  # by which the rules stretch a distance
AFTER_AN_ATTACK = {What.ACTION, What.ROUND, What.STATUS, What.MARKER, What.ARRIVES}


class Referee:
    def __init__(self, game, record):
        self.rules, self.table = game.loaded.ruleset, game.loaded.scenario
        self.actions = list(game.loaded.system.actions.values())
        self.common = game.loaded.system.rules
        self.record, self.sides = record, record.sides
        self.hp, self.at, self.radius, self.widest = Counter(), {}, {}, Counter()
        self.models = defaultdict(list)  # each unit's profiles, in the order that they die
        self.counters = defaultdict(Counter)
        self.holders, self.scores, self.spent = {}, [0, 0], Counter()
        self.playing, self.route, self.seen = -1, [], Counter()
        self.round, self.fighting, self.markers_checked = 0, [], 0
        for event in record.events:
            self.seen[event.what] += 1
            while self.fighting and event.what in AFTER_AN_ATTACK:
                self.close_ranks(self.fighting.pop(0))
            if read := getattr(self, event.what.name.lower() + "_", None):
                read(event.who, event.whom, event.place, *event.values)

    def circle_of(self, i):
        """Two bases stand side by side, and more take 1.3 times the width of their area."""
        count = len(self.models[i])
        return self.widest[i] * {1: 1, 2: 2}.get(count, 1.3 * math.sqrt(count))

    def close_ranks(self, i):
        """After a move or an attack, a unit that is in no melee shrinks to the models it has."""
        if self.hp[i] > 0 and not self.engaged_with(i, TOUCH):
            self.radius[i] = self.circle_of(i)

    def gap(self, i, j):
        return math.dist(self.at[i], self.at[j]) - self.radius[i] - self.radius[j]

    def others(self, i):
        return [j for j in self.at if j != i and self.hp[j] > 0]

    def engaged_with(self, i, slack=-SLACK):
        near = [j for j in self.others(i) if self.gap(i, j) <= self.rules.engagement.within + slack]
        return [j for j in near if self.sides[j] != self.sides[i]]

    def models_(self, who, _whom, _place, profile, count, _c):
        profile = self.record.profiles[profile]
        self.hp[who] += count * profile.stats["hp"]
        self.models[who] += [profile] * count
        self.widest[who] = max(self.widest[who], profile.stats.get("base", self.table.base) / 2)
        self.radius[who] = self.circle_of(who)

    def status_(self, who, _whom, place, models, _wounds, is_out):
        assert models == len(self.models[who])
        if not is_out:
            assert math.dist(self.at.setdefault(who, place), place) < SLACK

    def arrives_(self, who, _whom, place, *_values):
        self.at[who] = place

    def round_(self, _who, _whom, _place, number, side, _c):
        assert number <= self.table.turns
        self.playing, self.spent = side, Counter()
        if number > self.round:
            self.round = number
            for counters in self.counters.values():
                for name in self.lasting("round"):
                    counters[name] = 0

    def lasting(self, time):
        return [name for name, counter in self.rules.counters.items() if counter.lasts == time]

    def counter_(self, who, _whom, _place, number, value, _c):
        name, counter = list(self.rules.counters.items())[number]
        assert 0 <= value <= counter.most
        self.counters[who][name] = value

    def action_(self, who, _whom, _place, number, distance, phase):
        self.action, self.allowed, turn = self.actions[number], distance / 100, self.rules.turn
        assert self.hp[who] > 0
        self.spent[who, phase] += self.action.cost
        self.spent[who, phase, number] += 1
        assert self.spent[who, phase] <= turn.actions
        assert self.spent[who, phase, number] <= (self.action.most or math.inf)
        if self.playing >= 0 and self.sides[who] != self.playing:
            assert list(turn.phases)[phase] in turn.shared_phases
        if self.action.move and self.action.engaged in (None, "never"):
            assert not self.engaged_with(who)

    def corner_(self, _who, _whom, place, *_values):
        self.route.append(place)

    def moves_(self, who, _whom, place, _distance, is_step_back, _c):
        route, self.route = [*self.route, place], []
        allowed = self.rules.engagement.step_back if is_step_back else self.allowed
        assert sum(map(math.dist, route, route[1:])) <= allowed + SLACK
        assert 0 <= place[0] <= self.table.width
        assert 0 <= place[1] <= self.table.depth
        assert math.dist(route[0], self.at[who]) < SLACK
        self.at[who] = place
        assert all(self.gap(who, other) > -SLACK for other in self.others(who))
        if not is_step_back:
            self.close_ranks(who)

    def attacks_(self, who, whom, _place, distance, _cover, is_back):
        assert self.sides[who] != self.sides[whom]
        assert min(self.hp[who], self.hp[whom]) > 0
        assert self.rules.engagement.strike_back if is_back else self.action.attack
        self.distance = distance / 100
        self.fighting += [who, whom]
        assert abs(max(self.gap(who, whom), 0) - self.distance) < SLACK
        if self.engaged_with(who):
            assert whom in self.engaged_with(who, SLACK)

    def weapon_(self, who, whom, _place, number, count, _c):
        weapon, engagement = self.record.weapons[number], self.rules.engagement
        assert count <= len(self.models[who])
        reach = max(weapon.range, engagement.within)
        assert weapon.min_range - SLACK <= self.distance <= reach + SLACK
        if not weapon.is_melee and self.engaged_with(whom):
            assert self.distance <= engagement.shoot_into + SLACK

    def loses_(self, who, _whom, _place, hp, models, _c):
        self.hp[who] -= hp
        assert models <= len(self.models[who])
        del self.models[who][:models]
        full = [model.stats["hp"] for model in self.models[who]]
        assert sum(full[1:]) < self.hp[who] <= sum(full) if full else self.hp[who] == 0

    def heals_(self, who, _whom, _place, hp, *_values):
        self.hp[who] += hp

    def control_of(self, i, model):
        """None if it rests on more than the log tells."""
        by_actions = {name for action in self.actions for name in action.add}
        told = self.rules.counters.keys() - by_actions - set(self.lasting("turn"))
        known = {f"attacker.{name}": self.counters[i][name] for name in told}
        changes = [
            change
            for ability in (*self.common, *model.abilities)
            for change in ability.changes
            if (change.name, change.role) == ("attacker.control", Role.ATTACKER)
        ]
        control = model.stats.get("control", 1)
        for change in sorted(changes, key=lambda change: change.verb):
            holds, value = bind(change.condition, known), bind(change.value, known)
            if change.whom != Whom.SELF or not (is_number(holds) and is_number(value)):
                return None
            if holds:
                control = value + (control if change.verb == Verb.ADD else 0)
        return max(control, 0)

    def marker_(self, number, _whom, place, holder, *_values):
        before = self.holders.get(number)
        self.holders[number] = holder
        if before is None:
            return
        gaps = {
            i: math.dist(self.at[i], place) - self.radius[i] - self.table.marker_range
            for i in self.others(None)
        }
        controls = {i: [self.control_of(i, model) for model in self.models[i]] for i in gaps}
        if any(0 < gaps[i] < SLACK or None in controls[i] for i in gaps):
            return  # too close to call, or not known
        self.markers_checked += 1
        a, b = (
            sum(sum(controls[i]) for i in gaps if gaps[i] <= 0 and self.sides[i] == side)
            for side in (0, 1)
        )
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
