"""A battle's log, told in words and laid out for drawing."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np

from analyzer.games.urban.battle.log import Placing, What
from analyzer.games.urban.battle.state import MOST_EVENTS, NOBODY, Act, Life, Stance
from analyzer.games.urban.data.loading import Loaded
from analyzer.games.urban.data.vocabulary import Do, Fact, spelt
from analyzer.language import _, mark_for_translation, term
from analyzer.skirmish.matchups import Counts
from analyzer.skirmish.replay import Frame, Point, Rectangle, Replay, Token
from analyzer.skirmish.tally import Tally

_TAKES: dict[int, str] = {
    Stance.ALOFT: mark_for_translation("takes off"),
    Stance.SHIELDED: mark_for_translation("raises its shield"),
}
_LEAVES: dict[int, str] = {
    Stance.ALOFT: mark_for_translation("lands"),
    Stance.SHIELDED: mark_for_translation("drops its shield"),
}
_PLACINGS = {
    Placing.PUSHED: mark_for_translation("is knocked back to"),
    Placing.LEAPS: mark_for_translation("leaps to"),
    Placing.ARRIVES: mark_for_translation("arrives at"),
    Placing.BOARDS: mark_for_translation("gets on at"),
    Placing.ALIGHTS: mark_for_translation("gets off at"),
    Placing.RESTORED: mark_for_translation("rises again at"),
}
_STATUSES = {
    Do.SLOW: mark_for_translation("slowed"),
    Do.WEAKEN: mark_for_translation("weakened"),
    Do.BLIND: mark_for_translation("blinded"),
}
_UNTOLD = (Do.GROUND_ONLY, Do.FLY, Do.SHIELD, Do.IMMOBILE, Do.NEED_CREW)


def tell(battle: Any, tally: Counts, loaded: Loaded, abilities: Sequence[str]) -> Replay:
    teller = _Teller(battle, loaded, abilities)
    for event in battle.events[: battle.event_count].view(np.recarray):
        getattr(teller, What(event.what).name.lower())(event)
    if battle.event_count == MOST_EVENTS:
        teller.say(_("The log stops here, at its limit of {most:,} events.", most=MOST_EVENTS))
    winner = 0 if tally[Tally.WINS] else 1 if tally[Tally.LOSSES] else None
    ending = _("A draw") if winner is None else _("Side {side} wins", side="AB"[winner])
    how = (
        _("on losses at the turn limit")
        if tally[Tally.AT_LIMIT]
        else _("in turn {turn}", turn=battle.turn)
    )
    table = battle.table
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
    """One method for each kind of event."""

    def __init__(self, battle: Any, loaded: Loaded, abilities: Sequence[str]) -> None:
        self._models = battle.models[: battle.table["base_count"]]
        self._abilities = abilities
        profiles = [profile for squad in loaded.squads.values() for profile in squad.profiles]
        self._labels, self._names, self._weapons = [], [], []
        numbers: Counter[int] = Counter()
        for model in self._models:
            numbers[model["side"]] += 1
            profile = profiles[model["profile"]]
            self._labels.append(f"{'AB'[model['side']]}{numbers[model['side']]}")
            self._names.append(f"{self._labels[-1]} {profile.name}")
            self._weapons += [str(arm.weapon.name) for arm in profile.arms]
        self._at: dict[int, Point] = {}
        self._stances: dict[int, int] = {}
        self._route: list[Point] = []
        self._faces: list[int] = []
        self._formula = ""
        self._working, self._total = "", 0
        self._pools: list[tuple[Point, float, int]] = []
        self._radii = battle.weapons["pool_radius"]
        self.frames = [Frame(_("Deployment"), [], [], [], [], [])]

    def say(self, line: str) -> None:
        self.frames[-1].lines.append(line)

    def detail(self, line: str) -> None:
        self.say(f"    {line}")

    def _side(self, event: Any) -> int:
        return int(self._models[event.who]["side"])

    def turn(self, event: Any) -> None:
        clock = len(self.frames) - 1
        burning = [(at, radius) for at, radius, until in self._pools if until >= clock]
        self.frames.append(
            Frame(
                _("Turn {turn}, side {side}", turn=event.a, side="AB"[event.b]),
                [],
                [],
                [],
                [],
                burning,
            )
        )

    def stands(self, event: Any) -> None:
        model, at = self._models[event.who], (event.x, event.y)
        self._at[event.who] = at
        if len(self.frames) == 1:
            where = (
                _("waits off the table")
                if event.b == Life.WAITING
                else _("at {spot}", spot=_spot(event))
            )
            self.say(f"{self._names[event.who]}, {event.hp} HP, {where}")
        if event.b != Life.WAITING:
            health, aloft = event.hp / model["most_hp"], event.a == Stance.ALOFT
            token = Token(
                self._labels[event.who], model["side"], at, model["radius"], health, aloft
            )
            self.frames[-1].tokens.append(token)

    def activates(self, event: Any) -> None:
        if event.whom != NOBODY:
            self.say(
                _(
                    "{crew} works {machine}",
                    crew=self._names[event.whom],
                    machine=self._names[event.who],
                )
            )

    def foresees(self, event: Any) -> None:
        plan = _("move {far:.1f} cm", far=event.c / 100) if event.c else _("stay")
        if event.b == Act.ATTACK:
            plan += _(" and attack {whom}", whom=self._names[event.whom])
        elif event.b == Act.USE:
            plan += _(" and use an ability")
        who = self._names[event.who]
        gain = _("{who} looks ahead, and gains {gain}% on the skilled plan", who=who, gain=event.a)
        self.say(f"{gain}: {plan}")

    def stance(self, event: Any) -> None:
        before, self._stances[event.who] = self._stances.get(event.who, Stance.PLAIN), event.a
        words = [_(deed) for deed in (_LEAVES.get(before), _TAKES.get(event.a)) if deed]
        self.say(f"{self._names[event.who]} {_(' and ').join(words)}")

    def leg(self, event: Any) -> None:
        self._route.append((event.x, event.y))

    def _travel(self, event: Any) -> None:
        end = (event.x, event.y)
        route = [self._at.get(event.who, end), *self._route, end]
        self.frames[-1].moves.append((self._side(event), route))
        self._at[event.who], self._route = end, []

    def moves(self, event: Any) -> None:
        self._travel(event)
        self.say(
            _(
                "{who} moves {far:.1f} cm to {spot}",
                who=self._names[event.who],
                far=event.a / 100,
                spot=_spot(event),
            )
        )

    def placed(self, event: Any) -> None:
        if event.a in (Placing.ARRIVES, Placing.RESTORED):
            self._at.pop(event.who, None)
        self._travel(event)
        self.say(f"{self._names[event.who]} {_(_PLACINGS[Placing(event.a)])} {_spot(event)}")

    def attacks(self, event: Any) -> None:
        who, whom, weapon = self._names[event.who], self._names[event.whom], self._weapons[event.a]
        if event.b & Fact.HAZARD:
            self.say(_("{who} stands in the fire of {weapon}", who=whom, weapon=weapon))
        elif event.who == event.whom:
            self.say(_("{who} strikes all round with {weapon}", who=who, weapon=weapon))
        else:
            verb = _("strikes back at") if event.b & Fact.REACTION else _("attacks")
            line = _(
                "{who} {verb} {whom} with {weapon}", who=who, verb=verb, whom=whom, weapon=weapon
            )
            self.say(line + _(", on the move") * bool(event.b & Fact.MOVE))
            self.frames[-1].attacks.append(
                (self._side(event), (event.x, event.y), self._at[event.whom])
            )

    def volley(self, event: Any) -> None:
        self.say(
            _(
                "A line of {count}, from {who}, fires a volley",
                count=event.a,
                who=self._names[event.who],
            )
        )

    def die(self, event: Any) -> None:
        self._faces.append(event.a)

    def throw(self, event: Any) -> None:
        faces, self._faces = self._faces, []
        shown = " + ".join(map(str, faces)) if faces else _("fixed")
        sign = "=" if sum(faces) == event.a else _("counts as") if faces else _("at")
        self.detail(
            _(
                "{count}d{faces}: {shown} {sign} {total}",
                count=event.c,
                faces=event.b,
                shown=shown,
                sign=sign,
                total=event.a,
            )
        )

    def formula(self, event: Any) -> None:
        self._formula = _(
            "total {total} - {dice} {dice:die|dice} + 1 = ", total=event.a, dice=event.b
        )
        self._total = event.a - event.b + 1

    def damage(self, event: Any) -> None:
        working = self._formula if self._formula and self._total == event.a else ""
        crit = _(", crit + {extra}", extra=event.c) if event.c else ""
        self._formula = ""
        self._working = _(
            "{working}{damage}, defence {defence}{crit}: ",
            working=working,
            damage=event.a,
            defence=event.b,
            crit=crit,
        )

    def loses(self, event: Any) -> None:
        verb = _("spends") if event.whom == event.who and not self._working else _("loses")
        who = self._names[event.who]
        line = _("{who} {verb} {hp} HP, {left} left", who=who, verb=verb, hp=event.a, left=event.hp)
        self.detail(f"{self._working}{line}")
        self._working = ""

    def ability(self, event: Any) -> None:
        if event.b == Do.IGNORE:
            self._formula = ""
        if event.b not in _UNTOLD:
            what = (
                _("no effect on it") if event.b == Do.IGNORE else term("effect", spelt(Do(event.b)))
            )
            self.detail(f"{self._names[event.who]}: {self._abilities[event.a]} ({what})")

    def heals(self, event: Any) -> None:
        who = self._names[event.who]
        self.detail(_("{who} regains {hp} HP, and has {left}", who=who, hp=event.a, left=event.hp))

    def status(self, event: Any) -> None:
        status = _(_STATUSES[Do(event.a)])
        self.detail(_("{who} is {status}", who=self._names[event.who], status=status))

    def pool(self, event: Any) -> None:
        self._pools.append(((event.x, event.y), self._radii[event.a], event.b))
        self.frames[-1].hazards.append(self._pools[-1][:2])
        self.detail(_("a fire starts at {spot}", spot=_spot(event)))

    def dies(self, event: Any) -> None:
        self.detail(_("{who} dies", who=self._names[event.who]))


def _spot(event: Any) -> str:
    return _("({x:.1f}, {y:.1f})", x=event.x, y=event.y)
