"""A battle's log, told in words and laid out for drawing."""

from dataclasses import replace
from typing import Any

from analyzer.games.chain_reaction.battle.log import IMPACT_NOT_SHOWN, Action, What
from analyzer.games.chain_reaction.battle.state import RADIUS, Life, OrderKind
from analyzer.games.chain_reaction.data.loading import Loaded
from analyzer.games.chain_reaction.data.maps.plan import Cell
from analyzer.games.chain_reaction.data.maps.wave import spread
from analyzer.games.chain_reaction.data.vocabulary import NO_EFFECT, Ending, Harm
from analyzer.games.chain_reaction.odds.blast import charge_of
from analyzer.language import _, mark_for_translation, ngettext
from analyzer.skirmish.narrator import Event, Narrator
from analyzer.skirmish.replay import Frame, Point, Token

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

_ACTIONS = {
    Action.RECOVERS: mark_for_translation("is no longer stunned"),
    Action.RELOADS: mark_for_translation("reloads"),
    Action.RUNS_DRY: mark_for_translation("is out of ammunition"),
    Action.READIES: mark_for_translation("readies a grenade"),
    Action.DUCKS_BACK: mark_for_translation("ducks back"),
    Action.GOES_PRONE: mark_for_translation("goes prone"),
    Action.DODGES: mark_for_translation("drops flat in time"),
    Action.FLEES: mark_for_translation("runs from the battle"),
    Action.TENDS: mark_for_translation("is beside {whom}, to check them next activation"),
    Action.RETREATS: mark_for_translation("retreats from {whom}"),
    Action.DETONATES: mark_for_translation("sets off the charge"),
    Action.IN_BACKBLAST: mark_for_translation("is in the backblast of {whom}"),
}
_ORDERS = {
    OrderKind.GO: mark_for_translation("to end its move at {spot}"),
    OrderKind.ADVANCE: mark_for_translation("to advance on {whom}, as far as {spot}"),
    OrderKind.CHARGE: mark_for_translation("to charge {whom}"),
    OrderKind.TEND: mark_for_translation("to check {whom}"),
    OrderKind.THROW: mark_for_translation("to throw a grenade"),
}


def _dice(event: Event) -> str:
    """The dice that were rolled for it, such as " [3 5]"."""
    faces = event.values[2]
    return f" [{' '.join(str(faces))}]" if faces else ""


def _spot(event: Event) -> str:
    return _("({x:.1f}, {y:.1f})", x=event.x, y=event.y)


class ChainReactionNarrator(Narrator):
    def __init__(self, battle: Any, loaded: Loaded) -> None:
        figures = battle["figures"][: battle["table"]["base_count"]]
        profiles = [profile for squad in loaded.squads.values() for profile in squad.profiles]
        names = [profiles[n].name for n in figures["profile"]]
        super().__init__(battle, What, figures["side"], names)
        rules = loaded.ruleset
        self._weapons = [rules.weapon_name(name) for name in rules.weapons]
        self._charges = [charge_of(rules, weapon) for weapon in rules.weapons.values()]
        self._plan = loaded.plan
        self._shut = set(loaded.plan.doors if loaded.plan else ())
        self._draw_doors()
        self._places: dict[int, Point] = {}
        self._last_step: tuple[int, int, int] | None = None  # who took it, and its frame and line

    def _names_in(self, event: Event) -> tuple[str, str]:
        return self.names[event.who], self.names[event.whom]

    def _draw_attack(self, who: int, target: Point) -> None:
        self.frames[-1].attacks.append((self.sides[who], self._places[who], target))

    def turn(self, event: Event) -> None:
        a, b = event.values[:2]
        self.frames.append(Frame(_("Turn {turn}", turn=event.whom), [], [], [], [], []))
        self._draw_doors()
        doubles = _(" Doubles: nobody acts.") if a == b else ""
        self.say(_("Activation: A rolls {a}, B rolls {b}.{doubles}", a=a, b=b, doubles=doubles))

    def segment(self, event: Event) -> None:
        side, active = event.values[:2]
        count = active or _("none")
        self.say(_("Side {side}: {count} of its figures can act.", side="AB"[side], count=count))

    def stands(self, event: Event) -> None:
        life, stunned = event.values[:2]
        i = event.who
        self._places[i] = (event.x, event.y)
        health = 0.0
        if life == Life.FIGHTING:
            health = 0.5 if stunned else 1.0
        token = Token(self.labels[i], self.sides[i], self._places[i], RADIUS, health, False)
        self.frames[-1].tokens.append(token)
        if len(self.frames) == 1:
            self.say(_("{who} starts at {spot}.", who=self.names[i], spot=_spot(event)))

    def activates(self, event: Event) -> None:
        """It needs no line: what the figure does is told next."""

    def replies(self, event: Event) -> None:
        """It needs no line: the test that earned the attack has been told."""

    def looks_ahead(self, event: Event) -> None:
        percent, kind = event.values[:2]
        who, whom = self._names_in(event)
        gain = _("{who} looks ahead, and gains {gain}% on the skilled plan", who=who, gain=percent)
        self.say(f"{gain}: {_(_ORDERS[OrderKind(kind)], whom=whom, spot=_spot(event))}.")

    def runs(self, event: Event) -> None:
        inches = event.values[0]
        who = self.names[event.who]
        self.say(_('{who} may run {far}"{dice}.', who=who, far=inches, dice=_dice(event)))

    def moves(self, event: Event) -> None:
        """Steps with nothing between them are told as one move."""
        inches = event.values[0] / 10
        i = event.who
        frame = self.frames[-1]
        if self._places[i] == (event.x, event.y):  # it only opens a door
            return
        if self._last_step == (i, len(self.frames), len(frame.lines)):
            frame.lines.pop()
        else:
            frame.moves.append((self.sides[i], [self._places[i]]))
        self._places[i] = (event.x, event.y)
        _side, route = frame.moves[-1]
        route.append(self._places[i])
        who = self.names[i]
        self.say(_('{who} has moved {far:g}", to {spot}.', who=who, far=inches, spot=_spot(event)))
        self._last_step = (i, len(self.frames), len(frame.lines))

    def does(self, event: Event) -> None:
        action = Action(event.values[0])
        who, whom = self._names_in(event)
        self.say(f"{who} {_(_ACTIONS[action], whom=whom)}{_dice(event)}.")

    def in_sight(self, event: Event) -> None:
        reaction = event.values[0]
        who, whom = self._names_in(event)
        line = _(
            "  {who} has {whom} In Sight{dice}: {does}.",
            who=who,
            whom=whom,
            dice=_dice(event),
            does=_(_REACTIONS[reaction]),
        )
        self.say(line)

    def received_fire(self, event: Event) -> None:
        reaction, situation = event.values[:2]
        who = self.names[event.who]
        dice = ("", _(", flanked"), _(", outgunned"))[situation] + _dice(event)
        does = _(_REACTIONS[reaction])
        self.say(_("  {who} tests Received Fire{dice}: {does}.", who=who, dice=dice, does=does))

    def dares(self, event: Event) -> None:
        who, whom = self._names_in(event)
        does = _("charges") if event.values[0] else _("stays")
        dice = _dice(event)
        self.say(
            _(
                "{who} tests to charge {whom}{dice}: {does}.",
                who=who,
                whom=whom,
                dice=dice,
                does=does,
            )
        )

    def being_charged(self, event: Event) -> None:
        reaction, who = event.values[0], self.names[event.who]
        does = _(_REACTIONS[reaction]) if reaction else _("stands to fight")
        self.say(
            _("  {who} tests Being Charged{dice}: {does}.", who=who, dice=_dice(event), does=does)
        )

    def man_down(self, event: Event) -> None:
        reaction, who = event.values[0], self.names[event.who]
        does = _(_REACTIONS[reaction]) if reaction else _("carries on")
        self.say(_("  {who} tests Man Down{dice}: {does}.", who=who, dice=_dice(event), does=does))

    def opens(self, event: Event) -> None:
        self._shut.remove(self._cell_at(event))
        self._draw_doors()
        self.say(_("{who} opens the door at {spot}.", who=self.names[event.who], spot=_spot(event)))

    def _cell_at(self, event: Event) -> Cell:
        return (self._plan.rows if self._plan else 0) - 1 - int(event.y), int(event.x)

    def _draw_doors(self) -> None:
        rows = self._plan.rows if self._plan else 0
        self.frames[-1].doors[:] = [
            (column, rows - row - 1, 1, 1) for row, column in sorted(self._shut)
        ]

    def fires(self, event: Event) -> None:
        weapon, manner = event.values[:2]
        who = self.names[event.who]
        how = ("", _(", a snap shot"), _(", on the run"))[manner]
        self.say(_("{who} fires: {weapon}{how}.", who=who, weapon=self._weapons[weapon], how=how))

    def shot(self, event: Event) -> None:
        hit_count, face = event.values[:2]
        self._draw_attack(event.who, self._places[event.whom])
        needs = _("needing {least}", least=max(face, 1)) if face <= 6 else _("unable to hit")
        hits = ngettext("{n} hit", "{n} hits", hit_count) if hit_count else _("no hits")
        whom = self.names[event.whom]
        self.say(_("  At {whom}, {roll}: {hits}.", whom=whom, roll=needs + _dice(event), hits=hits))

    def harmed(self, event: Event) -> None:
        harm, impact = event.values[:2]
        if impact == IMPACT_NOT_SHOWN:
            cause = ""
        elif impact == NO_EFFECT:
            cause = _(": no effect")
        else:
            cause = _(": Impact {impact}", impact=impact)
        self.say(f"  {self.names[event.who]} {_(_HARMS[harm])}{cause}{_dice(event)}.")

    def flashed(self, event: Event) -> None:
        harm = _(_HARMS[event.values[0]])
        who = self.names[event.who]
        dice = _dice(event)
        self.say(_("  {who} faces the flash{dice} and {harm}.", who=who, dice=dice, harm=harm))

    def throws(self, event: Event) -> None:
        weapon, fuse = event.values[:2]
        self._draw_attack(event.who, (event.x, event.y))
        who = self.names[event.who]
        what = self._weapons[weapon] + _(_FUSES[fuse])
        self.say(_("{who} throws at {spot}: {what}.", who=who, spot=_spot(event), what=what))

    def lands(self, event: Event) -> None:
        landing, inches = event.values[:2]
        astray = _('lands {far}" ', far=inches) if inches > 0 else ""
        self.say(_("  It {lands}{dice}.", lands=astray + _(_LANDINGS[landing]), dice=_dice(event)))

    def bursts(self, event: Event) -> None:
        weapon, confined = event.values[:2]
        plan = self._plan
        hazards = self.frames[-1].hazards
        if plan is None:
            hazards.append(((event.x, event.y), self._charges[weapon].radius))
        else:
            now = replace(plan, floor=plan.opened.floor - self._shut)
            for row, column in sorted(spread(now, self._cell_at(event), self._charges[weapon])):
                hazards.append(((column + 0.5, plan.rows - row - 0.5), RADIUS))
        spot = _spot(event)
        if confined:
            spot += _(", confined")
        self.say(_("  {weapon} bursts at {spot}.", weapon=self._weapons[weapon], spot=spot))

    def melee(self, event: Event) -> None:
        a, b = event.values[:2]
        who, whom = self._names_in(event)
        self.say(
            ngettext(
                "Melee: {who} has {n} die, and {whom} {b}.",
                "Melee: {who} has {n} dice, and {whom} {b}.",
                a,
                who=who,
                whom=whom,
                b=b,
            )
        )

    def round(self, event: Event) -> None:
        a, b = event.values[:2]
        self._draw_attack(event.who, self._places[event.whom])
        who = self.names[event.who]
        self.say(
            ngettext(
                "  In its last round {who} passes {n} against {b}.",
                "  In its last round {who} passes {n} against {b}.",
                a,
                who=who,
                b=b,
            )
        )

    def melee_result(self, event: Event) -> None:
        ending, won = event.values[:2]
        who, other = self._names_in(event)
        if ending == Ending.PAUSE:
            self.say(_("  {who} and {other} pause.", who=who, other=other))
        else:
            winner, loser = (who, other) if won else (other, who)
            self.say(f"  {winner} {_(_ENDINGS[ending])} {loser}.")

    def checks(self, event: Event) -> None:
        harm = Harm(event.values[0])
        who, whom = self._names_in(event)
        whom += _dice(event)
        result = {Harm.DEAD: _("dies"), Harm.OUT: _("stays out")}.get(harm, _("returns"))
        self.say(_("{who} checks {whom}, who {result}.", who=who, whom=whom, result=result))
