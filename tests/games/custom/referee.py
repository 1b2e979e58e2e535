"""Reads a battle's log with no help from the engine, and fails on anything illegal."""

import math
from collections import Counter, defaultdict

from analyzer.dice.expressions import bind, is_number
from analyzer.games.custom.battle.log import What, Why
from analyzer.games.custom.data.vocabulary import Period, Role, Verb, Whom

SLACK = 0.05
TOUCH = 0.05  # by which the rules stretch a distance
AFTER_AN_ATTACK = {What.ACTION, What.ROUND, What.STATUS, What.MARKER, What.ARRIVES, What.GETS_IN}
WHILE_PAYING = {What.ROLL, What.PAYS, What.COUNTER, What.POOL}


class Referee:
    def __init__(self, game, record):
        self.rules, self.table = game.loaded.ruleset, game.loaded.scenario
        self.actions = record.actions
        starts = {id: counter.start for id, counter in self.rules.counters.items()}
        self.common = game.loaded.system.rules
        self.record, self.sides = record, record.sides
        self.hp, self.at, self.radius, self.widest = Counter(), {}, {}, Counter()
        self.models = defaultdict(list)  # each unit's profiles, in the order that they die
        self.counters = defaultdict(lambda: Counter(starts))
        self.holders, self.scores, self.spent = {}, [0, 0], Counter()
        self.playing, self.route, self.seen = -1, [], Counter()
        self.round, self.fighting, self.markers_checked = 0, [], 0
        self.pools = [{id: pool.start for id, pool in self.rules.pools.items()} for _side in "ab"]
        self.owed = []  # payments and spends that the log has yet to show, each with its unit
        self.used, self.dead = Counter(), defaultdict(list)
        self.turn, self.actor, self.allowed = 0, None, 0
        self.weapon = self.reaction = None
        self.aboard = {}  # each passenger's transport
        for event in record.events:
            self.seen[event.what] += 1
            assert not self.owed or event.what in WHILE_PAYING
            if self.reaction and event.what in (What.ATTACKS, *AFTER_AN_ATTACK):
                for i in self.reaction:
                    self.close_ranks(i)
                self.reaction = None
            while self.fighting and event.what in AFTER_AN_ATTACK:
                self.close_ranks(self.fighting.pop(0))
            if read := getattr(self, event.what.name.lower() + "_", None):
                read(event.who, event.whom, event.place, *event.values)
        assert self.pools == record.pools
        assert [self.hp[i] for i in range(len(self.sides))] == record.hp

    def circle_of(self, i):
        """Two bases stand side by side, and more take 1.3 times the width of their area."""
        count = len(self.models[i])
        return self.widest[i] * {1: 1, 2: 2}.get(count, 1.3 * math.sqrt(count))

    def close_ranks(self, i):
        """After a move or an attack, a unit that is in no melee shrinks to the models it has."""
        if self.hp[i] > 0 and not self.engaged_with(i, TOUCH):
            self.radius[i] = min(self.circle_of(i), self.radius[i])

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

    def gets_in_(self, who, whom, *_values):
        assert self.sides[who] == self.sides[whom]
        if self.round:
            assert self.gap(who, whom) <= self.rules.transport.within + TOUCH + SLACK
            assert not self.engaged_with(who)
        self.aboard[who] = whom
        self.at.pop(who, None)
        riders = [i for i, transport in self.aboard.items() if transport == whom]
        most = max(roster.carries or 0 for roster in self.rules.rosters.values())
        assert sum(len(self.models[i]) for i in riders) <= most

    def gets_out_(self, who, whom, place, is_wreck, *_values):
        assert self.aboard.pop(who) == whom
        assert is_wreck == (self.hp[whom] == 0)
        while self.fighting and not is_wreck:
            self.close_ranks(self.fighting.pop(0))
        self.at[who], self.radius[who] = place, self.circle_of(who)
        assert self.gap(who, whom) <= self.rules.transport.within + SLACK
        assert all(self.gap(who, other) > -2 * SLACK for other in self.others(who))
        assert not self.engaged_with(who)

    def round_(self, _who, _whom, _place, number, side, _c):
        assert number <= self.table.turns
        self.playing, self.spent = side, Counter()
        self.turn += 1
        if number > self.round:
            self.round = number
            for name, counter in self.rules.counters.items():
                if counter.lasts == "round":
                    assert not any(counters[name] for counters in self.counters.values())

    def counter_(self, who, _whom, _place, number, value, _c):
        name, counter = list(self.rules.counters.items())[number]
        assert 0 <= value <= counter.most
        self.settle((who, name, self.counters[who][name] - value))
        self.counters[who][name] = value

    def pool_(self, side, _whom, _place, number, value, change):
        name, pool = list(self.rules.pools.items())[number]
        assert 0 <= value == self.pools[side][name] + change <= pool.most
        self.settle(("AB"[side], name, -change))
        self.pools[side][name] = value

    def settle(self, debt):
        if debt in self.owed:
            self.owed.remove(debt)

    def pays_(self, who, _whom, _place, number, left, _c):
        payment = self.record.payments[number]
        self.settle((who, payment))
        if payment.uses and payment.per != Period.ATTACK:
            period = {Period.ROUND: self.round, Period.TURN: self.turn}.get(payment.per)
            self.used[who, payment, period] += 1
            assert 0 <= left <= payment.uses - self.used[who, payment, period]
        for spend in payment.spends:
            name = list(self.rules.pools if spend.is_pool else self.rules.counters)[spend.index]
            self.owed.append(("AB"[self.sides[who]] if spend.is_pool else who, name, spend.amount))

    def action_(self, who, whom, _place, number, distance, phase):
        action, turn = self.actions[number], self.rules.turn
        self.action, self.allowed = action.written, distance / 100
        self.actor = who
        assert self.hp[who] > 0
        assert who not in self.aboard
        self.owed += [(who, p) for p in (action.payment, action.shared_payment) if p]
        if action.ability:
            held = [*self.common, *(a for model in self.models[who] for a in model.abilities)]
            assert action.ability in [ability.id for ability in held]
        if self.action.target:
            assert (self.sides[who] == self.sides[whom]) == (self.action.target == "friend")
            assert self.gap(who, whom) <= action.within + TOUCH + SLACK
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

    def moves_(self, who, _whom, place, distance, why, _c):
        route, self.route = [*self.route, place], []
        by_rule = {Why.ACTION: self.allowed, Why.MELEE: self.rules.engagement.step_back}
        allowed = by_rule.get(why, distance / 100)  # the log does not say what an effect allows
        assert sum(map(math.dist, route, route[1:])) <= allowed + SLACK
        assert 0 <= place[0] <= self.table.width
        assert 0 <= place[1] <= self.table.depth
        assert math.dist(route[0], self.at[who]) < SLACK
        self.at[who] = place
        assert all(self.gap(who, other) > -SLACK for other in self.others(who))
        if why == Why.ACTION:
            assert who == self.actor
            self.close_ranks(who)

    def attacks_(self, who, whom, _place, distance, _cover, why):
        assert self.sides[who] != self.sides[whom]
        assert min(self.hp[who], self.hp[whom]) > 0
        self.distance, self.why = distance / 100, why
        if why == Why.EFFECT:  # in the games that are checked, only an enemy's action sets one off
            assert whom == self.actor, "a reaction to no action"
            self.reaction = who, whom
        else:
            self.fighting += [who, whom]
        if why == Why.ACTION:
            assert who == self.actor
            assert self.action.attack
        elif why in (Why.MELEE, Why.FIRST):
            assert self.rules.engagement.strike_back
            assert whom == self.actor
        assert abs(max(self.gap(who, whom), 0) - self.distance) < SLACK
        if self.engaged_with(who):
            assert whom in self.engaged_with(who, SLACK)

    def weapon_(self, who, whom, _place, number, count, _c):
        weapon, engagement = self.record.weapons[number], self.rules.engagement
        assert count <= len(self.models[who])
        reach = max(weapon.range, engagement.within)
        assert weapon.min_range - SLACK <= self.distance <= reach + SLACK
        if not weapon.is_melee and self.engaged_with(whom) and self.why != Why.EFFECT:
            assert self.distance <= engagement.shoot_into + SLACK
        self.weapon, self.target = weapon, whom

    def splashes_(self, _who, whom, *_values):
        assert self.weapon.area
        assert self.gap(self.target, whom) <= self.weapon.area + TOUCH + SLACK

    def loses_(self, who, _whom, _place, hp, models, _c):
        self.hp[who] -= hp
        assert models <= len(self.models[who])
        self.dead[who] += self.models[who][:models]
        del self.models[who][:models]
        full = [model.stats["hp"] for model in self.models[who]]
        assert sum(full[1:]) < self.hp[who] <= sum(full) if full else self.hp[who] == 0

    def heals_(self, who, _whom, _place, hp, *_values):
        self.hp[who] += hp

    def revives_(self, who, _whom, place, profile, *_values):
        if not self.models[who]:
            self.at[who] = place
            assert all(self.gap(who, other) > -SLACK for other in self.others(who))
            self.counters[who] = Counter(
                {id: n for id, n in self.counters[who].items() if self.rules.counters[id].start}
            )
        model = self.dead[who].pop()
        assert model is self.record.profiles[profile]
        self.models[who].insert(0, model)
        self.hp[who] += model.stats["hp"]

    def control_of(self, i, model):
        """None if it rests on more than the log tells."""
        known = {f"attacker.{name}": self.counters[i][name] for name in self.rules.counters}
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
