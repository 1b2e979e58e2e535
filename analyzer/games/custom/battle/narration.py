"""A battle's log in words, and laid out for drawing."""

import math
from collections import Counter, defaultdict
from dataclasses import replace
from typing import Any

from analyzer.games.custom.battle.dice_words import Rolls
from analyzer.games.custom.battle.log import What, Why
from analyzer.games.custom.battle.packing import Packed
from analyzer.games.custom.data.loading import Loaded
from analyzer.games.custom.data.profiles import Profile
from analyzer.games.custom.data.vocabulary import ON_COUNTERS, Outcome, Period
from analyzer.games.custom.data.vocabulary import Event as Cause
from analyzer.language import _, ngettext
from analyzer.skirmish.matchups import Counts
from analyzer.skirmish.narrator import Event, Narrator
from analyzer.skirmish.replay import Frame, Marker, Patch, Point, Replay, Token
from analyzer.skirmish.tally import Tally

# The events that are told as part of the attack or the move that causes them.
_SEQUELS = {Cause.AFTER_ATTACK, Cause.AFTER_ATTACKED, Cause.LOST_MELEE, Cause.FRIEND_LOST}
_SEQUELS |= {Cause.DEATH, Cause.KILL, Cause.AFTER_MOVE, Cause.DISEMBARK, Cause.BAIL_OUT}


class CustomNarrator(Narrator):
    """Tells a log. Each kind of event in `What` goes to the method of the same name."""

    def __init__(self, battle: Any, loaded: Loaded, packed: Packed) -> None:
        self._units = battle["position"]["units"][: battle["table"]["base_count"]]
        self._loaded, self._packed = loaded, packed
        squads = list(loaded.units.values())
        names = []
        for unit in self._units:
            if loaded.ruleset.turn.units:
                names.append(squads[unit["kind"]].name)
            else:
                group = battle["position"]["groups"][unit["last"] - 1]
                names.append(packed.profiles[group["profile"]].name)
        super().__init__(battle, What, self._units["side"], names)
        self._models: dict[int, list[Profile]] = defaultdict(list)  # the next to be hit first
        self._responses = {number: key for key, number in packed.events.items()}
        self._actions, self._payments = list(packed.actions), list(packed.payments)
        self._payments_of_actions = {
            p for a in self._actions for p in (a.payment, a.shared_payment)
        }
        self._scores = [0, 0]
        self._route: list[Point] = []  # the corners of the move that is being logged
        self._places: dict[int, Point] = {}
        self._actor, self._action = -1, ""  # the unit and the name of the latest action
        self._action_is_plain = True
        self._is_unanswered = False  # an attack has begun, and no weapon has been used
        # What has happened since the last line, and is told as one.
        self._heading = ""
        self._is_a_test = False
        self._depth = 1  # of the heading
        self._rolls = Rolls(packed, loaded.ruleset.symbols)
        self._losses: dict[int, Counter[str]] = defaultdict(Counter)
        self._outcomes: dict[object, str] = {}  # each replaces an earlier one about the same thing
        self._costs: dict[object, str] = {}  # the same, for what was used up
        self._changers: dict[str, None] = {}  # the abilities that have changed the rolls
        self._removes = False  # the losses are of whole units, and not wounds
        self._if_nothing = ""  # what is said if there are no losses or outcomes
        kinds = list(loaded.ruleset.terrain.values())
        for patch in battle["ground"]["patches"][: battle["ground"]["patch_count"]]:
            at = float(patch["x"]), float(patch["y"])
            self.patches.append(Patch(kinds[patch["kind"]].looks, at, float(patch["radius"])))

    def replay(self, tally: Counts) -> Replay:
        replay = super().replay(tally)
        self._flush()
        if not self._battle["position"]["progress"]["by_markers"]:
            if replay.winner is None and tally[Tally.AT_LIMIT]:  # wounds break no tie here
                return replace(replay, ending=_("A draw on kills at the turn limit."))
            return replay
        a, b = self._scores
        if replay.winner is None:
            return replace(replay, ending=_("A draw on markers, {a} to {b}.", a=a, b=b))
        words = _("Side {side} wins on markers, {a} to {b}.", side="AB"[replay.winner], a=a, b=b)
        if self._loaded.scenario.kill_score:
            words = _(
                "Side {side} wins on markers and kills. The markers are {a} to {b}.",
                side="AB"[replay.winner],
                a=a,
                b=b,
            )
        return replace(replay, ending=words)

    def say(self, line: str, depth: int = 0) -> None:
        self._flush()
        super().say(line, depth)

    def _flush(self) -> None:
        """Tell the rolls, losses and other outcomes that have gathered since the last line."""
        if self._is_unanswered:
            super().say(_("It holds its fire."), 1)
        if self._heading or self._rolls:
            rolls = self._rolls.words(self._is_a_test)
            if rolls and self._changers:
                rolls = _(
                    "{rolls}; with {abilities}", rolls=rolls, abilities=", ".join(self._changers)
                )
            super().say(": ".join(filter(None, (self._heading, rolls))) + ".", self._depth)
        for line in self._costs.values():
            super().say(line, 1)
        for who, lost in self._losses.items():
            super().say(self._loss_words(who, lost), 1)
        for line in self._outcomes.values():
            super().say(line, 1 if self._heading else self._depth)
        if self._if_nothing and not (self._losses or self._outcomes):
            super().say(self._if_nothing, 1)
        self._heading = self._if_nothing = ""
        self._is_a_test = self._is_unanswered = self._removes = False
        self._depth = 1
        self._rolls.clear()
        self._losses.clear()
        self._outcomes.clear()
        self._costs.clear()
        self._changers.clear()

    def _loss_words(self, who: int, lost: Counter[str]) -> str:
        name, hp = self.names[who], lost["hp"]
        if self._removes:
            return _("{name} is removed.", name=name)
        if not self._models[who]:
            return _("{name} loses {hp} HP, and is destroyed.", name=name, hp=hp)
        if not lost["models"]:
            return _("{name} loses {hp} HP.", name=name, hp=hp)
        return ngettext(
            "{name} loses {hp} HP and {n} model.",
            "{name} loses {hp} HP and {n} models.",
            lost["models"],
            name=name,
            hp=hp,
        )

    def models(self, event: Event) -> None:
        self._models[event.who] += [self._packed.profiles[event.values[0]]] * event.values[1]

    def marker(self, event: Event) -> None:
        holder = None if event.values[0] < 0 else event.values[0]
        marker = Marker((event.x, event.y), self._loaded.scenario.marker_range, holder)
        self.frames[-1].markers[event.who : event.who + 1] = [marker]

    def round(self, event: Event) -> None:
        self._flush()
        number, side = event.values[:2]
        title = _("Round {n}", n=number)
        if side >= 0:
            title = _("Round {n}, side {side}", n=number, side="AB"[side])
        self.frames.append(Frame(title, [], [], [], [], [], markers=[*self.frames[-1].markers]))

    def arrives(self, event: Event) -> None:
        self._places[event.who] = event.x, event.y
        self.say(_("{name} arrives.", name=self.names[event.who]))

    def gets_in(self, event: Event) -> None:
        fields = {"name": self.names[event.who], "other": self.names[event.whom]}
        if len(self.frames) == 1:
            self.say(_("{name} starts aboard {other}.", **fields))
        else:
            self.say(_("{name} gets into {other}.", **fields))

    def gets_out(self, event: Event) -> None:
        self._places[event.who] = event.x, event.y
        fields = {"name": self.names[event.who], "other": self.names[event.whom]}
        if event.values[0]:
            self.say(_("{name} bails out of {other}.", **fields), 1)
        else:
            self.say(_("{name} gets out of {other}.", **fields))

    def trapped(self, event: Event) -> None:
        self.say(_("{name} has no room to bail out.", name=self.names[event.who]), 1)

    def action(self, event: Event) -> None:
        action = self._actions[event.values[0]]
        self._flush()
        self._actor, self._action = event.who, str(action.name)
        self._action_is_plain = not (action.ability or action.payment or action.results)
        if not action.is_special:
            return
        fields = {"name": self.names[event.who], "action": self._action}
        if action.written.target is None or event.whom == event.who:
            self.say(_("{name} takes the action {action}.", **fields))
        else:
            self.say(_("{name} uses {action} on {other}.", other=self.names[event.whom], **fields))
        self._if_nothing = _("Nothing comes of it.")

    def corner(self, event: Event) -> None:
        self._route.append((event.x, event.y))

    def moves(self, event: Event) -> None:
        who = event.who
        distance = event.values[0] / 100
        self._places[who] = event.x, event.y
        self.frames[-1].moves.append((self.sides[who], [*self._route, self._places[who]]))
        self._route = []
        why = Why(event.values[1])
        fields = {"name": self.names[who], "distance": distance}
        if why == Why.MELEE:
            self.say(_("{name} steps back.", name=self.names[who]), 1)
        elif why == Why.ACTION:
            self._tell_move(
                _("{name} ({action}) moves {distance:.1f}.", action=self._action, **fields)
            )
        elif why == Why.PUSH:
            self._outcomes["move", who] = _("{name} is pushed {distance:.1f}.", **fields)
        elif why == Why.PULL:
            self._outcomes["move", who] = _("{name} is pulled {distance:.1f}.", **fields)
        elif why == Why.FLIGHT:
            self._outcomes["move", who] = _("{name} flees {distance:.1f}.", **fields)
        else:
            self._outcomes["move", who] = _("{name} moves {distance:.1f}.", **fields)

    def falls_short(self, event: Event) -> None:
        name, other = self.names[event.who], self.names[event.whom]
        self._tell_move(_("{name} charges {other}, and falls short.", name=name, other=other))

    def _tell_move(self, line: str) -> None:
        """Tell a move, and then any dice for its distance, which were logged before it."""
        super().say(line)
        self._flush()

    def attacks(self, event: Event) -> None:
        who, whom = event.who, event.whom
        distance, cover, why = event.values[:3]
        name = self.names[who]
        if why == Why.DEATH:
            name = _("{name}, as it falls,", name=name)
        elif why == Why.EFFECT:
            self._if_nothing = ""
            name = _("{name}, out of turn,", name=name) if who != self._actor else name
        elif why == Why.ACTION and not self._action_is_plain:
            name = f"{name} ({self._action})"
        fields = {"name": name, "other": self.names[whom], "distance": distance / 100}
        if why == Why.MELEE:
            self.say(_("{name} strikes back.", **fields))
        elif why == Why.FIRST:
            self.say(_("{name} strikes first.", **fields))
        elif cover:
            self.say(_("{name} attacks {other}, {distance:.1f} away and in cover.", **fields))
        else:
            self.say(_("{name} attacks {other}, {distance:.1f} away.", **fields))
        self._is_unanswered = True
        self.frames[-1].attacks.append((self.sides[who], self._places[who], self._places[whom]))

    def weapon(self, event: Event) -> None:
        self._is_unanswered = False
        self._flush()
        name, count = self._packed.weapons[event.values[0]].name, event.values[1]
        self._heading = f"{count} × {name}" if count > 1 else str(name)
        self._if_nothing = _("No damage.")

    def splashes(self, event: Event) -> None:
        self._flush()
        self._heading = _("The blast catches {name}", name=self.names[event.whom])
        self._if_nothing = _("No damage.")

    def roll(self, event: Event) -> None:
        self._rolls.add(*event.values[:3])

    def changes(self, event: Event) -> None:
        self._changers[str(self._packed.use_names[event.values[0]])] = None

    def loses(self, event: Event) -> None:
        self._losses[event.who].update(hp=event.values[0], models=event.values[1])
        for _model in range(event.values[1]):
            self._models[event.who].pop(-1 if event.values[2] else 0)

    def heals(self, event: Event) -> None:
        line = _("{name} regains {hp} HP.", name=self.names[event.who], hp=event.values[0])
        self._outcomes[object()] = line

    def revives(self, event: Event) -> None:
        if self._losses:  # they are told as they were before the model came back
            self._flush()
        who, profile = event.who, self._packed.profiles[event.values[0]]
        self._models[who].insert(len(self._models[who]) if event.values[1] else 0, profile)
        self._places[who] = event.x, event.y
        line = _("{name} gets back its {model}.", name=self.names[who], model=profile.name)
        if self._units[who]["full_models"] == 1:
            line = _("{name} gets up again.", name=self.names[who])
        self._outcomes[object()] = line

    def triggers(self, event: Event) -> None:
        ability, cause = self._responses[event.values[0]]
        self._flush()
        self._depth = 1 if cause in _SEQUELS else 0
        outcomes = {result.outcome for result in ability.results[cause]}
        self._removes = Outcome.REMOVE in outcomes and Outcome.WOUND not in outcomes
        # A rule that every model has, and that only keeps count, is not worth a line.
        keeps_count = outcomes.issubset(ON_COUNTERS) and not (ability.steps or ability.has_options)
        if ability.text or not keeps_count or ability not in self._loaded.system.rules:
            self._heading = f"{self.names[event.who]}, {ability.name}"
            self._is_a_test = True

    def pays(self, event: Event) -> None:
        payment, left = self._payments[event.values[0]], event.values[1]
        fields = {"name": self.names[event.who], "ability": payment.name}
        if payment.uses and payment.per == Period.BATTLE:
            line = _("{name} uses {ability}, with {left} left.", left=left, **fields)
            if self._if_nothing and payment in self._payments_of_actions:  # its use has been told
                line = _("Uses left: {left}.", left=left)
        elif payment in self._payments_of_actions or self._heading.endswith(payment.name):
            return  # its name has just been told
        else:
            line = _("{name} uses {ability}.", **fields)
        self._costs["pays", event.who, payment] = line

    def pool(self, event: Event) -> None:
        number, value, change = event.values[:3]
        id, pool = list(self._loaded.ruleset.pools.items())[number]
        fields = {"side": "AB"[event.who], "pool": pool.name or id, "n": abs(change), "left": value}
        if change < 0:
            self._costs[object()] = _("Side {side}, {pool}: {n} spent, {left} left.", **fields)
        elif self._heading or self._if_nothing:
            self._outcomes[object()] = _(
                "Side {side}, {pool}: {n} gained, {left} in all.", **fields
            )
        else:
            self.say(_("Side {side}, {pool}: {n} gained, {left} in all.", **fields))

    def counter(self, event: Event) -> None:
        number, value, has_expired = event.values[:3]
        id, counter = list(self._loaded.ruleset.counters.items())[number]
        if counter.harm == 0 or (has_expired and counter.lasts in ("turn", "round", "used")):
            self._if_nothing = "" if self._heading == "" else self._if_nothing
            return
        fields = {"name": self.names[event.who], "counter": counter.name or id}
        if has_expired:
            self.say(_("{name} is rid of {counter}.", **fields))
            return
        if value == 0:
            line = _("{name} is rid of {counter}.", **fields)
        elif counter.most > 1:
            line = _("{name} now has {counter} {count}.", count=value, **fields)
        else:
            line = _("{name} now has {counter}.", **fields)
        self._outcomes["counter", event.who, number] = line

    def skips(self, event: Event) -> None:
        self.say(_("{name} loses its turn.", name=self.names[event.who]))

    def scores(self, event: Event) -> None:
        markers_held, self._scores[event.who] = event.values[:2]
        self.say(
            ngettext(
                "Side {side} holds {n} marker, and has scored {score}.",
                "Side {side} holds {n} markers, and has scored {score}.",
                markers_held,
                side="AB"[event.who],
                score=event.values[1],
            )
        )

    def overrules(self, event: Event) -> None:
        gain, name = event.values[0], self.names[event.who]
        self.say(
            _("{name} looks ahead, and finds a plan that is {gain}% better.", name=name, gain=gain)
        )

    def status(self, event: Event) -> None:
        """Draw a unit's models where it stands, or one fallen model if it is destroyed."""
        self._flush()
        who = event.who
        alive, wounds, is_out = event.values[:3]
        self._places[who] = event.x, event.y
        if self._battle["position"]["progress"]["by_markers"]:
            self.frames[-1] = replace(self.frames[-1], score=(self._scores[0], self._scores[1]))
        tokens, side = self.frames[-1].tokens, self.sides[who]
        radius = float(self._units[who]["model_radius"])
        if not alive:
            tokens.append(Token(self.labels[who], side, self._places[who], radius, 0, False))
        if is_out:
            return
        for n, (dx, dy) in enumerate(_clustered(alive, radius)):
            label = self.labels[who] if n == 0 else ""
            health = 1.0
            if n == alive - 1:
                health -= wounds / self._models[who][0].hp
            tokens.append(Token(label, side, (event.x + dx, event.y + dy), radius, health, False))


def _clustered(models: int, radius: float) -> list[Point]:
    """Return places for a unit's bases, touching, about its centre. The first is the topmost."""
    span = range(-math.isqrt(models) - 1, math.isqrt(models) + 2)
    hex_grid = [(radius * (2 * x + y), radius * math.sqrt(3) * y) for x in span for y in span]
    origin = 0.6 * radius, 0.35 * radius  # off the grid, so that a few bases form a tight cluster
    places = sorted(hex_grid, key=lambda at: math.dist(at, origin))[:models]
    middle = [sum(axis) / models for axis in zip(*places, strict=True)]
    return sorted(((x - middle[0], y - middle[1]) for x, y in places), key=lambda at: -at[1])
