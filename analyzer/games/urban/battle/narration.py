"""A battle's log, told in words and laid out for drawing."""

from collections.abc import Sequence
from typing import Any

from analyzer.games.urban.battle.log import HP, Placing, What
from analyzer.games.urban.battle.phrases import EFFECTS, PLACINGS, STANCE_CHANGES, STATUSES
from analyzer.games.urban.battle.state import Act, Fuse, Life, Stance
from analyzer.games.urban.data.loading import Loaded
from analyzer.games.urban.data.schema import Weapon
from analyzer.games.urban.data.vocabulary import Do, Fact, spelt
from analyzer.language import _, mark_for_translation, ngettext, term
from analyzer.skirmish.narrator import Event, Narrator
from analyzer.skirmish.records import NOBODY
from analyzer.skirmish.replay import Frame, Point, Token

# Uses of these verbs get no line: another event tells of them, or they would repeat every turn.
_UNTOLD = (Do.GROUND_ONLY, Do.FLY, Do.SHIELD, Do.IMMOBILE, Do.NEED_CREW, Do.TAKE_HIT, Do.PLANT)


class UrbanNarrator(Narrator):
    """Tells each kind of event by the method that has its name. `What` lists their values."""

    def __init__(self, battle: Any, loaded: Loaded, abilities: Sequence[str]) -> None:
        self._models = battle["models"][: battle["table"]["base_count"]]
        catalogue = [profile for squad in loaded.squads.values() for profile in squad.profiles]
        profiles = [catalogue[n] for n in self._models["profile"]]
        super().__init__(battle, What, self._models["side"], [p.name for p in profiles])
        self._abilities = abilities
        self._weapons = [arm.weapon for profile in profiles for arm in profile.arms]
        self._fire_radii = battle["weapons"]["fire_radius"]
        self._fires: list[tuple[Point, float, int]] = []  # centre, radius and last clock tick
        self._blast_radii = battle["weapons"]["size"]
        self._charges: list[tuple[Point, int, float]] = []  # spot, who it is stuck to, and radius
        self._at: dict[int, Point] = {}  # where each model was last seen
        self._stances: dict[int, int] = {}
        # What earlier events have left for a later one to tell
        self._route: list[Point] = []  # the corners of the move in hand
        self._faces: list[int] = []  # the dice of the throw in hand
        self._throws: list[int] = []  # the totals thrown for the attack in hand
        self._weapon: Weapon | None = None
        self._formula = ""  # how the total becomes damage
        self._formula_result = 0
        self._working = ""  # how that damage meets defence

    def _start_attack(self, weapon: Weapon | None) -> None:
        self._throws = []
        self._weapon = weapon

    def _detail(self, line: str) -> None:
        """Say a line, indented under the last."""
        self.say(line, depth=1)

    def turn(self, event: Event) -> None:
        turn, side = event.values[:2]
        clock = len(self.frames) - 1
        burning = [(at, radius) for at, radius, until in self._fires if until >= clock]
        title = _("Turn {turn}, side {side}", turn=turn, side="AB"[side])
        self.frames.append(Frame(title, [], [], [], [], burning))

    def _draw_charges(self) -> None:
        for spot, stuck_to, radius in self._charges:
            self.frames[-1].hazards.append((self._at.get(stuck_to, spot), radius))

    def stands(self, event: Event) -> None:
        if event.who == 0:  # the first of those that end a frame
            self._draw_charges()
        stance, life = event.values[:2]
        hp = event.values[HP]
        model = self._models[event.who]
        at = self._at[event.who] = (event.x, event.y)
        if len(self.frames) == 1:
            who = self.names[event.who]
            if life == Life.WAITING:
                self.say(_("{who}, {hp} HP, waits off the table", who=who, hp=hp))
            else:
                self.say(_("{who}, {hp} HP, at {spot}", who=who, hp=hp, spot=_spot(event)))
        if life != Life.WAITING:
            token = Token(
                label=self.labels[event.who],
                side=self.sides[event.who],
                at=at,
                radius=model["radius"],
                health=hp / model["most_hp"],
                aloft=stance == Stance.ALOFT,
            )
            self.frames[-1].tokens.append(token)

    def activates(self, event: Event) -> None:
        if event.whom != NOBODY:
            crew = self.names[event.whom]
            self.say(_("{crew} works {machine}", crew=crew, machine=self.names[event.who]))

    def overrules(self, event: Event) -> None:
        percent, act, hundredths = event.values[:3]
        target = ""
        if act == Act.ATTACK:
            target = self.names[event.whom]
        self.say(
            _(
                "{who} looks ahead, and gains {gain}% on the skilled plan: {plan}",
                who=self.names[event.who],
                gain=percent,
                plan=_plan_in_words(act, hundredths / 100, target),
            )
        )

    def stance(self, event: Event) -> None:
        before = self._stances.get(event.who, Stance.PLAIN)
        after = event.values[0]
        self._stances[event.who] = after
        self.say(_(STANCE_CHANGES[before, after], who=self.names[event.who]))

    def leg(self, event: Event) -> None:
        self._route.append((event.x, event.y))

    def _travel(self, event: Event) -> None:
        """Draw a model's way to where the event puts it."""
        end = (event.x, event.y)
        route = [self._at.get(event.who, end), *self._route, end]
        self.frames[-1].moves.append((self.sides[event.who], route))
        self._at[event.who] = end
        self._route = []

    def moves(self, event: Event) -> None:
        self._travel(event)
        who = self.names[event.who]
        far = event.values[0] / 100
        self.say(_("{who} moves {far:.1f} cm to {spot}", who=who, far=far, spot=_spot(event)))

    def placed(self, event: Event) -> None:
        placing = Placing(event.values[0])
        if placing in (Placing.ARRIVES, Placing.RESTORED):
            self._at.pop(event.who, None)
            self._stances.pop(event.who, None)
        self._travel(event)
        self.say(_(PLACINGS[placing], who=self.names[event.who], spot=_spot(event)))

    def attacks(self, event: Event) -> None:
        w, facts = event.values[:2]
        who = self.names[event.who]
        whom = self.names[event.whom]
        weapon = str(self._weapons[w].name)
        self._start_attack(self._weapons[w])
        if facts & Fact.HAZARD:
            self.say(_("{who} stands in the fire of {weapon}", who=whom, weapon=weapon))
        elif event.who == event.whom:
            self.say(_("{who} strikes all round with {weapon}", who=who, weapon=weapon))
        else:
            if facts & Fact.REACTION:
                sentence = mark_for_translation("{who} strikes back at {whom} with {weapon}")
            elif facts & Fact.MOVE:
                sentence = mark_for_translation("{who} attacks {whom} with {weapon}, on the move")
            else:
                sentence = mark_for_translation("{who} attacks {whom} with {weapon}")
            self.say(_(sentence, who=who, whom=whom, weapon=weapon))
            arrow = (self.sides[event.who], (event.x, event.y), self._at[event.whom])
            self.frames[-1].attacks.append(arrow)

    def volley(self, event: Event) -> None:
        count = event.values[0]
        who = self.names[event.who]
        self._start_attack(None)
        self.say(
            ngettext(
                "A line of {n}, from {who}, fires a volley",
                "A line of {n}, from {who}, fires a volley",
                count,
                who=who,
            )
        )

    def die(self, event: Event) -> None:
        self._faces.append(event.values[0])

    def throw(self, event: Event) -> None:
        total, faces, count = event.values[:3]
        rolled = self._faces
        self._faces = []
        self._throws.append(total)
        if not rolled:
            sentence = mark_for_translation("{count}d{faces}: fixed at {total}")
        elif sum(rolled) == total:
            sentence = mark_for_translation("{count}d{faces}: {shown} = {total}")
        else:
            sentence = mark_for_translation("{count}d{faces}: {shown} counts as {total}")
        shown = " + ".join(map(str, rolled))
        self._detail(_(sentence, count=count, faces=faces, shown=shown, total=total))

    def _say_which_counts(self, total: int) -> None:
        """If the dice were thrown twice, say which throw gave this total."""
        throws = self._throws
        self._throws = []
        if len(throws) == 2 and total in throws:
            if total == min(throws) < max(throws):
                self._detail(_("on the move, the lower roll counts"))
            elif total > min(throws):
                self._detail(_("the higher roll counts"))

    def bonus(self, event: Event) -> None:
        bonus, total = event.values[:2]
        self._say_which_counts(total - bonus)
        self._detail(_("{bonus:+} makes {total}", bonus=bonus, total=total))

    def formula(self, event: Event) -> None:
        total, dice = event.values[:2]
        self._say_which_counts(total)
        self._formula = ngettext(
            "total {total} - {n} die + 1 = ", "total {total} - {n} dice + 1 = ", dice, total=total
        )
        self._formula_result = total - dice + 1

    def damage(self, event: Event) -> None:
        raw, defence, crit = event.values[:3]
        formula = ""
        if self._formula_result == raw:
            formula = self._formula
        notes = _note_on_defence(self._weapon)
        if crit:
            notes += _(", crit + {extra}", extra=crit)
        self._formula = ""
        self._working = _(
            "{working}{damage}, defence {defence}{crit}: ",
            working=formula,
            damage=raw,
            defence=defence,
            crit=notes,
        )

    def loses(self, event: Event) -> None:
        damage = event.values[0]
        left = event.values[HP]
        who = self.names[event.who]
        if event.whom == event.who and not self._working:
            line = _("{who} spends {hp} HP, {left} left", who=who, hp=damage, left=left)
        else:
            line = _("{who} loses {hp} HP, {left} left", who=who, hp=damage, left=left)
        self._detail(f"{self._working}{line}")
        self._working = ""

    def ability(self, event: Event) -> None:
        ability, verb = event.values[:2]
        if verb in _UNTOLD:
            return
        if verb == Do.IGNORE:
            self._formula = ""
        if verb in EFFECTS:
            what = _(EFFECTS[verb])
        else:
            what = term("effect", spelt(Do(verb))).replace("-", " ")
        self._detail(f"{self.names[event.who]}: {self._abilities[ability]} ({what})")

    def heals(self, event: Event) -> None:
        gained = event.values[0]
        left = event.values[HP]
        who = self.names[event.who]
        self._detail(_("{who} regains {hp} HP, and has {left}", who=who, hp=gained, left=left))

    def status(self, event: Event) -> None:
        self._detail(_(STATUSES[Do(event.values[0])], who=self.names[event.who]))

    def fire(self, event: Event) -> None:
        w, until = event.values[:2]
        centre = (event.x, event.y)
        self._fires.append((centre, self._fire_radii[w], until))
        self.frames[-1].hazards.append((centre, self._fire_radii[w]))
        self._detail(_("a fire starts at {spot}", spot=_spot(event)))

    def lasts(self, event: Event) -> None:
        ability, _verb, turns = event.values[:3]
        self._detail(
            ngettext(
                "{who} is under {ability} for {n} turn",
                "{who} is under {ability} for {n} turns",
                turns,
                who=self.names[event.who],
                ability=self._abilities[ability],
            )
        )

    def recurs(self, event: Event) -> None:
        ability, _verb, turns = event.values[:3]
        self.say(
            ngettext(
                "{ability} works on {who}, with {n} turn to go",
                "{ability} works on {who}, with {n} turns to go",
                turns,
                who=self.names[event.who],
                ability=self._abilities[ability],
            )
        )

    def guards(self, event: Event) -> None:
        who = self.names[event.who]
        self._detail(_("{who} takes the hit for {whom}", who=who, whom=self.names[event.whom]))

    def plants(self, event: Event) -> None:
        w, until, fuse = event.values[:3]
        who = self.names[event.who]
        weapon = str(self._weapons[w].name)
        x, y = self._at[event.whom]
        stuck_to = NOBODY
        if fuse == Fuse.STICKY:
            stuck_to = event.whom
            whom = self.names[event.whom]
            self.say(_("{who} sticks {weapon} on {whom}", who=who, weapon=weapon, whom=whom))
        else:
            where = _("({x:.1f}, {y:.1f})", x=x, y=y)
            self.say(_("{who} plants {weapon} at {spot}", who=who, weapon=weapon, spot=where))
        if fuse == Fuse.MINE:
            self._detail(_("it waits for an enemy"))
        else:
            self._detail(_("it will go off in turn {turn}", turn=until // 2 + 1))
        self._charges.append(((x, y), stuck_to, self._blast_radii[w]))

    def explodes(self, event: Event) -> None:
        w, place = event.values[:2]
        weapon = str(self._weapons[w].name)
        self._start_attack(self._weapons[w])
        del self._charges[place]
        self.frames[-1].hazards.append(((event.x, event.y), self._blast_radii[w]))
        self.say(_("{weapon} goes off at {spot}", weapon=weapon, spot=_spot(event)))

    def dies(self, event: Event) -> None:
        self._detail(_("{who} dies", who=self.names[event.who]))


def _spot(event: Event) -> str:
    return _("({x:.1f}, {y:.1f})", x=event.x, y=event.y)


def _plan_in_words(act: int, far: float, whom: str) -> str:
    """An order in words: a move of `far` cm, and then an act. `whom` is an attack's target."""
    if far == 0:
        if act == Act.ATTACK:
            return _("stay and attack {whom}", whom=whom)
        if act == Act.USE:
            return _("stay and use an ability")
        return _("stay")
    if act == Act.ATTACK:
        return _("move {far:.1f} cm and attack {whom}", far=far, whom=whom)
    if act == Act.USE:
        return _("move {far:.1f} cm and use an ability", far=far)
    return _("move {far:.1f} cm", far=far)


def _note_on_defence(weapon: Weapon | None) -> str:
    """A note on why the defence is not the printed one, or nothing."""
    if weapon is None:
        return ""
    if weapon.armour_piercing:
        return _(" (armour-piercing)")
    if weapon.pierce:
        return _(" (it pierces {n})", n=weapon.pierce)
    if weapon.type == "magic":
        return _(" (against magic)")
    return ""
