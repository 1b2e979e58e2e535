"""A battle's log, told in words and laid out for drawing."""

from typing import Any

import numpy as np

from analyzer.games.blades.battle.log import Exit, MoveKind, Test, What
from analyzer.games.blades.battle.phrases import (
    BONUS_PHRASES,
    EXIT_PHRASES,
    MOVE_PHRASES,
    POTION_NAMES,
    SHOCK_PHRASES,
    TEST_PHRASES,
    order_phrase,
)
from analyzer.games.blades.battle.state import Act, Life
from analyzer.games.blades.data.loading import Loaded
from analyzer.games.blades.data.vocabulary import GROUNDS, Result, Shock, Stat, lower_name
from analyzer.language import _, ngettext, term
from analyzer.skirmish.narrator import Event, Narrator
from analyzer.skirmish.records import NOBODY
from analyzer.skirmish.replay import Frame, Patch, Point, Token

_TRAP_DOTS = 9  # a trap is drawn as a row of them
_DOT_RADIUS = 0.45
_HELPLESS_HEALTH = 0.25  # a fallen or transfixed base is drawn pale


class BladesNarrator(Narrator):
    """Tells a Blades log. Each kind of `What` has a method of its name, which tells that event."""

    def __init__(self, battle: Any, loaded: Loaded) -> None:
        profiles = list(loaded.profiles.values())
        self._rules = loaded.ruleset
        self._models = battle["models"][: battle["table"]["base_count"]]
        self._profiles = [profiles[model["profile"]] for model in self._models]
        super().__init__(battle, What, self._models["side"], [p.name for p in self._profiles])
        hazards = battle["hazards"][: battle["hazard_count"]]
        self._deadly_terrain = [_disc(disc) for disc in hazards[hazards["side"] == NOBODY]]
        self.patches = [
            Patch(GROUNDS[Stat(patch["ground"])], *_disc(patch))
            for patch in battle["patches"][: battle["patch_count"]]
        ]
        self._traps: list[list[int]] = []  # the box of each, in hundredths of a cm
        self._positions: dict[int, Point] = {}
        # What earlier events have said about the next move, morale test and score.
        self._corners: list[Point] = []
        self._shock = ""
        self._sure_dice = 0
        self._is_melee = False
        self._modifiers: list[int] = []

    def _say_of_model(self, event: Event, words: str, depth: int = 1) -> None:
        """Add a line that starts with the name of the event's model."""
        self.say(f"{self.names[event.who]} {words}", depth)

    def _is_swarm(self, event: Event) -> bool:
        return bool(self._profiles[event.who].stats[Stat.SWARM] > 0)

    def turn(self, event: Event) -> None:
        number = event.values[0]
        title = _("Turn {turn}, side {side}", turn=number, side="AB"[self.sides[event.who]])
        self.frames.append(Frame(title, [], [], [], [], []))

    def status(self, event: Event) -> None:
        life, fallen, transfixed, quality = event.values[:4]
        i = event.who
        frame, profile = self.frames[-1], self._profiles[i]
        self._positions[i] = (event.x, event.y)
        if len(self.frames) == 1:
            rules = "".join(f", {rule.name}" for rule in profile.rules.values())
            stats = f"{_quality(profile.quality)}, {_combat(profile.combat)}{rules}"
            where = _("at {spot}", spot=_spot(event))
            self._say_of_model(event, f"({stats}) {where}", 0)
        dies_at = self._rules.base.dies_at
        health = (dies_at - quality) / (dies_at - profile.stats[Stat.QUALITY])
        if life != Life.FIGHTING:
            health = 0.0
        elif fallen or transfixed:
            health *= _HELPLESS_HEALTH
        radius = float(self._models[i]["radius"])
        token = Token(self.labels[i], self.sides[i], self._positions[i], radius, health, False)
        frame.tokens.append(token)
        frame.hazards[:] = self._deadly_terrain + self._trap_dots()

    def _trap_dots(self) -> list[tuple[Point, float]]:
        """The centre and radius of each of the dots that the traps are drawn with."""
        dots = []
        for left, right, bottom, top in self._traps:
            for x, y in np.linspace((left, bottom), (right, top), _TRAP_DOTS).tolist():
                dots.append(((x / 100, y / 100), _DOT_RADIUS))
        return dots

    def quality_roll(self, event: Event) -> None:
        why, faces, quality, bonus, leader_bonus, successes = event.values
        test = _(TEST_PHRASES[Test(why)])
        if why == Test.MORALE:
            test += self._shock
        needs = _quality(quality)
        if bonus:
            needs += f", {bonus:+} {_(BONUS_PHRASES[Test(why)])}"
        if leader_bonus:
            needs += _(", {bonus:+} from a leader", bonus=leader_bonus)
        result = ngettext("{n} success", "{n} successes", successes + self._sure_dice)
        dice = [_("sure")] * self._sure_dice
        if faces > 0:
            dice.append(_faces(faces))
        self._sure_dice = 0
        depth = 0 if why in (Test.ACTIVATION, Test.RETURN) else 1
        self._say_of_model(event, f"{test} ({needs}): {' '.join(dice)}, {result}", depth)

    def sure_dice(self, event: Event) -> None:
        self._sure_dice = event.values[0]

    def rerolls(self, event: Event) -> None:
        self._say_of_model(event, _("uses its reroll"))

    def loots(self, event: Event) -> None:
        self._say_of_model(event, _("spends an action on looting"))

    def healed(self, event: Event) -> None:
        new_quality = event.values[0]
        if new_quality:
            self.weakens(event)  # the words for any change of Quality are the same
        else:
            self._say_of_model(event, _("stands up"))

    def raised(self, event: Event) -> None:
        self._positions[event.who] = (event.x, event.y)
        self._say_of_model(
            event, _("rises undead, at {quality}", quality=_quality(event.values[0]))
        )

    def turnover(self, event: Event) -> None:
        self.say(_("Turnover."))

    def overrules_roll(self, event: Event) -> None:
        gain, dice = event.values[:2]
        plan = _("end the turn")
        if event.whom != NOBODY:
            plan = ngettext(
                "roll {n} die for {whom}",
                "roll {n} dice for {whom}",
                dice,
                whom=self.names[event.whom],
            )
        self._tell_overruling(_("Side {side}", side="AB"[self.sides[event.who]]), gain, plan, 0)

    def overrules_order(self, event: Event) -> None:
        gain, _dice, act, distance = event.values[:4]
        if act == Act.PASS:
            plan = _("stay")
        elif act == Act.MOVE:
            plan = _("move {far:.1f} cm", far=distance / 100)
        elif Act.STRIKE <= act <= Act.BREATHE:
            plan = _("attack {whom}", whom=self.names[event.whom])
        elif act in (Act.HEAL, Act.RAISE):
            plan = _("help {whom}", whom=self.names[event.whom])
        else:
            plan = _("use a potion or a trap")
        self._tell_overruling(self.names[event.who], gain, plan, 1)

    def _tell_overruling(self, who: str, gain: int, plan: str, depth: int) -> None:
        words = _("{who} looks ahead, and gains {gain}% on the skilled plan", who=who, gain=gain)
        self.say(f"{words}: {plan}", depth)

    def follows(self, event: Event) -> None:
        successes = event.values[0]
        if successes > 0:
            self._say_of_model(event, _("acts on its swarm's roll of {n}", n=successes), 0)

    def acts(self, event: Event) -> None:
        act, actions, mouth = event.values[:3]
        targets_a_model = Act.STRIKE <= act <= Act.BREATHE or act in (Act.SWALLOW, Act.SMASH)
        self._is_melee = act == Act.STRIKE
        if targets_a_model and mouth != Stat.MIGHT:
            line = (self.sides[event.who], (event.x, event.y), self._positions[event.whom])
            self.frames[-1].attacks.append(line)
        whom = ""
        if targets_a_model or act in (Act.HEAL, Act.RAISE):
            whom = self.names[event.whom]
        potion = event.whom if act == Act.SIP else mouth
        words = order_phrase(Act(act), actions, whom, potion, self._profiles[event.who].stats)
        if words:
            self._say_of_model(event, words)

    def leg(self, event: Event) -> None:
        x, y = event.values[:2]
        self._corners.append((x / 100, y / 100))

    def moves(self, event: Event) -> None:
        kind, distance = event.values[:2]
        if distance == NOBODY:
            self._say_of_model(event, _("scrambles to its feet"))
            return
        end = (event.x, event.y)
        route = [self._positions[event.who], *self._corners, end]
        self.frames[-1].moves.append((self.sides[event.who], route))
        self._positions[event.who] = end
        self._corners = []
        where = _("{far:.1f} cm to {spot}", far=distance / 100, spot=_spot(event))
        self._say_of_model(event, f"{_(MOVE_PHRASES[MoveKind(kind)])} {where}")

    def modifiers(self, event: Event) -> None:
        self._modifiers = event.values

    def score(self, event: Event) -> None:
        die, combat, total, by_rules = event.values[:4]
        modifiers = [*self._modifiers, by_rules]
        if self._is_melee:
            size_label, effort_label = _("bigger"), _("power blow")
        else:
            size_label, effort_label = _("for the target"), _("aimed shot")
        labels = (
            _("outnumbered"),
            size_label,
            _("helpless enemy"),
            effort_label,
            term("modifier", "range"),
            term("modifier", "cover"),
            _("special rules"),
        )
        terms = ""
        for modifier, label in zip(modifiers, labels, strict=True):
            if modifier > 0:
                terms += f" + {modifier} {label}"
            elif modifier < 0:
                terms += f" - {-modifier} {label}"
        plain_sum = die + combat + sum(modifiers)
        who = _("the trap") if event.whom == NOBODY else self.names[event.who]
        line = f"{who}: {die} + {_combat(combat)}{terms} = {plain_sum}"
        if plain_sum != total:
            line += _(", which counts as {total}", total=total)
        self.say(line, 2)

    def suffers(self, event: Event) -> None:
        result = event.values[0]
        if result == Result.NONE:
            self.say(_("no effect"), 2)
        elif result == Result.FALLS and self._is_swarm(event):
            self._say_of_model(event, _("is on the verge of scattering"))
        elif result == Result.FALLS:
            self._say_of_model(event, _("falls"))
        elif result == Result.WOUNDED:
            self._say_of_model(event, _("is Tough, and survives"))

    def weakens(self, event: Event) -> None:
        quality = event.values[0]
        self._say_of_model(event, _("is now {quality}", quality=_quality(quality)))

    def leaves(self, event: Event) -> None:
        how = Exit(event.values[0])
        self._say_of_model(event, _(EXIT_PHRASES[how]))

    def returns(self, event: Event) -> None:
        self._positions[event.who] = (event.x, event.y)
        self._say_of_model(event, _("returns at {spot}", spot=_spot(event)))

    def shocked(self, event: Event) -> None:
        shock = Shock(event.values[0])
        self._shock = _(" for {cause}", cause=_(SHOCK_PHRASES[shock]))

    def balks(self, event: Event) -> None:
        self._say_of_model(
            event, _("balks at {whom}, and loses the action", whom=self.names[event.whom])
        )

    def transfixed(self, event: Event) -> None:
        self._say_of_model(event, _("is transfixed"))

    def poison_die(self, event: Event) -> None:
        face, poisons = event.values[:2]
        if poisons:
            words = _("rolls for Poison: {face}, it works", face=face)
        else:
            words = _("rolls for Poison: {face}, no effect", face=face)
        self._say_of_model(event, words)

    def friendly_fire_die(self, event: Event) -> None:
        face, highest = event.values[:2]
        words = _(
            "fires into a melee (a friend is hit on up to {highest}): {face}, at {whom}",
            highest=highest,
            face=face,
            whom=self.names[event.whom],
        )
        self._say_of_model(event, words)

    def mutation_die(self, event: Event) -> None:
        face = event.values[0]
        self._say_of_model(event, _("rolls to mutate: {face}", face=face))

    def mutates(self, event: Event) -> None:
        faces, face, stat, value = event.values[:4]
        change = _("no change")
        if stat != NOBODY:
            change = _(
                "{stat} is now {value}", stat=term("stat", lower_name(Stat(stat))), value=value
            )
        words = _(
            "mutates, and is transfixed: {dice}, {mutation} ({change})",
            dice=_faces(faces),
            mutation=term("outcome", self._rules.tables.mutation.table[face - 1].name),
            change=change,
        )
        self._say_of_model(event, words)

    def phobia_die(self, event: Event) -> None:
        face = event.values[0]
        kind = self._rules.kinds[self._rules.tables.phobia[face - 1]].name
        self._say_of_model(
            event, _("rolls for its Phobia: {face}, {kind}", face=face, kind=kind), 0
        )

    def insanity_die(self, event: Event) -> None:
        face, worst = event.values[:2]
        state = term("outcome", self._rules.tables.insanity.table[worst - 1].name)
        if self._rules.abilities["insanity"].placeholder:
            words = _(
                "rolls for Insanity (a placeholder table): {face}, and is {state}",
                face=face,
                state=state,
            )
        else:
            words = _("rolls for Insanity: {face}, and is {state}", face=face, state=state)
        is_deployment = len(self.frames) == 1
        self._say_of_model(event, words, 0 if is_deployment else 1)

    def spills(self, event: Event) -> None:
        potion = _(POTION_NAMES[event.values[0]])
        self._say_of_model(event, _("loses the potion of {potion} in its mouth", potion=potion))

    def trap_set(self, event: Event) -> None:
        strength, *box = event.values[:5]
        self._traps.append(box)
        self._say_of_model(event, _("has a trap of strength {strength} ready", strength=strength))

    def trap_gone(self, event: Event) -> None:
        sprung, *box = event.values[:5]
        self._traps.remove(box)
        if sprung:
            self._say_of_model(event, _("springs the trap"))

    def trap_backfires(self, event: Event) -> None:
        self._say_of_model(event, _("springs it on itself"))


def _disc(record: Any) -> tuple[Point, float]:
    """The centre and radius of a round `Hazard`."""
    left, right, bottom, top = record["box"].tolist()
    return ((left + right) / 2, (bottom + top) / 2), (right - left) / 2


def _quality(quality: int) -> str:
    return _("Q{quality}+", quality=quality)


def _combat(combat: int) -> str:
    return _("C{combat}", combat=combat)


def _faces(faces: int) -> str:
    """The faces of some dice, which the log holds as one digit each, with spaces between."""
    return " ".join(str(faces))


def _spot(event: Event) -> str:
    return _("({x:.1f}, {y:.1f})", x=event.x, y=event.y)
