"""A battle's log, told in words and laid out for drawing."""

from dataclasses import replace
from typing import Any

from analyzer.games.chain_reaction.battle import sentences
from analyzer.games.chain_reaction.battle.log import IMPACT_NOT_SHOWN, Action, ShotManner, What
from analyzer.games.chain_reaction.battle.state import RADIUS, Life, OrderKind
from analyzer.games.chain_reaction.data.loading import Loaded
from analyzer.games.chain_reaction.data.maps.plan import Cell
from analyzer.games.chain_reaction.data.maps.wave import Charge, spread
from analyzer.games.chain_reaction.data.vocabulary import (
    NO_EFFECT,
    Ending,
    FireSituation,
    Fuse,
    Harm,
    Landing,
    Reaction,
)
from analyzer.games.chain_reaction.odds.blast import charge_of
from analyzer.language import _, mark_for_translation, ngettext
from analyzer.skirmish.narrator import Event, Narrator
from analyzer.skirmish.replay import Frame, Point, Token


def _dice(event: Event) -> str:
    """The dice that were rolled for an event, such as " [3 5]", or nothing."""
    faces = event.values[2]
    if not faces:
        return ""
    return f" [{' '.join(str(faces))}]"


def _spot(event: Event) -> str:
    return _("({x:.1f}, {y:.1f})", x=event.x, y=event.y)


def _result_of_test(event: Event, no_reaction: str) -> str:
    """The words for a test's `Reaction`, or `no_reaction` if the figure does not react."""
    reaction = Reaction(event.values[0])
    if reaction == Reaction.NOTHING:
        return no_reaction
    return _(sentences.REACTIONS[reaction])


class ChainReactionNarrator(Narrator):
    """Has a method for each kind of event. `What` says what each one's values mean."""

    def __init__(self, battle: Any, loaded: Loaded) -> None:
        figures = battle["figures"][: battle["table"]["base_count"]]
        profiles = [profile for squad in loaded.squads.values() for profile in squad.profiles]
        names = [profiles[n].name for n in figures["profile"]]
        super().__init__(battle, What, figures["side"], names)
        rules = loaded.ruleset
        self._weapons = [rules.weapon_name(name) for name in rules.weapons]
        self._charges = [charge_of(rules, weapon) for weapon in rules.weapons.values()]
        self._plan = loaded.plan
        self._shut: set[Cell] = set()  # the doors that are still shut
        self._rows = 0
        if loaded.plan:
            self._shut = set(loaded.plan.doors)
            self._rows = loaded.plan.rows
        self._draw_doors()
        self._places: dict[int, Point] = {}
        # The figure that moved last, and the frame and the line in which that was told.
        self._last_move: tuple[int, int, int] | None = None

    def _names_in(self, event: Event) -> tuple[str, str]:
        return self.names[event.who], self.names[event.whom]

    def _draw_attack(self, who: int, target: Point) -> None:
        self.frames[-1].attacks.append((self.sides[who], self._places[who], target))

    def turn(self, event: Event) -> None:
        a, b = event.values[:2]
        self.frames.append(Frame(_("Turn {turn}", turn=event.whom), [], [], [], [], []))
        self._draw_doors()
        if a == b:
            self.say(_("Activation: A rolls {a}, B rolls {b}. Doubles: nobody acts.", a=a, b=b))
        else:
            self.say(_("Activation: A rolls {a}, B rolls {b}.", a=a, b=b))

    def segment(self, event: Event) -> None:
        side = "AB"[event.values[0]]
        count = event.values[1]
        if count:
            self.say(_("Side {side}: {count} of its figures can act.", side=side, count=count))
        else:
            self.say(_("Side {side}: none of its figures can act.", side=side))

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
        """Say nothing, since what the figure does is told next."""

    def replies(self, event: Event) -> None:
        """Say nothing, since the test that earned the attack has been told."""

    def looks_ahead(self, event: Event) -> None:
        percent, kind = event.values[:2]
        who, whom = self._names_in(event)
        sentence = sentences.LOOKS_AHEAD[OrderKind(kind)]
        self.say(_(sentence, who=who, gain=percent, whom=whom, spot=_spot(event)))

    def runs(self, event: Event) -> None:
        inches = event.values[0]
        who = self.names[event.who]
        self.say(_('{who} may run {far}"{dice}.', who=who, far=inches, dice=_dice(event)))

    def moves(self, event: Event) -> None:
        """Tell a move. Stops of a route with nothing between them are told as one move."""
        inches = event.values[0] / 10
        i = event.who
        frame = self.frames[-1]
        if self._places[i] == (event.x, event.y):  # it only opens a door
            return
        if self._last_move == (i, len(self.frames), len(frame.lines)):
            frame.lines.pop()
        else:
            frame.moves.append((self.sides[i], [self._places[i]]))
        self._places[i] = (event.x, event.y)
        _side, route = frame.moves[-1]
        route.append(self._places[i])
        who = self.names[i]
        self.say(_('{who} has moved {far:g}", to {spot}.', who=who, far=inches, spot=_spot(event)))
        self._last_move = (i, len(self.frames), len(frame.lines))

    def does(self, event: Event) -> None:
        action = Action(event.values[0])
        who, whom = self._names_in(event)
        self.say(_(sentences.ACTIONS[action], who=who, whom=whom, dice=_dice(event)))

    def in_sight(self, event: Event) -> None:
        reaction = Reaction(event.values[0])
        who, whom = self._names_in(event)
        line = _(
            "  {who} has {whom} In Sight{dice}: {does}.",
            who=who,
            whom=whom,
            dice=_dice(event),
            does=_(sentences.REACTIONS[reaction]),
        )
        self.say(line)

    def received_fire(self, event: Event) -> None:
        reaction, situation = event.values[:2]
        sentence = sentences.RECEIVED_FIRE[FireSituation(situation)]
        does = _(sentences.REACTIONS[Reaction(reaction)])
        self.say(_(sentence, who=self.names[event.who], dice=_dice(event), does=does))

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
        who = self.names[event.who]
        does = _result_of_test(event, _("stands to fight"))
        self.say(
            _("  {who} tests Being Charged{dice}: {does}.", who=who, dice=_dice(event), does=does)
        )

    def man_down(self, event: Event) -> None:
        who = self.names[event.who]
        does = _result_of_test(event, _("carries on"))
        self.say(_("  {who} tests Man Down{dice}: {does}.", who=who, dice=_dice(event), does=does))

    def opens(self, event: Event) -> None:
        self._shut.remove(self._cell_at(event))
        self._draw_doors()
        self.say(_("{who} opens the door at {spot}.", who=self.names[event.who], spot=_spot(event)))

    def _cell_at(self, event: Event) -> Cell:
        """The event's square on the plan, whose rows count from the top."""
        return self._rows - 1 - int(event.y), int(event.x)

    def _draw_doors(self) -> None:
        self.frames[-1].doors[:] = [
            (column, self._rows - row - 1, 1, 1) for row, column in sorted(self._shut)
        ]

    def fires(self, event: Event) -> None:
        weapon, manner = event.values[:2]
        sentence = sentences.FIRES[ShotManner(manner)]
        self.say(_(sentence, who=self.names[event.who], weapon=self._weapons[weapon]))

    def shot(self, event: Event) -> None:
        hit_count, face = event.values[:2]
        self._draw_attack(event.who, self._places[event.whom])
        hits = ngettext("{n} hit", "{n} hits", hit_count) if hit_count else _("no hits")
        if face <= 6:
            sentence = mark_for_translation("  At {whom}, needing {least}{dice}: {hits}.")
        else:
            sentence = mark_for_translation("  At {whom}, unable to hit{dice}: {hits}.")
        whom = self.names[event.whom]
        self.say(_(sentence, whom=whom, least=max(face, 1), dice=_dice(event), hits=hits))

    def harmed(self, event: Event) -> None:
        harm, impact = event.values[:2]
        if impact == IMPACT_NOT_SHOWN:
            cause = ""
        elif impact == NO_EFFECT:
            cause = _(": no effect")
        else:
            cause = _(": Impact {impact}", impact=impact)
        sentence = sentences.HARMED[Harm(harm)]
        self.say(_(sentence, who=self.names[event.who], cause=cause, dice=_dice(event)))

    def flashed(self, event: Event) -> None:
        sentence = sentences.FLASHED[Harm(event.values[0])]
        self.say(_(sentence, who=self.names[event.who], dice=_dice(event)))

    def throws(self, event: Event) -> None:
        weapon, fuse = event.values[:2]
        self._draw_attack(event.who, (event.x, event.y))
        who = self.names[event.who]
        sentence = sentences.THROWS[Fuse(fuse)]
        self.say(_(sentence, who=who, spot=_spot(event), weapon=self._weapons[weapon]))

    def lands(self, event: Event) -> None:
        landing, inches = event.values[:2]
        self.say(_(sentences.LANDS[Landing(landing)], far=inches, dice=_dice(event)))

    def bursts(self, event: Event) -> None:
        weapon, confined = event.values[:2]
        self._draw_blast(event, self._charges[weapon])
        name = self._weapons[weapon]
        if confined:
            self.say(_("  {weapon} bursts at {spot}, confined.", weapon=name, spot=_spot(event)))
        else:
            self.say(_("  {weapon} bursts at {spot}.", weapon=name, spot=_spot(event)))

    def _draw_blast(self, event: Event, charge: Charge) -> None:
        """Draw one circle outdoors, and indoors a small one on each square that is reached."""
        hazards = self.frames[-1].hazards
        if self._plan is None:
            hazards.append(((event.x, event.y), charge.radius))
            return
        plan_now = replace(self._plan, floor=self._plan.opened.floor - self._shut)
        for row, column in sorted(spread(plan_now, self._cell_at(event), charge)):
            hazards.append(((column + 0.5, self._rows - row - 0.5), RADIUS))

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
        elif won:
            self.say(_(sentences.MELEE_WINS[Ending(ending)], winner=who, loser=other))
        else:
            self.say(_(sentences.MELEE_WINS[Ending(ending)], winner=other, loser=who))

    def checks(self, event: Event) -> None:
        harm = Harm(event.values[0])
        who, whom = self._names_in(event)
        self.say(_(sentences.CHECKS[harm], who=who, whom=whom, dice=_dice(event)))
