"""A battle's log in words, and laid out for drawing."""

import math
from collections import Counter, defaultdict
from dataclasses import replace
from typing import Any

from analyzer.games.custom.battle.log import What
from analyzer.games.custom.battle.packing import Packed
from analyzer.games.custom.data.loading import Loaded
from analyzer.games.custom.data.profiles import Profile
from analyzer.language import _, ngettext
from analyzer.skirmish.matchups import Counts
from analyzer.skirmish.narrator import Event, Narrator
from analyzer.skirmish.replay import Frame, Marker, Point, Replay, Token

_MOST_DICE_SHOWN = 40  # of one step


class CustomNarrator(Narrator):
    """Tells a log. Each kind of event in `What` goes to the method of the same name."""

    def __init__(self, battle: Any, loaded: Loaded, packed: Packed) -> None:
        self._units = battle["position"]["units"][: battle["table"]["base_count"]]
        self._loaded, self._packed = loaded, packed
        squads = list(loaded.squads.values())
        names = []
        for unit in self._units:
            if loaded.ruleset.turn.units:
                names.append(squads[unit["roster"]].name)
            else:
                group = battle["position"]["groups"][unit["last"] - 1]
                names.append(packed.profiles[group["profile"]].name)
        super().__init__(battle, What, self._units["side"], names)
        self._models: dict[int, list[Profile]] = defaultdict(list)  # the next to be hit first
        self._owners = {number: ability for (ability, _event), number in packed.events.items()}
        self._scores = [0, 0]
        self._route: list[Point] = []  # the corners of the move that is being logged
        self._places: dict[int, Point] = {}
        # What has happened since the last line, and is told as one.
        self._heading = self._action = ""
        self._rolls: dict[str, list[int]] = defaultdict(list)
        self._losses: dict[int, Counter[str]] = defaultdict(Counter)
        self._attacked: int | None = None

    def replay(self, tally: Counts) -> Replay:
        replay = super().replay(tally)
        self._flush()
        if not self._battle["position"]["progress"]["by_markers"]:
            return replay
        a, b = self._scores
        if replay.winner is None:
            return replace(replay, ending=_("A draw on markers, {a} to {b}.", a=a, b=b))
        words = _("Side {side} wins on markers, {a} to {b}.", side="AB"[replay.winner], a=a, b=b)
        return replace(replay, ending=words)

    def say(self, line: str, depth: int = 0) -> None:
        self._flush()
        super().say(line, depth)

    def _flush(self) -> None:
        """Tell the rolls and losses that have gathered since the last line."""
        if self._heading or self._rolls:
            rolls = "; ".join(f"{step} {_faces(faces)}" for step, faces in self._rolls.items())
            super().say(": ".join(filter(None, (self._heading, rolls))) + ".", 1)
        for who, lost in self._losses.items():
            super().say(self._loss_words(who, lost), 1)
        if self._attacked is not None and not self._losses and self._heading:
            super().say(_("No damage."), 1)
        self._heading = ""
        self._rolls.clear()
        self._losses.clear()

    def _loss_words(self, who: int, lost: Counter[str]) -> str:
        name, hp = self.names[who], lost["hp"]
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

    def action(self, event: Event) -> None:
        id, action = list(self._loaded.system.actions.items())[event.values[0]]
        self._flush()
        self._attacked = None
        if action.move is not None:
            self._action = str(action.name or id)

    def corner(self, event: Event) -> None:
        self._route.append((event.x, event.y))

    def moves(self, event: Event) -> None:
        who = event.who
        distance = event.values[0] / 100
        self._places[who] = event.x, event.y
        self.frames[-1].moves.append((self.sides[who], [*self._route, self._places[who]]))
        self._route = []
        if event.values[1]:
            self.say(_("{name} steps back.", name=self.names[who]), 1)
            return
        self._tell_move(
            _(
                "{name} ({action}) moves {distance:.1f}.",
                name=self.names[who],
                action=self._action,
                distance=distance,
            )
        )

    def falls_short(self, event: Event) -> None:
        name, other = self.names[event.who], self.names[event.whom]
        self._tell_move(_("{name} charges {other}, and falls short.", name=name, other=other))

    def _tell_move(self, line: str) -> None:
        """Tell a move, and then any dice for its distance, which were logged before it."""
        super().say(line)
        faces = [face for step_faces in self._rolls.values() for face in step_faces]
        if faces:
            self._rolls = defaultdict(list, {self._action: faces})
        self._flush()

    def attacks(self, event: Event) -> None:
        who, whom = event.who, event.whom
        distance, cover, is_back = event.values[:3]
        fields = {"name": self.names[who], "other": self.names[whom], "distance": distance / 100}
        if is_back:
            self.say(_("{name} strikes back.", **fields))
        elif cover:
            self.say(_("{name} attacks {other}, {distance:.1f} away and in cover.", **fields))
        else:
            self.say(_("{name} attacks {other}, {distance:.1f} away.", **fields))
        self._attacked = whom
        self.frames[-1].attacks.append((self.sides[who], self._places[who], self._places[whom]))

    def weapon(self, event: Event) -> None:
        self._flush()
        name, count = self._packed.weapons[event.values[0]].name, event.values[1]
        self._heading = f"{count} × {name}" if count > 1 else str(name)

    def roll(self, event: Event) -> None:
        slot, face = event.values[:2]
        self._rolls[self._packed.step_names[slot].replace("_", " ")].append(face)

    def loses(self, event: Event) -> None:
        self._losses[event.who].update(hp=event.values[0], models=event.values[1])
        del self._models[event.who][: event.values[1]]

    def heals(self, event: Event) -> None:
        self.say(_("{name} regains {hp} HP.", name=self.names[event.who], hp=event.values[0]), 1)

    def triggers(self, event: Event) -> None:
        self._flush()
        self._attacked = None
        ability = self._owners[event.values[0]]
        # A rule that every model has, and that rolls nothing, is not worth a line.
        if ability.steps or ability not in self._loaded.system.rules:
            self._heading = f"{self.names[event.who]}, {ability.name}"

    def counter(self, event: Event) -> None:
        number, value = event.values[:2]
        id, counter = list(self._loaded.ruleset.counters.items())[number]
        if not counter.harm:
            return
        fields = {"name": self.names[event.who], "counter": counter.name or id}
        if value == 0:
            self.say(_("{name} is rid of {counter}.", **fields), 1)
        elif counter.most > 1:
            self.say(_("{name} now has {counter} {count}.", count=value, **fields), 1)
        else:
            self.say(_("{name} now has {counter}.", **fields), 1)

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


def _faces(faces: list[int]) -> str:
    shown = " ".join(map(str, faces[:_MOST_DICE_SHOWN]))
    if len(faces) > _MOST_DICE_SHOWN:
        return f"{shown} …"
    return shown


def _clustered(models: int, radius: float) -> list[Point]:
    """Return places for a unit's bases, touching, about its centre. The first is the topmost."""
    span = range(-math.isqrt(models) - 1, math.isqrt(models) + 2)
    hex_grid = [(radius * (2 * x + y), radius * math.sqrt(3) * y) for x in span for y in span]
    origin = 0.6 * radius, 0.35 * radius  # off the grid, so that a few bases form a tight cluster
    places = sorted(hex_grid, key=lambda at: math.dist(at, origin))[:models]
    middle = [sum(axis) / models for axis in zip(*places, strict=True)]
    return sorted(((x - middle[0], y - middle[1]) for x, y in places), key=lambda at: -at[1])
