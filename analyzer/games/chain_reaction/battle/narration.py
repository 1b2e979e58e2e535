"""A battle's log, told in words and laid out for drawing."""

from collections import Counter
from types import SimpleNamespace
from typing import Any

from analyzer.games.chain_reaction.battle.log import UNTOLD, Deed, What
from analyzer.games.chain_reaction.battle.state import MOST_EVENTS, RADIUS, Aim, Life
from analyzer.games.chain_reaction.data.loading import Loaded
from analyzer.games.chain_reaction.data.maps.wave import spread
from analyzer.games.chain_reaction.data.vocabulary import NO_EFFECT, Harm
from analyzer.games.chain_reaction.odds.blast import charge_of
from analyzer.language import _, mark_for_translation
from analyzer.skirmish.matchups import Counts
from analyzer.skirmish.replay import Frame, Point, Rectangle, Replay, Token
from analyzer.skirmish.tally import Tally

# Each in the order of its enum.
_HARMS = (
    mark_for_translation("is unharmed"),
    mark_for_translation("is knocked down"),
    mark_for_translation("is stunned"),
    mark_for_translation("is out of the fight"),
    mark_for_translation("is dead"),
)
_REACTIONS = (
    mark_for_translation("does nothing"),
    mark_for_translation("may fire"),
    mark_for_translation("may snap a shot"),
    mark_for_translation("gets down"),
    mark_for_translation("runs"),
)
_LANDINGS = (
    mark_for_translation("goes off in the hand"),
    mark_for_translation("short"),
    mark_for_translation("long"),
    mark_for_translation("left"),
    mark_for_translation("right"),
    mark_for_translation("lands on target"),
)
_FUSES = (
    "",
    mark_for_translation(" on a timer"),
    mark_for_translation(" with a remote detonator"),
    mark_for_translation(" with a one-activation delay"),
)
_ENDINGS = (
    "",
    mark_for_translation("takes the last die of"),
    mark_for_translation("lands a decisive blow on"),
    mark_for_translation("lands a killing blow on"),
)

_DEEDS = {
    Deed.RECOVERS: mark_for_translation("is no longer stunned"),
    Deed.RELOADS: mark_for_translation("reloads"),
    Deed.RUNS_DRY: mark_for_translation("is out of ammunition"),
    Deed.READIES: mark_for_translation("readies a grenade"),
    Deed.DUCKS_BACK: mark_for_translation("ducks back"),
    Deed.GOES_PRONE: mark_for_translation("goes prone"),
    Deed.DODGES: mark_for_translation("drops flat in time"),
    Deed.FLEES: mark_for_translation("runs from the battle"),
    Deed.CHARGES: mark_for_translation("charges {whom}"),
    Deed.TENDS: mark_for_translation("is beside {whom}, to check them next activation"),
    Deed.RETREATS: mark_for_translation("retreats from {whom}"),
    Deed.DETONATES: mark_for_translation("sets off the charge"),
    Deed.IN_BACKBLAST: mark_for_translation("is in the backblast of {whom}"),
}
_PLANS = {
    Aim.GO: mark_for_translation("to end its move at {spot}"),
    Aim.ADVANCE: mark_for_translation("to advance on {whom}, as far as {spot}"),
    Aim.CHARGE: mark_for_translation("to charge {whom}"),
    Aim.TEND: mark_for_translation("to check {whom}"),
    Aim.THROW: mark_for_translation("to throw a grenade"),
}


def tell(battle: Any, tally: Counts, loaded: Loaded) -> Replay:
    teller = _Teller(battle, loaded)
    events = battle["events"][: battle["event_count"]]
    for fields in events.tolist():
        teller.hear(SimpleNamespace(**dict(zip(events.dtype.names, fields, strict=True))))
    if battle["event_count"] == MOST_EVENTS:
        teller.frames[-1].lines.append(
            _("The log stops here, at {most:,} events.", most=MOST_EVENTS)
        )
    winner = 0 if tally[Tally.WINS] else 1 if tally[Tally.LOSSES] else None
    ending = _("A draw") if winner is None else _("Side {side} wins", side="AB"[winner])
    how = (
        _("on losses at the turn limit")
        if tally[Tally.AT_LIMIT]
        else _("in turn {turn}", turn=battle["turn"])
    )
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
    return _("({x:.1f}, {y:.1f})", x=event.x, y=event.y)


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
        self.frames = [Frame(_("Deployment"), [], [], [], [], [])]

    def hear(self, event: Any) -> None:
        what = What(event.what)
        line = getattr(self, f"_{what.name.lower()}")(event, self._names[event.who])
        self._walker = event.who if what == What.STEPS else None
        if line:
            self.frames[-1].lines.append(line)

    def _whom(self, event: Any) -> str:
        return str(self._names[event.whom])

    def _turn(self, event: Any, who: str) -> str:
        self.frames.append(Frame(_("Turn {turn}", turn=event.whom), [], [], [], [], []))
        doubles = _(" Doubles: nobody acts.") * int(event.a == event.b)
        return _(
            "Activation: A rolls {a}, B rolls {b}.{doubles}", a=event.a, b=event.b, doubles=doubles
        )

    def _segment(self, event: Any, who: str) -> str:
        count = event.b or _("none")
        return _("Side {side}: {count} of its figures can act.", side="AB"[event.a], count=count)

    def _stands(self, event: Any, who: str) -> str:
        i = event.who
        self._places[i] = (event.x, event.y)
        health = 0.0 if event.a != Life.FIGHTING else 0.5 if event.b else 1.0
        token = Token(self._labels[i], self._sides[i], self._places[i], RADIUS, health, False)
        self.frames[-1].tokens.append(token)
        return _("{who} starts at {spot}.", who=who, spot=_at(event)) * (len(self.frames) == 1)

    def _foresees(self, event: Any, who: str) -> str:
        gain = _("{who} looks ahead, and gains {gain}% on the skilled plan", who=who, gain=event.a)
        return f"{gain}: {_(_PLANS[Aim(event.b)], whom=self._whom(event), spot=_at(event))}."

    def _runs(self, event: Any, who: str) -> str:
        return _('{who} may run {far}"{dice}.', who=who, far=event.a, dice=_dice(event))

    def _steps(self, event: Any, who: str) -> str:
        frame, i = self.frames[-1], event.who
        if self._walker == i:
            frame.lines.pop()
        else:
            frame.moves.append((self._sides[i], [self._places[i]]))
        self._places[i] = (event.x, event.y)
        frame.moves[-1][1].append(self._places[i])
        return _('{who} has moved {far:g}", to {spot}.', who=who, far=event.a / 10, spot=_at(event))

    def _does(self, event: Any, who: str) -> str:
        return f"{who} {_(_DEEDS[Deed(event.a)], whom=self._whom(event))}{_dice(event)}."

    def _in_sight(self, event: Any, who: str) -> str:
        whom, does = self._whom(event), _(_REACTIONS[event.a])
        return _(
            "  {who} has {whom} In Sight{dice}: {does}.",
            who=who,
            whom=whom,
            dice=_dice(event),
            does=does,
        )

    def _received_fire(self, event: Any, who: str) -> str:
        plight = ("", _(", flanked"), _(", outgunned"))[event.b]
        dice, does = plight + _dice(event), _(_REACTIONS[event.a])
        return _("  {who} tests Received Fire{dice}: {does}.", who=who, dice=dice, does=does)

    def _fires(self, event: Any, who: str) -> str:
        how = ("", _(", a snap shot"), _(", on the run"))[event.b]
        return _("{who} fires: {weapon}{how}.", who=who, weapon=self._weapons[event.a], how=how)

    def _shot(self, event: Any, who: str) -> str:
        ends = (self._places[event.who], self._places[event.whom])
        self.frames[-1].attacks.append((self._sides[event.who], *ends))
        needs = _("needing {least}", least=max(event.b, 1)) if event.b <= 6 else _("unable to hit")
        hits = _("{n} {n:hit|hits}", n=event.a) if event.a else _("no hits")
        whom, roll = self._whom(event), needs + _dice(event)
        return _("  At {whom}, {roll}: {hits}.", whom=whom, roll=roll, hits=hits)

    def _harmed(self, event: Any, who: str) -> str:
        impact = {UNTOLD: "", NO_EFFECT: _(": no effect")}.get(
            event.b, _(": Impact {impact}", impact=event.b)
        )
        return f"  {who} {_(_HARMS[event.a])}{impact}{_dice(event)}."

    def _flashed(self, event: Any, who: str) -> str:
        dice, harm = _dice(event), _(_HARMS[event.a])
        return _("  {who} faces the flash{dice} and {harm}.", who=who, dice=dice, harm=harm)

    def _throws(self, event: Any, who: str) -> str:
        ends = (self._places[event.who], (event.x, event.y))
        self.frames[-1].attacks.append((self._sides[event.who], *ends))
        what = self._weapons[event.a] + _(_FUSES[event.b])
        return _("{who} throws at {spot}: {what}.", who=who, spot=_at(event), what=what)

    def _lands(self, event: Any, who: str) -> str:
        scatter = _('lands {far}" ', far=event.b) * int(event.b > 0)
        return _("  It {lands}{dice}.", lands=scatter + _(_LANDINGS[event.a]), dice=_dice(event))

    def _bursts(self, event: Any, who: str) -> str:
        plan, charge, hazards = self._plan, self._charges[event.a], self.frames[-1].hazards
        if plan is None:
            hazards.append(((event.x, event.y), charge.radius))
        else:
            cells = spread(plan, (plan.rows - 1 - int(event.y), int(event.x)), charge)
            hazards += [((c + 0.5, plan.rows - r - 0.5), RADIUS) for r, c in sorted(cells)]
        spot = _at(event) + _(", confined") * int(event.b)
        return _("  {weapon} bursts at {spot}.", weapon=self._weapons[event.a], spot=spot)

    def _melee(self, event: Any, who: str) -> str:
        whom, a, b = self._whom(event), event.a, event.b
        return _("Melee: {who} has {a} dice, and {whom} {b}.", who=who, a=a, whom=whom, b=b)

    def _round(self, event: Any, who: str) -> str:
        ends = (self._places[event.who], self._places[event.whom])
        self.frames[-1].attacks.append((self._sides[event.who], *ends))
        return _("  In its last round {who} passes {a} against {b}.", who=who, a=event.a, b=event.b)

    def _bout(self, event: Any, who: str) -> str:
        other = self._whom(event)
        winner, loser = (who, other) if event.b else (other, who)
        return (
            f"  {winner} {_(_ENDINGS[event.a])} {loser}."
            if event.a
            else _("  {who} and {other} pause.", who=who, other=other)
        )

    def _checks(self, event: Any, who: str) -> str:
        result = {Harm.DEAD: _("dies"), Harm.OUT: _("stays out")}.get(Harm(event.a), _("returns"))
        whom = self._whom(event) + _dice(event)
        return _("{who} checks {whom}, who {result}.", who=who, whom=whom, result=result)
