"""A battle's log, told in words and laid out for drawing."""

from collections import Counter
from types import SimpleNamespace
from typing import Any

from analyzer.games.chain_reaction.data.loading import Loaded
from analyzer.games.chain_reaction.firefight.log import UNTOLD, Deed, What
from analyzer.games.chain_reaction.firefight.state import MOST_EVENTS, RADIUS, Life
from analyzer.games.chain_reaction.maps.wave import spread
from analyzer.games.chain_reaction.odds.blast import charge_of
from analyzer.games.chain_reaction.vocabulary import NO_EFFECT, Harm
from analyzer.games.game import Counts
from analyzer.games.replay import Frame, Point, Rectangle, Replay, Token
from analyzer.games.tally import Tally

# Each in the order of its enum.
_HARMS = ("is unharmed", "is knocked down", "is stunned", "is out of the fight", "is dead")
_REACTIONS = ("does nothing", "may fire", "may snap a shot", "gets down", "runs")
_LANDINGS = ("goes off in the hand", "short", "long", "left", "right", "lands on target")
_FUSES = ("", " on a timer", " with a remote detonator", " with a one-activation delay")
_ENDINGS = ("", "takes the last die of", "lands a decisive blow on", "lands a killing blow on")

_DEEDS = {
    Deed.RECOVERS: "is no longer stunned",
    Deed.RELOADS: "reloads",
    Deed.RUNS_DRY: "is out of ammunition",
    Deed.READIES: "readies a grenade",
    Deed.DUCKS_BACK: "ducks back",
    Deed.GOES_PRONE: "goes prone",
    Deed.DODGES: "drops flat in time",
    Deed.FLEES: "runs from the battle",
    Deed.CHARGES: "charges {}",
    Deed.TENDS: "is beside {}, to check them next activation",
    Deed.RETREATS: "retreats from {}",
    Deed.DETONATES: "sets off the charge",
    Deed.IN_BACKBLAST: "is in the backblast of {}",
}


def tell(battle: Any, tally: Counts, loaded: Loaded) -> Replay:
    teller = _Teller(battle, loaded)
    events = battle["events"][: battle["event_count"]]
    for fields in events.tolist():
        teller.hear(SimpleNamespace(**dict(zip(events.dtype.names, fields, strict=True))))
    if battle["event_count"] == MOST_EVENTS:
        teller.frames[-1].lines.append(f"The log stops here, at {MOST_EVENTS:,} events.")
    winner = 0 if tally[Tally.WINS] else 1 if tally[Tally.LOSSES] else None
    ending = "A draw" if winner is None else f"Side {'AB'[winner]} wins"
    how = "on losses at the turn limit" if tally[Tally.AT_LIMIT] else f"in turn {battle['turn']}"
    table = battle["table"]
    return Replay(
        width=float(table["width"]),
        depth=float(table["depth"]),
        walls=_rectangles(table, "wall"),
        barricades=_rectangles(table, "barricade"),
        frames=teller.frames,
        winner=winner,
        ending=f"{ending} {how}.",
    )


def _rectangles(table: Any, kind: str) -> list[Rectangle]:
    """Without the rim that closes a plan, which lies off the table."""
    width, depth = float(table["width"]), float(table["depth"])
    clipped = (
        (max(left, 0.0), min(right, width), max(low, 0.0), min(top, depth))
        for left, right, low, top in table[f"{kind}s"][: table[f"{kind}_count"]].tolist()
    )
    boxes = ((left, low, right - left, top - low) for left, right, low, top in clipped)
    return [box for box in boxes if min(box[2:]) > 0]


def _dice(event: Any) -> str:
    return f" [{' '.join(str(event.faces))}]" if event.faces else ""


def _at(event: Any) -> str:
    return f"({event.x:.1f}, {event.y:.1f})"


class _Teller:
    """One method for each kind of event. It returns the line to say, if there is one."""

    def __init__(self, battle: Any, loaded: Loaded) -> None:
        figures, rules = battle["figures"][: battle["table"]["base_count"]], loaded.ruleset
        profiles = [profile for squad in loaded.squads.values() for profile in squad.profiles]
        self._sides: list[int] = figures["side"].tolist()
        self._labels, self._names = [], []
        numbers: Counter[int] = Counter()
        for side, profile in zip(self._sides, figures["profile"], strict=True):
            numbers[side] += 1
            self._labels.append(f"{'AB'[side]}{numbers[side]}")
            self._names.append(f"{self._labels[-1]} {profiles[profile].name}")
        self._weapons = [rules.weapon_name(name) for name in rules.weapons]
        self._charges = [charge_of(rules, weapon) for weapon in rules.weapons.values()]
        self._plan = loaded.plan
        self._places: dict[int, Point] = {}
        self._walker: int | None = None  # whose move the last line tells
        self.frames = [Frame("Deployment", [], [], [], [], [])]

    def hear(self, event: Any) -> None:
        what = What(event.what)
        line = getattr(self, f"_{what.name.lower()}")(event, self._names[event.who])
        self._walker = event.who if what == What.STEPS else None
        if line:
            self.frames[-1].lines.append(line)

    def _turn(self, event: Any, who: str) -> str:
        self.frames.append(Frame(f"Turn {event.whom}", [], [], [], [], []))
        doubles = " Doubles: nobody acts." * int(event.a == event.b)
        return f"Activation: A rolls {event.a}, B rolls {event.b}.{doubles}"

    def _segment(self, event: Any, who: str) -> str:
        return f"Side {'AB'[event.a]}: {event.b or 'none'} of its figures can act."

    def _stands(self, event: Any, who: str) -> str:
        i = event.who
        self._places[i] = (event.x, event.y)
        health = 0.0 if event.a != Life.FIGHTING else 0.5 if event.b else 1.0
        token = Token(self._labels[i], self._sides[i], self._places[i], RADIUS, health, False)
        self.frames[-1].tokens.append(token)
        return f"{who} starts at {_at(event)}." * (len(self.frames) == 1)

    def _runs(self, event: Any, who: str) -> str:
        return f'{who} may run {event.a}"{_dice(event)}.'

    def _steps(self, event: Any, who: str) -> str:
        frame, i = self.frames[-1], event.who
        if self._walker == i:
            frame.lines.pop()
        else:
            frame.moves.append((self._sides[i], [self._places[i]]))
        self._places[i] = (event.x, event.y)
        frame.moves[-1][1].append(self._places[i])
        return f'{who} has moved {event.a / 10:g}", to {_at(event)}.'

    def _does(self, event: Any, who: str) -> str:
        return f"{who} {_DEEDS[Deed(event.a)].format(self._names[event.whom])}{_dice(event)}."

    def _in_sight(self, event: Any, who: str) -> str:
        return (
            f"  {who} has {self._names[event.whom]} In Sight{_dice(event)}: {_REACTIONS[event.a]}."
        )

    def _received_fire(self, event: Any, who: str) -> str:
        plight = ("", ", flanked", ", outgunned")[event.b]
        return f"  {who} tests Received Fire{plight}{_dice(event)}: {_REACTIONS[event.a]}."

    def _fires(self, event: Any, who: str) -> str:
        how = ("", ", a snap shot", ", on the run")[event.b]
        return f"{who} fires: {self._weapons[event.a]}{how}."

    def _shot(self, event: Any, who: str) -> str:
        ends = (self._places[event.who], self._places[event.whom])
        self.frames[-1].attacks.append((self._sides[event.who], *ends))
        needs = f"needing {max(event.b, 1)}" if event.b <= 6 else "unable to hit"
        hits = f"{event.a or 'no'} hit{'s' * int(event.a != 1)}"
        return f"  At {self._names[event.whom]}, {needs}{_dice(event)}: {hits}."

    def _harmed(self, event: Any, who: str) -> str:
        impact = {UNTOLD: "", NO_EFFECT: ": no effect"}.get(event.b, f": Impact {event.b}")
        return f"  {who} {_HARMS[event.a]}{impact}{_dice(event)}."

    def _flashed(self, event: Any, who: str) -> str:
        return f"  {who} faces the flash{_dice(event)} and {_HARMS[event.a]}."

    def _throws(self, event: Any, who: str) -> str:
        ends = (self._places[event.who], (event.x, event.y))
        self.frames[-1].attacks.append((self._sides[event.who], *ends))
        return f"{who} throws at {_at(event)}: {self._weapons[event.a]}{_FUSES[event.b]}."

    def _lands(self, event: Any, who: str) -> str:
        scatter = f'lands {event.b}" ' * int(event.b > 0)
        return f"  It {scatter}{_LANDINGS[event.a]}{_dice(event)}."

    def _bursts(self, event: Any, who: str) -> str:
        plan, charge, hazards = self._plan, self._charges[event.a], self.frames[-1].hazards
        if plan is None:
            hazards.append(((event.x, event.y), charge.radius))
        else:
            cells = spread(plan, (plan.rows - 1 - int(event.y), int(event.x)), charge)
            hazards += [((c + 0.5, plan.rows - r - 0.5), RADIUS) for r, c in sorted(cells)]
        return f"  {self._weapons[event.a]} bursts at {_at(event)}{', confined' * int(event.b)}."

    def _melee(self, event: Any, who: str) -> str:
        return f"Melee: {who} has {event.a} dice, and {self._names[event.whom]} {event.b}."

    def _round(self, event: Any, who: str) -> str:
        ends = (self._places[event.who], self._places[event.whom])
        self.frames[-1].attacks.append((self._sides[event.who], *ends))
        return f"  In its last round {who} passes {event.a} against {event.b}."

    def _bout(self, event: Any, who: str) -> str:
        other = self._names[event.whom]
        winner, loser = (who, other) if event.b else (other, who)
        return (
            f"  {winner} {_ENDINGS[event.a]} {loser}." if event.a else f"  {who} and {other} pause."
        )

    def _checks(self, event: Any, who: str) -> str:
        result = {Harm.DEAD: "dies", Harm.OUT: "stays out"}.get(Harm(event.a), "returns")
        return f"{who} checks {self._names[event.whom]}{_dice(event)}, who {result}."
