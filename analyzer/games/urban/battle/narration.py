"""A battle's log, told in words and laid out for drawing."""

from collections.abc import Sequence
from typing import Any

from analyzer.games.urban.battle.log import HP, Placing, What
from analyzer.games.urban.battle.state import Act, Fuse, Life, Stance
from analyzer.games.urban.data.loading import Loaded
from analyzer.games.urban.data.schema import Weapon
from analyzer.games.urban.data.vocabulary import Do, Fact, spelt
from analyzer.language import _, mark_for_translation, ngettext, term
from analyzer.skirmish.narrator import Event, Narrator
from analyzer.skirmish.records import NOBODY
from analyzer.skirmish.replay import Frame, Point, Token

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
    Do.CURE: mark_for_translation("cured"),
}
_EFFECTS: dict[int, str] = {  # those whose own names are not plain words
    Do.ADD_SPEED: mark_for_translation("more speed"),
    Do.ADD_DEFENCE: mark_for_translation("more defence"),
    Do.ADD_MAGIC_DEFENCE: mark_for_translation("more magic defence"),
    Do.ADD_DICE: mark_for_translation("more dice"),
    Do.ADD_TOTAL: mark_for_translation("a bonus to the total"),
    Do.FLOOR_DICE: mark_for_translation("low dice are raised"),
    Do.KEEP_BEST: mark_for_translation("it rolls twice, and keeps the better"),
    Do.STEADY: mark_for_translation("no penalty for moving"),
    Do.GRACE: mark_for_translation("one penalty for moving is waived"),
    Do.MAXIMUM_ROLL: mark_for_translation("every die counts as its highest face"),
    Do.SCALE_DAMAGE: mark_for_translation("the damage is multiplied"),
    Do.REFLECT_SHOT: mark_for_translation("the shot is sent back"),
    Do.REFLECT_DAMAGE: mark_for_translation("the damage is sent back"),
}
_UNTOLD = (Do.GROUND_ONLY, Do.FLY, Do.SHIELD, Do.IMMOBILE, Do.NEED_CREW, Do.TAKE_HIT, Do.PLANT)


class UrbanNarrator(Narrator):
    """One method for each kind of event."""

    def __init__(self, battle: Any, loaded: Loaded, abilities: Sequence[str]) -> None:
        self._models = battle["models"][: battle["table"]["base_count"]]
        catalogue = [profile for squad in loaded.squads.values() for profile in squad.profiles]
        profiles = [catalogue[n] for n in self._models["profile"]]
        super().__init__(battle, What, self._models["side"], [p.name for p in profiles])
        self._abilities = abilities
        self._weapons = [str(arm.weapon.name) for profile in profiles for arm in profile.arms]
        self._arms = [arm.weapon for profile in profiles for arm in profile.arms]
        self._fire_radii = battle["weapons"]["fire_radius"]
        self._fires: list[tuple[Point, float, int]] = []  # centre, radius and last clock tick
        self._blast_radii = battle["weapons"]["size"]
        self._charges: list[tuple[Point, int, float]] = []  # spot, who it is stuck to, and radius
        self._at: dict[int, Point] = {}
        self._stances: dict[int, int] = {}
        # What earlier events have left for a later one to tell
        self._route: list[Point] = []
        self._faces: list[int] = []
        self._throws: list[int] = []
        self._weapon: Weapon | None = None
        self._formula = ""
        self._formula_result = 0
        self._working = ""

    def _detail(self, line: str) -> None:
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
            if life == Life.WAITING:
                where = _("waits off the table")
            else:
                where = _("at {spot}", spot=_spot(event))
            self.say(f"{self.names[event.who]}, {hp} HP, {where}")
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
        plan = _("move {far:.1f} cm", far=hundredths / 100) if hundredths else _("stay")
        if act == Act.ATTACK:
            plan += _(" and attack {whom}", whom=self.names[event.whom])
        elif act == Act.USE:
            plan += _(" and use an ability")
        who = self.names[event.who]
        gain = _("{who} looks ahead, and gains {gain}% on the skilled plan", who=who, gain=percent)
        self.say(f"{gain}: {plan}")

    def stance(self, event: Event) -> None:
        before = self._stances.get(event.who, Stance.PLAIN)
        after = self._stances[event.who] = event.values[0]
        words = [_(deed) for deed in (_LEAVES.get(before), _TAKES.get(after)) if deed]
        deeds = _(" and ").join(words)
        self.say(f"{self.names[event.who]} {deeds}")

    def leg(self, event: Event) -> None:
        self._route.append((event.x, event.y))

    def _travel(self, event: Event) -> None:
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
        self._travel(event)
        self.say(f"{self.names[event.who]} {_(_PLACINGS[placing])} {_spot(event)}")

    def attacks(self, event: Event) -> None:
        w, facts = event.values[:2]
        who = self.names[event.who]
        whom = self.names[event.whom]
        weapon = self._weapons[w]
        self._throws, self._weapon = [], self._arms[w]
        if facts & Fact.HAZARD:
            self.say(_("{who} stands in the fire of {weapon}", who=whom, weapon=weapon))
        elif event.who == event.whom:
            self.say(_("{who} strikes all round with {weapon}", who=who, weapon=weapon))
        else:
            verb = _("strikes back at") if facts & Fact.REACTION else _("attacks")
            line = _(
                "{who} {verb} {whom} with {weapon}", who=who, verb=verb, whom=whom, weapon=weapon
            )
            if facts & Fact.MOVE:
                line += _(", on the move")
            self.say(line)
            arrow = (self.sides[event.who], (event.x, event.y), self._at[event.whom])
            self.frames[-1].attacks.append(arrow)

    def volley(self, event: Event) -> None:
        count = event.values[0]
        who = self.names[event.who]
        self._throws, self._weapon = [], None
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
        shown = " + ".join(map(str, rolled)) if rolled else _("fixed")
        if sum(rolled) == total:
            sign = "="
        elif rolled:
            sign = _("counts as")
        else:
            sign = _("at")
        self._detail(
            _(
                "{count}d{faces}: {shown} {sign} {total}",
                count=count,
                faces=faces,
                shown=shown,
                sign=sign,
                total=total,
            )
        )

    def _say_which_counts(self, total: int) -> None:
        throws, self._throws = self._throws, []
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
        raw, defence, extra = event.values[:3]
        working = self._formula if self._formula_result == raw else ""
        crit = _(", crit + {extra}", extra=extra) if extra else ""
        if self._weapon and self._weapon.armour_piercing:
            crit = _(" (armour-piercing)") + crit
        elif self._weapon and self._weapon.pierce:
            crit = _(" (it pierces {n})", n=self._weapon.pierce) + crit
        elif self._weapon and self._weapon.type == "magic":
            crit = _(" (against magic)") + crit
        self._formula = ""
        self._working = _(
            "{working}{damage}, defence {defence}{crit}: ",
            working=working,
            damage=raw,
            defence=defence,
            crit=crit,
        )

    def loses(self, event: Event) -> None:
        damage = event.values[0]
        left = event.values[HP]
        verb = _("spends") if event.whom == event.who and not self._working else _("loses")
        who = self.names[event.who]
        line = _("{who} {verb} {hp} HP, {left} left", who=who, verb=verb, hp=damage, left=left)
        self._detail(f"{self._working}{line}")
        self._working = ""

    def ability(self, event: Event) -> None:
        ability, verb = event.values[:2]
        if verb in _UNTOLD:
            return
        if verb == Do.IGNORE:
            self._formula = ""
            what = _("no effect on it")
        else:
            name = spelt(Do(verb))
            what = _(_EFFECTS[verb]) if verb in _EFFECTS else term("effect", name).replace("-", " ")
        self._detail(f"{self.names[event.who]}: {self._abilities[ability]} ({what})")

    def heals(self, event: Event) -> None:
        gained = event.values[0]
        left = event.values[HP]
        who = self.names[event.who]
        self._detail(_("{who} regains {hp} HP, and has {left}", who=who, hp=gained, left=left))

    def status(self, event: Event) -> None:
        status = _(_STATUSES[Do(event.values[0])])
        self._detail(_("{who} is {status}", who=self.names[event.who], status=status))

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
        weapon = self._weapons[w]
        x, y = spot = self._at[event.whom]
        if fuse == Fuse.STICKY:
            whom = self.names[event.whom]
            self.say(_("{who} sticks {weapon} on {whom}", who=who, weapon=weapon, whom=whom))
        else:
            where = _("({x:.1f}, {y:.1f})", x=x, y=y)
            self.say(_("{who} plants {weapon} at {spot}", who=who, weapon=weapon, spot=where))
        if fuse == Fuse.MINE:
            self._detail(_("it waits for an enemy"))
        else:
            self._detail(_("it will go off in turn {turn}", turn=until // 2 + 1))
        stuck_to = event.whom if fuse == Fuse.STICKY else NOBODY
        self._charges.append((spot, stuck_to, self._blast_radii[w]))

    def explodes(self, event: Event) -> None:
        w, place = event.values[:2]
        self._throws, self._weapon = [], self._arms[w]
        del self._charges[place]
        self.frames[-1].hazards.append(((event.x, event.y), self._blast_radii[w]))
        self.say(_("{weapon} goes off at {spot}", weapon=self._weapons[w], spot=_spot(event)))

    def dies(self, event: Event) -> None:
        self._detail(_("{who} dies", who=self.names[event.who]))


def _spot(event: Event) -> str:
    return _("({x:.1f}, {y:.1f})", x=event.x, y=event.y)
