"""A battle's log, told in words and laid out for drawing."""

from typing import Any, NamedTuple

import numpy as np

from analyzer.games.blades.battle.log import Exit, Gait, Test, What
from analyzer.games.blades.battle.state import MOST_EVENTS, Act, Life
from analyzer.games.blades.data.loading import Loaded
from analyzer.games.blades.data.vocabulary import NOBODY, Result, Shock, Stat, spelt
from analyzer.language import _, mark_for_translation, term
from analyzer.skirmish.matchups import Counts
from analyzer.skirmish.replay import Frame, Point, Rectangle, Replay, Token
from analyzer.skirmish.tally import Tally

_TESTS = {
    Test.ACTIVATION: mark_for_translation("activates"),
    Test.MORALE: mark_for_translation("tests morale"),
    Test.TERROR: mark_for_translation("dares to charge"),
    Test.TRANSFIX: mark_for_translation("resists"),
    Test.HAZARD: mark_for_translation("enters deadly terrain"),
    Test.TRAP_SETTING: mark_for_translation("works on it"),
    Test.TRAP_CROSSING: mark_for_translation("steps into a trap"),
    Test.RISING: mark_for_translation("tries to return from the dead"),
}
_BONUSES = {
    Test.ACTIVATION: mark_for_translation("to activation"),
    Test.MORALE: mark_for_translation("to morale"),
    Test.HAZARD: mark_for_translation("protection"),
}
_SHOCKS = {
    Shock.GRUESOME: mark_for_translation("a gruesome kill"),
    Shock.TERROR: mark_for_translation("a charge by Terror"),
    Shock.LEADER: mark_for_translation("the loss of a leader"),
    Shock.HALF: mark_for_translation("falling to half strength"),
}
_EXITS = {
    Exit.KILLED: mark_for_translation("is killed"),
    Exit.GRUESOME: mark_for_translation("is killed gruesomely"),
    Exit.WASTED: mark_for_translation("dies, with no Quality left"),
    Exit.TERRAIN: mark_for_translation("dies there"),
    Exit.EXECUTED: mark_for_translation("is killed by its Evil leader"),
    Exit.ROUTED: mark_for_translation("flees the battle"),
    Exit.OFF_THE_EDGE: mark_for_translation("runs off the table"),
    Exit.STRAYS: mark_for_translation("leaves: only animals are left"),
}
_GAITS = {
    Gait.WALKS: mark_for_translation("moves"),
    Gait.FLEES: mark_for_translation("flees"),
    Gait.RECOILS: mark_for_translation("recoils"),
    Gait.FILLS_GAP: mark_for_translation("fills the gap in its swarm, for free:"),
}
_POTIONS: dict[int, str] = {
    Stat.BREATH: mark_for_translation("fire breath"),
    Stat.VENOM: mark_for_translation("poison"),
    Stat.MIGHT: mark_for_translation("might"),
}
_TRAP_DOTS, _TRAP_DOT = 9, 0.45  # a trap is drawn as a row of them


class _Event(NamedTuple):
    who: int
    whom: int
    x: float
    y: float


def tell(battle: Any, tally: Counts, loaded: Loaded) -> Replay:
    teller = _Teller(battle, loaded)
    events = battle["events"][: battle["event_count"]]
    for what, who, whom, x, y, values in events[["what", *_Event._fields, "values"]].tolist():
        getattr(teller, What(what).name.lower())(_Event(who, whom, x, y), *values.tolist())
    if battle["event_count"] >= MOST_EVENTS - 1:
        teller.frames[-1].lines.append(
            _("The log stops here, at its limit of {most:,} events.", most=MOST_EVENTS)
        )
    winner = 0 if tally[Tally.WINS] else 1 if tally[Tally.LOSSES] else None
    ending = _("A draw") if winner is None else _("Side {side} wins", side="AB"[winner])
    how = (
        _("on losses at the turn limit")
        if tally[Tally.AT_LIMIT]
        else _("in turn {turn}", turn=tally[Tally.TURNS])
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
            for left, low, width, _height in _rectangles(hazards[hazards["side"] == NOBODY]["box"])
        ]
        self._traps: list[tuple[int, ...]] = []
        self._at: dict[int, Point] = {}
        self._route: list[Point] = []
        self._shock, self._striking = "", False
        self.frames = [Frame(_("Deployment"), [], [], [], [], [])]

    def _say(self, event: _Event, words: str, depth: int = 1) -> None:
        self.frames[-1].lines.append(f"{'    ' * depth}{self._names[event.who]} {words}")

    def turn(self, event: _Event, number: int, *_rest: int) -> None:
        title = _("Turn {turn}, side {side}", turn=number, side="AB"[self._sides[event.who]])
        self.frames.append(Frame(title, [], [], [], [], []))

    def stands(
        self, event: _Event, life: int, fallen: int, bound: int, quality: int, *_rest: int
    ) -> None:
        i, frame, profile = event.who, self.frames[-1], self._profiles[event.who]
        self._at[i] = (event.x, event.y)
        if len(self.frames) == 1:
            rules = "".join(f", {rule.name}" for rule in profile.rules.values())
            stats = f"{_quality(profile.quality)}, {_combat(profile.combat)}{rules}"
            self._say(event, f"({stats}) {_('at {spot}', spot=_spot(event))}", 0)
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
        bonus, led, successes, *_rest = values
        helps = f", {bonus:+} {_(_BONUSES[Test(why)])}" if bonus else ""
        helps += _(", {bonus:+} from a leader", bonus=led) if led else ""
        cause = self._shock if why == Test.MORALE else ""
        result = _("{n} {n:success|successes}", n=successes)
        test = _(_TESTS[Test(why)]) + cause
        words = f"{test} ({_quality(quality)}{helps}): {_faces(faces)}, {result}"
        self._say(event, words, 0 if why in (Test.ACTIVATION, Test.RISING) else 1)

    def turnover(self, event: _Event, *_rest: int) -> None:
        self.frames[-1].lines.append(_("Turnover."))

    def reorders(self, event: _Event, gain: int, dice: int, *_rest: int) -> None:
        plan = _("end the turn")
        if event.whom != NOBODY:
            plan = _("roll {n} {n:die|dice} for {whom}", n=dice, whom=self._names[event.whom])
        self._overrule(_("Side {side}", side="AB"[self._sides[event.who]]), gain, plan, 0)

    def foresees(
        self, event: _Event, gain: int, _dice: int, act: int, length: int, *_rest: int
    ) -> None:
        if act == Act.PASS:
            plan = _("stay")
        elif act == Act.MOVE:
            plan = _("move {far:.1f} cm", far=length / 100)
        elif Act.STRIKE <= act <= Act.BREATHE:
            plan = _("attack {whom}", whom=self._names[event.whom])
        else:
            plan = _("use a potion or a trap")
        self._overrule(self._names[event.who], gain, plan, 1)

    def _overrule(self, who: str, gain: int, plan: str, depth: int) -> None:
        words = _("{who} looks ahead, and gains {gain}% on the skilled plan", who=who, gain=gain)
        self.frames[-1].lines.append(f"{'    ' * depth}{words}: {plan}")

    def follows(self, event: _Event, successes: int, *_rest: int) -> None:
        self._say(event, _("acts on its swarm's roll of {n}", n=successes), 0)

    def acts(self, event: _Event, act: int, actions: int, mouth: int, *_rest: int) -> None:
        aimed = Act.STRIKE <= act <= Act.BREATHE or act in (Act.SWALLOW, Act.SMASH)
        whom = self._names[event.whom] if aimed else ""
        self._striking = act == Act.STRIKE
        if aimed and mouth != Stat.MIGHT:
            line = (self._sides[event.who], (event.x, event.y), self._at[event.whom])
            self.frames[-1].attacks.append(line)
        swallows = (
            _("swallows it") if mouth == Stat.MIGHT else _("spits poison at {whom}", whom=whom)
        )
        words = {
            Act.MOVE: _("disengages") * (actions > 1),
            Act.STAND: _("rallies") if self._is_swarm(event) else _("stands up"),
            Act.BREAK_FREE: _("breaks free"),
            Act.STRIKE: _("strikes a power blow at {whom}", whom=whom)
            if actions > 1
            else _("strikes {whom}", whom=whom),
            Act.SHOOT: _("takes an aimed shot at {whom}", whom=whom)
            if actions > 1
            else _("shoots at {whom}", whom=whom),
            Act.CAST: _("casts a spell of power {power} at {whom}", power=actions, whom=whom),
            Act.TRANSFIX: _(
                "casts a transfix of power {power} on {whom}", power=actions, whom=whom
            ),
            Act.BREATHE: _("breathes fire at {whom} (a placeholder effect)", whom=whom),
            Act.SIP: _(
                "takes its potion of {potion} into its mouth",
                potion=_(_POTIONS.get(event.whom, "")),
            ),
            Act.SWALLOW: _("{does} (a placeholder effect)", does=swallows),
            Act.SMASH: _("smashes its poison on {whom} (a placeholder effect)", whom=whom),
            Act.SET_TRAP: _("sets a trap"),
            Act.DISARM: _("removes a trap"),
        }[Act(act)]
        if words:
            self._say(event, words)

    def _is_swarm(self, event: _Event) -> bool:
        return bool(self._profiles[event.who].stats[Stat.SWARM] > 0)

    def leg(self, event: _Event, x: int, y: int, *_rest: int) -> None:
        self._route.append((x / 100, y / 100))

    def moves(self, event: _Event, gait: int, length: int, *_rest: int) -> None:
        if length == NOBODY:
            self._say(event, _("scrambles to its feet"))
            return
        end = (event.x, event.y)
        route = [self._at[event.who], *self._route, end]
        self.frames[-1].moves.append((self._sides[event.who], route))
        self._at[event.who], self._route = end, []
        way = _("{far:.1f} cm to {spot}", far=length / 100, spot=_spot(event))
        self._say(event, f"{_(_GAITS[Gait(gait)])} {way}")

    def score(self, event: _Event, die: int, combat: int, *values: int) -> None:
        *modifiers, total = values
        size = _("bigger") if self._striking else _("for the target")
        effort = _("power blow") if self._striking else _("aimed shot")
        labels = (
            _("outnumbered"),
            size,
            _("helpless enemy"),
            effort,
            term("modifier", "range"),
            term("modifier", "cover"),
        )
        terms = "".join(
            f" {'+' if n > 0 else '-'} {abs(n)} {label}"
            for n, label in zip(modifiers, labels, strict=True)
            if n
        )
        plain = die + combat + sum(modifiers)
        who = _("the trap") if event.whom == NOBODY else self._names[event.who]
        ending = _(", which counts as {total}", total=total) * (plain != total)
        self.frames[-1].lines.append(
            f"        {who}: {die} + {_combat(combat)}{terms} = {plain}{ending}"
        )

    def suffers(self, event: _Event, result: int, *_rest: int) -> None:
        if result == Result.NONE:
            self.frames[-1].lines.append(" " * 8 + _("no effect"))
        elif result == Result.FALLS:
            self._say(
                event, _("is on the verge of scattering") if self._is_swarm(event) else _("falls")
            )
        elif result == Result.WOUNDED:
            self._say(event, _("is Tough, and survives"))

    def weakens(self, event: _Event, quality: int, *_rest: int) -> None:
        self._say(event, _("is now {quality}", quality=_quality(quality)))

    def leaves(self, event: _Event, how: int, *_rest: int) -> None:
        self._say(event, _(_EXITS[Exit(how)]))

    def returns(self, event: _Event, *_rest: int) -> None:
        self._at[event.who] = (event.x, event.y)
        self._say(event, _("returns at {spot}", spot=_spot(event)))

    def shocked(self, event: _Event, shock: int, *_rest: int) -> None:
        self._shock = _(" for {cause}", cause=_(_SHOCKS[Shock(shock)]))

    def balks(self, event: _Event, *_rest: int) -> None:
        self._say(event, _("balks at {whom}, and loses the action", whom=self._names[event.whom]))

    def transfixed(self, event: _Event, *_rest: int) -> None:
        self._say(event, _("is transfixed"))

    def poison_die(self, event: _Event, face: int, poisons: int, *_rest: int) -> None:
        result = _("it works") if poisons else _("no effect")
        self._say(event, _("rolls for Poison: {face}, {result}", face=face, result=result))

    def stray_die(self, event: _Event, face: int, highest: int, *_rest: int) -> None:
        odds = _("a friend is hit on up to {highest}", highest=highest)
        self._say(
            event,
            _(
                "fires into a melee ({odds}): {face}, at {whom}",
                odds=odds,
                face=face,
                whom=self._names[event.whom],
            ),
        )

    def mutation_die(self, event: _Event, face: int, *_rest: int) -> None:
        self._say(event, _("rolls to mutate: {face}", face=face))

    def mutates(
        self, event: _Event, faces: int, face: int, stat: int, value: int, *_rest: int
    ) -> None:
        name = term("outcome", self._rules.tables.mutation.table[face - 1].name)
        change = _("no change")
        if stat != NOBODY:
            change = _("{stat} is now {value}", stat=term("stat", spelt(Stat(stat))), value=value)
        self._say(
            event,
            _(
                "mutates, and is transfixed: {dice}, {mutation} ({change})",
                dice=_faces(faces),
                mutation=name,
                change=change,
            ),
        )

    def phobia_die(self, event: _Event, face: int, *_rest: int) -> None:
        kind = self._rules.kinds[self._rules.tables.phobia[face - 1]].name
        self._say(event, _("rolls for its Phobia: {face}, {kind}", face=face, kind=kind), 0)

    def insanity_die(self, event: _Event, face: int, worst: int, *_rest: int) -> None:
        state = term("outcome", self._rules.tables.insanity.table[worst - 1].name)
        mark = _(" (a placeholder table)") * self._rules.abilities["insanity"].placeholder
        self._say(
            event,
            _(
                "rolls for Insanity{mark}: {face}, and is {state}",
                mark=mark,
                face=face,
                state=state,
            ),
            len(self.frames) > 1,
        )

    def spills(self, event: _Event, potion: int, *_rest: int) -> None:
        self._say(event, _("loses the potion of {potion} in its mouth", potion=_(_POTIONS[potion])))

    def trap_set(self, event: _Event, strength: int, *values: int) -> None:
        self._traps.append(values[:4])
        self._say(event, _("has a trap of strength {strength} ready", strength=strength))

    def trap_gone(self, event: _Event, sprung: int, *values: int) -> None:
        self._traps.remove(values[:4])
        if sprung:
            self._say(event, _("springs the trap"))

    def trap_backfires(self, event: _Event, *_rest: int) -> None:
        self._say(event, _("springs it on itself"))


def _quality(quality: int) -> str:
    return _("Q{quality}+", quality=quality)


def _combat(combat: int) -> str:
    return _("C{combat}", combat=combat)


def _faces(faces: int) -> str:
    return " ".join(str(faces))


def _spot(event: _Event) -> str:
    return _("({x:.1f}, {y:.1f})", x=event.x, y=event.y)
