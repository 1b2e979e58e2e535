"""A battle's log, told in words and laid out for drawing."""

from typing import Any, NamedTuple

import numpy as np

from analyzer.games.blades.data.loading import Loaded
from analyzer.games.blades.rules.log import Exit, Gait, Test, What
from analyzer.games.blades.state import MOST_EVENTS, Act, Life
from analyzer.games.blades.vocabulary import NOBODY, Result, Shock, Stat, spelt
from analyzer.games.game import Counts
from analyzer.games.replay import Frame, Point, Rectangle, Replay, Token
from analyzer.games.tally import Tally

_TESTS = {
    Test.ACTIVATION: "activates",
    Test.MORALE: "tests morale",
    Test.TERROR: "dares to charge",
    Test.TRANSFIX: "resists",
    Test.HAZARD: "enters deadly terrain",
    Test.TRAP_SETTING: "works on it",
    Test.TRAP_CROSSING: "steps into a trap",
    Test.RISING: "tries to return from the dead",
}
_BONUSES = {Test.ACTIVATION: "to activation", Test.MORALE: "to morale", Test.HAZARD: "protection"}
_SHOCKS = {
    Shock.GRUESOME: "a gruesome kill",
    Shock.TERROR: "a charge by Terror",
    Shock.LEADER: "the loss of a leader",
    Shock.HALF: "falling to half strength",
}
_EXITS = {
    Exit.KILLED: "is killed",
    Exit.GRUESOME: "is killed gruesomely",
    Exit.WASTED: "dies, with no Quality left",
    Exit.TERRAIN: "dies there",
    Exit.EXECUTED: "is killed by its Evil leader",
    Exit.ROUTED: "flees the battle",
    Exit.OFF_THE_EDGE: "runs off the table",
    Exit.STRAYS: "leaves: only animals are left",
}
_GAITS = {
    Gait.WALKS: "moves",
    Gait.FLEES: "flees",
    Gait.RECOILS: "recoils",
    Gait.FILLS_GAP: "fills the gap in its swarm, for free:",
}
_POTIONS: dict[int, str] = {Stat.BREATH: "fire breath", Stat.VENOM: "poison", Stat.MIGHT: "might"}
_TRAP_DOTS, _TRAP_DOT = 9, 0.45  # a trap is drawn as a row of them


class _Event(NamedTuple):
    who: int
    whom: int
    x: float
    y: float


def tell(battle: Any, tally: Counts, loaded: Loaded) -> Replay:
    teller = _Teller(battle, loaded)
    for what, who, whom, x, y, values in battle["events"][: battle["event_count"]].tolist():
        getattr(teller, What(what).name.lower())(_Event(who, whom, x, y), *values.tolist())
    if battle["event_count"] >= MOST_EVENTS - 1:
        teller.frames[-1].lines.append(
            f"The log stops here, at its limit of {MOST_EVENTS:,} events."
        )
    winner = 0 if tally[Tally.WINS] else 1 if tally[Tally.LOSSES] else None
    ending = "A draw" if winner is None else f"Side {'AB'[winner]} wins"
    how = (
        "on losses at the turn limit" if tally[Tally.AT_LIMIT] else f"in turn {tally[Tally.TURNS]}"
    )
    table = battle["table"]
    return Replay(
        width=table["width"],
        depth=table["depth"],
        walls=_rectangles(table["walls"][: table["wall_count"]]),
        barricades=_rectangles(table["barricades"][: table["barricade_count"]]),
        frames=teller.frames,
        winner=winner,
        ending=f"{ending} {how}.",
    )


def _rectangles(boxes: Any) -> list[Rectangle]:
    return [(left, low, right - left, top - low) for left, right, low, top in boxes.tolist()]


class _Teller:
    """One method for each kind of event, which is given the event and its values."""

    def __init__(self, battle: Any, loaded: Loaded) -> None:
        self._rules, profiles = loaded.ruleset, list(loaded.profiles.values())
        self._models = battle["models"][: battle["table"]["base_count"]]
        self._profiles = [profiles[model["profile"]] for model in self._models]
        self._sides = [int(model["side"]) for model in self._models]
        firsts = battle["sides"]["first"]
        self._labels = [f"{'AB'[s]}{i - firsts[s] + 1}" for i, s in enumerate(self._sides)]
        self._names = [f"{a} {p.name}" for a, p in zip(self._labels, self._profiles, strict=True)]
        hazards = battle["hazards"][: battle["hazard_count"]]
        self._pools = [
            ((left + width / 2, low + width / 2), width / 2)
            for left, low, width, _ in _rectangles(hazards[hazards["side"] == NOBODY]["box"])
        ]
        self._traps: list[tuple[int, ...]] = []
        self._at: dict[int, Point] = {}
        self._route: list[Point] = []
        self._shock = self._size = ""
        self.frames = [Frame("Deployment", [], [], [], [], [])]

    def _say(self, event: _Event, words: str, depth: int = 1) -> None:
        self.frames[-1].lines.append(f"{'    ' * depth}{self._names[event.who]} {words}")

    def turn(self, event: _Event, number: int, *_: int) -> None:
        title = f"Turn {number}, side {'AB'[self._sides[event.who]]}"
        self.frames.append(Frame(title, [], [], [], [], []))

    def stands(
        self, event: _Event, life: int, fallen: int, bound: int, quality: int, *_: int
    ) -> None:
        i, frame, profile = event.who, self.frames[-1], self._profiles[event.who]
        self._at[i] = (event.x, event.y)
        if len(self.frames) == 1:
            rules = "".join(f", {rule.name}" for rule in profile.rules.values())
            self._say(
                event, f"(Q{profile.quality}+, C{profile.combat}{rules}) at {_spot(event)}", 0
            )
        dies_at = self._rules.base.dies_at
        health = (dies_at - quality) / (dies_at - profile.stats[Stat.QUALITY])
        health *= (0.25 if fallen or bound else 1.0) * (life == Life.FIGHTING)
        radius = float(self._models[i]["radius"])
        frame.tokens.append(
            Token(self._labels[i], self._sides[i], self._at[i], radius, health, False)
        )
        frame.hazards[:] = self._pools + [
            ((x / 100, y / 100), _TRAP_DOT)
            for left, right, low, top in self._traps
            for x, y in np.linspace((left, low), (right, top), _TRAP_DOTS).tolist()
        ]

    def quality_roll(self, event: _Event, why: int, faces: int, quality: int, *values: int) -> None:
        bonus, led, successes, *_ = values
        helps = f", {bonus:+} {_BONUSES[Test(why)]}" if bonus else ""
        helps += f", {led:+} from a leader" if led else ""
        cause = self._shock if why == Test.MORALE else ""
        result = f"{successes} success{'es' * (successes != 1)}"
        words = f"{_TESTS[Test(why)]}{cause} (Q{quality}+{helps}): {_faces(faces)}, {result}"
        self._say(event, words, 0 if why in (Test.ACTIVATION, Test.RISING) else 1)

    def turnover(self, event: _Event, *_: int) -> None:
        self.frames[-1].lines.append("Turnover.")

    def follows(self, event: _Event, successes: int, *_: int) -> None:
        self._say(event, f"acts on its swarm's roll of {successes}", 0)

    def acts(self, event: _Event, act: int, actions: int, mouth: int, *_: int) -> None:
        aimed = Act.STRIKE <= act <= Act.BREATHE or act in (Act.SWALLOW, Act.SMASH)
        whom = self._names[event.whom] if aimed else ""
        self._size = "bigger" if act == Act.STRIKE else "for the target"
        if aimed and mouth != Stat.MIGHT:
            line = (self._sides[event.who], (event.x, event.y), self._at[event.whom])
            self.frames[-1].attacks.append(line)
        swallows = "swallows it" if mouth == Stat.MIGHT else f"spits poison at {whom}"
        words = {
            Act.MOVE: "disengages" * (actions > 1),
            Act.STAND: "rallies" if self._is_swarm(event) else "stands up",
            Act.BREAK_FREE: "breaks free",
            Act.STRIKE: f"strikes {'a power blow at ' * (actions > 1)}{whom}",
            Act.SHOOT: f"{'takes an aimed shot' if actions > 1 else 'shoots'} at {whom}",
            Act.CAST: f"casts a spell of power {actions} at {whom}",
            Act.TRANSFIX: f"casts a transfix of power {actions} on {whom}",
            Act.BREATHE: f"breathes fire at {whom} (a placeholder effect)",
            Act.SIP: f"takes its potion of {_POTIONS.get(event.whom)} into its mouth",
            Act.SWALLOW: f"{swallows} (a placeholder effect)",
            Act.SMASH: f"smashes its poison on {whom} (a placeholder effect)",
            Act.SET_TRAP: "sets a trap",
            Act.DISARM: "removes a trap",
        }[Act(act)]
        if words:
            self._say(event, words)

    def _is_swarm(self, event: _Event) -> bool:
        return bool(self._profiles[event.who].stats[Stat.SWARM] > 0)

    def leg(self, event: _Event, x: int, y: int, *_: int) -> None:
        self._route.append((x / 100, y / 100))

    def moves(self, event: _Event, gait: int, length: int, *_: int) -> None:
        if length == NOBODY:
            self._say(event, "scrambles to its feet")
            return
        end = (event.x, event.y)
        route = [self._at[event.who], *self._route, end]
        self.frames[-1].moves.append((self._sides[event.who], route))
        self._at[event.who], self._route = end, []
        self._say(event, f"{_GAITS[Gait(gait)]} {length / 100:.1f} cm to {_spot(event)}")

    def score(self, event: _Event, die: int, combat: int, *values: int) -> None:
        *modifiers, total = values
        effort = "power blow" if self._size == "bigger" else "aimed shot"
        labels = ("outnumbered", self._size, "helpless enemy", effort, "range", "cover")
        terms = "".join(
            f" {'+' if n > 0 else '-'} {abs(n)} {label}"
            for n, label in zip(modifiers, labels, strict=True)
            if n
        )
        plain = die + combat + sum(modifiers)
        who = "the trap" if event.whom == NOBODY else self._names[event.who]
        ending = f", which counts as {total}" * (plain != total)
        self.frames[-1].lines.append(f"        {who}: {die} + C{combat}{terms} = {plain}{ending}")

    def suffers(self, event: _Event, result: int, *_: int) -> None:
        if result == Result.NONE:
            self.frames[-1].lines.append("        no effect")
        elif result == Result.FALLS:
            self._say(event, "is on the verge of scattering" if self._is_swarm(event) else "falls")
        elif result == Result.WOUNDED:
            self._say(event, "is Tough, and survives")

    def weakens(self, event: _Event, quality: int, *_: int) -> None:
        self._say(event, f"is now Q{quality}+")

    def leaves(self, event: _Event, how: int, *_: int) -> None:
        self._say(event, _EXITS[Exit(how)])

    def returns(self, event: _Event, *_: int) -> None:
        self._at[event.who] = (event.x, event.y)
        self._say(event, f"returns at {_spot(event)}")

    def shocked(self, event: _Event, shock: int, *_: int) -> None:
        self._shock = f" for {_SHOCKS[Shock(shock)]}"

    def balks(self, event: _Event, *_: int) -> None:
        self._say(event, f"balks at {self._names[event.whom]}, and loses the action")

    def transfixed(self, event: _Event, *_: int) -> None:
        self._say(event, "is transfixed")

    def poison_die(self, event: _Event, face: int, poisons: int, *_: int) -> None:
        self._say(event, f"rolls for Poison: {face}, {'it works' if poisons else 'no effect'}")

    def stray_die(self, event: _Event, face: int, highest: int, *_: int) -> None:
        odds = f"a friend is hit on up to {highest}"
        self._say(event, f"fires into a melee ({odds}): {face}, at {self._names[event.whom]}")

    def mutation_die(self, event: _Event, face: int, *_: int) -> None:
        self._say(event, f"rolls to mutate: {face}")

    def mutates(self, event: _Event, faces: int, face: int, stat: int, value: int, *_: int) -> None:
        name = self._rules.tables.mutation.table[face - 1].name
        change = "no change" if stat == NOBODY else f"{spelt(Stat(stat))} is now {value}"
        self._say(event, f"mutates, and is transfixed: {_faces(faces)}, {name} ({change})")

    def phobia_die(self, event: _Event, face: int, *_: int) -> None:
        kind = self._rules.kinds[self._rules.tables.phobia[face - 1]].name
        self._say(event, f"rolls for its Phobia: {face}, {kind}", 0)

    def insanity_die(self, event: _Event, face: int, worst: int, *_: int) -> None:
        state = self._rules.tables.insanity.table[worst - 1].name
        mark = " (a placeholder table)" * self._rules.abilities["insanity"].placeholder
        self._say(event, f"rolls for Insanity{mark}: {face}, and is {state}", len(self.frames) > 1)

    def spills(self, event: _Event, potion: int, *_: int) -> None:
        self._say(event, f"loses the potion of {_POTIONS[potion]} in its mouth")

    def trap_set(self, event: _Event, strength: int, *values: int) -> None:
        self._traps.append(values[:4])
        self._say(event, f"has a trap of strength {strength} ready")

    def trap_gone(self, event: _Event, sprung: int, *values: int) -> None:
        self._traps.remove(values[:4])
        if sprung:
            self._say(event, "springs the trap")

    def trap_backfires(self, event: _Event, *_: int) -> None:
        self._say(event, "springs it on itself")


def _faces(faces: int) -> str:
    return " ".join(str(faces))


def _spot(event: _Event) -> str:
    return f"({event.x:.1f}, {event.y:.1f})"
