"""One effect of an ability: when, if, do, whom. What the engine would ignore is refused.

`docs/abilities.md` says what each key and each verb means.
"""

from dataclasses import dataclass
from enum import IntEnum
from fractions import Fraction
from functools import cached_property
from typing import Annotated, Literal, Self

from pydantic import Field, PlainValidator, WithJsonSchema, model_validator

from analyzer import limits
from analyzer.errors import shown, unknown
from analyzer.games.urban.data.damage import DamageField
from analyzer.games.urban.data.vocabulary import Do, Fact, When, Whom, spellings, spelt
from analyzer.ruleset.model.schema import Words, measured_in
from analyzer.ruleset.model.validation import Strict

_ANY_HP = 10**9 - 1  # more than a model can have

IN_CM = measured_in("cm")
Count = Annotated[int, Field(ge=1, le=1_000_000)]
Length = Annotated[float, Field(ge=0, le=10_000), IN_CM]


def _one_of(words: type[IntEnum], what: str) -> PlainValidator:
    """A validator that reads one of these words. `what` names their kind in an error."""

    def read(value: object) -> IntEnum:
        if str(value) not in spellings(words):
            raise ValueError(unknown(what, value, spellings(words)))
        return spellings(words)[str(value)]

    return PlainValidator(read)


def _offered(words: type[IntEnum]) -> WithJsonSchema:
    """The JSON schema that lets an editor offer these words."""
    return WithJsonSchema({"enum": list(spellings(words))})


def _share(value: object) -> float:
    """Read a decimal or a fraction, such as 0.5 or 1/3."""
    text = str(value)
    is_fraction = "/" in text[:20]  # with a longer numerator it goes to `float`, which refuses it
    try:
        share = float(Fraction(text) if is_fraction else text)
    except (ValueError, ArithmeticError):
        share = None
    if share is None or not 0 <= share <= 10:
        raise ValueError(f"must be a share from 0 to 10, such as 0.5 or 1/3, not {shown(value)}")
    return share


# The `if` of an effect. Every key that is given must hold.
class Condition(Strict):
    # A "charge" is an explosive that was planted and now goes off.
    attack: Literal["melee", "ranged", "hazard", "charge"] | None = None
    type: Literal["physical", "magic"] | None = None
    mode: Literal["stand", "move"] | None = None  # "move" is a move-and-attack
    total: Literal["odd", "even"] | None = None  # of the attack's roll
    contact: bool | None = None
    damaged: bool | None = None
    weapon: Words | None = None
    other_tags: list[Words] = []  # the other party to the attack must have one of these
    other_living: bool | None = None
    engaged: bool | None = None
    hp_below: Count | None = None
    hp_at_most: Count | None = None
    from_turn: Count | None = None

    @cached_property
    def facts(self) -> int:
        """The bits of `Fact` that an attack must have."""
        facts = 0
        for word in (self.attack, self.type, self.mode, self.total):
            if word is not None:
                facts |= Fact[word.upper()]
        if self.contact is not None:
            facts |= Fact.CONTACT if self.contact else Fact.APART
        if self.damaged is not None:
            facts |= Fact.DAMAGED if self.damaged else Fact.UNHURT
        return facts

    @cached_property
    def tags(self) -> frozenset[str]:
        return frozenset(tag.lower() for tag in self.other_tags)

    @property
    def most_hp(self) -> int:
        """The most HP at which the condition holds."""
        most = _ANY_HP
        if self.hp_below is not None:
            most = self.hp_below - 1
        if self.hp_at_most is not None:
            most = min(most, self.hp_at_most)
        return most

    def holds_at_start(self, hp: int) -> bool:
        """Whether its tests of HP and turn hold in turn 1, for a model with this many HP."""
        return hp <= self.most_hp and self.from_turn in (None, 1)


# The keys of `if` that can be tested at each moment. Other moments can test only `_OWN_STATE`.
_OWN_STATE = {"engaged", "hp_below", "hp_at_most", "from_turn"}
_THE_OTHER = {"other_tags", "other_living"}
_THE_ATTACK = _OWN_STATE | _THE_OTHER | {"attack", "type", "mode", "contact"}
_CONDITIONS = {
    When.ATTACKING: _THE_ATTACK | {"weapon"},
    When.HIT: _THE_ATTACK | {"weapon", "total", "damaged"},
    When.AFTER_ATTACK: _THE_ATTACK | {"weapon", "damaged"},
    When.KILL: _THE_ATTACK | {"weapon"},
    When.ATTACKED: _THE_ATTACK | {"total"},
    When.DYING: _THE_ATTACK | {"total"},
    When.SURVIVED: _THE_ATTACK | {"total", "damaged"},
    When.DEATH: {"from_turn"},
}


@dataclass(frozen=True)
class Grammar:
    """Where a verb may stand, and the keys that it reads."""

    when: tuple[When, ...]
    needs: str = ""  # exactly one of these keys, which are separated by spaces
    takes: str = ""  # and any of these
    whom: tuple[Whom, ...] = (Whom.SELF,)


_SELF_OR_AURA = (Whom.SELF, Whom.SQUAD, Whom.FRIENDS)
_ANYONE = tuple(whom for whom in Whom if whom != Whom.CORPSE)
_CHOSEN = (When.ACTION, When.FREE)  # the moments at which the player chooses to use an effect
_AFTER_BLOW = (When.HIT, When.AFTER_ATTACK, When.SURVIVED)
_EVENTS = (When.TURN_START, *_CHOSEN, *_AFTER_BLOW, When.KILL, When.DEATH)
_ON_MODELS = "if uses within sight type after_move"  # the keys of a verb that acts on models


def _stat(needs: str = "amount") -> Grammar:
    """The grammar of a verb that changes a stat of the model or of its friends."""
    return Grammar((When.ALWAYS,), needs, "if within type", _SELF_OR_AURA)


def _trait(needs: str = "", takes: str = "") -> Grammar:
    """The grammar of a verb that gives the model itself a lasting trait."""
    return Grammar((When.ALWAYS,), needs, takes)


def _on_roll(needs: str = "", takes: str = "") -> Grammar:
    """The grammar of a verb that changes an attack's roll."""
    return Grammar((When.ATTACKING,), needs, f"if uses within type {takes}", _SELF_OR_AURA)


def _on_models(needs: str = "", takes: str = "") -> Grammar:
    """The grammar of a verb that does something to its recipients when an event happens."""
    return Grammar(_EVENTS, needs, f"{_ON_MODELS} {takes}", _ANYONE)


GRAMMAR = {
    Do.ADD_SPEED: _stat(),
    Do.ADD_DEFENCE: _stat(),
    Do.ADD_MAGIC_DEFENCE: _stat(),
    Do.IMMOBILE: _trait(takes="if"),
    Do.TAUNT: _trait(takes="if"),
    Do.FLY: _trait(),
    Do.SHIELD: _trait("amount"),
    Do.PASS_WALLS: _trait(),
    Do.PASS_MODELS: _trait(),
    Do.PERCH: _trait("amount"),
    Do.UNPUSHABLE: _trait(),
    Do.GROUND_ONLY: _trait(),
    Do.ANTI_AIR: _trait(takes="uses"),
    Do.SHOOT_OVER_WALL: _trait(),
    Do.NEED_CREW: _trait(),
    Do.CARRY: _trait("amount"),
    Do.LINE: _trait(takes="hits"),
    Do.ARRIVE: _trait(needs="amount", takes="within weapon"),
    Do.ADD_DICE: _on_roll("amount"),
    Do.ADD_TOTAL: _on_roll("amount"),
    Do.FLOOR_DICE: _on_roll("share"),
    Do.KEEP_BEST: _on_roll(takes="keep"),
    Do.STEADY: _on_roll(),
    Do.MAXIMUM_ROLL: _on_roll(),
    Do.GRACE: Grammar((When.ATTACKING,), takes="if"),
    Do.IGNORE: Grammar((When.ATTACKED,), takes="if uses within", whom=_SELF_OR_AURA),
    Do.SCALE_DAMAGE: Grammar(
        (When.ATTACKED, When.ATTACKING), needs="share", takes="if uses within", whom=_SELF_OR_AURA
    ),
    Do.REFLECT_SHOT: Grammar((When.ATTACKED,), takes="if uses"),
    Do.TAKE_HIT: Grammar(
        (When.ATTACKED,), needs="within", takes="if uses", whom=(Whom.SQUAD, Whom.FRIENDS)
    ),
    Do.SURVIVE: Grammar((When.DYING,), needs="uses", takes="if cost"),
    Do.STRIKE_BACK: Grammar((When.SURVIVED,), takes="if uses weapon roll"),
    Do.REFLECT_DAMAGE: Grammar((When.SURVIVED,), needs="share", takes="if uses"),
    Do.ATTACK: Grammar((When.ANY_TIME,), needs="uses", takes="if weapon"),
    Do.HEAL: _on_models(needs="amount dice share", takes="turns"),
    Do.WOUND: _on_models(needs="amount dice", takes="turns"),
    Do.PUSH: _on_models("amount"),
    Do.MOVE: Grammar((*_AFTER_BLOW, When.KILL), needs="amount", takes="if uses"),
    Do.SLOW: _on_models(needs="share", takes="turns until"),
    Do.WEAKEN: _on_models(needs="amount", takes="turns until"),
    Do.BLIND: _on_models(takes="turns until"),
    Do.CURE: _on_models(),
    Do.PLANT: Grammar(
        _EVENTS,
        takes="if uses within sight after_move turns fuse",
        whom=(Whom.SELF, Whom.OTHER, Whom.ENEMY, Whom.DEAREST_ENEMY),
    ),
    Do.DESTROY: _on_models(),
    Do.RESTORE: Grammar(_CHOSEN, takes=_ON_MODELS, whom=(Whom.FRIEND,)),
    Do.DEVOUR: Grammar(_CHOSEN, takes=_ON_MODELS, whom=(Whom.CORPSE,)),
}
# The verbs whose amount may have a fraction, and those whose amount may be negative.
_LENGTHS = (Do.ADD_SPEED, Do.PERCH, Do.PUSH, Do.MOVE)
_SIGNED = (Do.ADD_SPEED, Do.ADD_DEFENCE, Do.ADD_MAGIC_DEFENCE, Do.ADD_TOTAL)
_KEYS_OF_EVERY_VERB = {"when", "do", "whom", "option", "enabled"}


# Most keys belong to only a few verbs, and `GRAMMAR` says which.
class Effect(Strict):
    when: Annotated[When, _one_of(When, "moment"), _offered(When)]
    condition: Condition = Field(Condition(), alias="if")
    do: Annotated[Do, _one_of(Do, "effect"), _offered(Do)]
    whom: Annotated[Whom, _one_of(Whom, "recipient"), _offered(Whom)] = Whom.SELF
    whom_tags: list[Words] = []
    within: Length | None = None
    sight: bool = False
    amount: Annotated[float, Field(ge=-10_000, le=10_000)] = 0
    share: Annotated[float, PlainValidator(_share)] = 0
    dice: DamageField | None = None
    turns: Count | None = None
    fuse: Literal["timed", "sticky", "mine"] = "timed"
    until: Literal["their-turn", "own-turn"] = "their-turn"
    uses: Annotated[int, Field(ge=0, le=1_000_000)] | None = None
    type: Literal["physical", "magic"] = "physical"
    weapon: Words | None = None
    after_move: bool = False
    keep: Literal["total", "per-die"] = "total"
    cost: Literal["attack", "die"] = "attack"
    roll: Literal["normal", "max"] = "normal"
    hits: Literal["front", "nearest"] = "front"
    option: Words | None = None  # it holds only if the roster takes this option of the ability
    enabled: bool = True

    @property
    def is_aura(self) -> bool:
        """Whether it is a passive effect that serves other models."""
        passive = self.when in (When.ALWAYS, When.ATTACKING, When.ATTACKED)
        return passive and self.whom != Whom.SELF

    @cached_property
    def recipient_tags(self) -> frozenset[str]:
        return frozenset(tag.lower() for tag in self.whom_tags)

    def is_for(self, tags: frozenset[str]) -> bool:
        """Whether a model with these tags may be its recipient."""
        return not self.whom_tags or not self.recipient_tags.isdisjoint(tags)

    @model_validator(mode="after")
    def _is_grammatical(self) -> Self:
        verb = f"'{spelt(self.do)}'"  # as errors quote it
        self._check_when_and_whom(verb)
        self._check_keys(verb)
        self._check_values(verb)
        return self

    def _check_when_and_whom(self, verb: str) -> None:
        moments = GRAMMAR[self.do].when
        if self.when not in moments:
            raise ValueError(f"{verb} needs when: {' or '.join(map(spelt, moments))}")
        recipients = self._allowed_recipients()
        if self.whom not in recipients:
            raise ValueError(f"{verb} here needs whom: {' or '.join(map(spelt, recipients))}")

    def _check_keys(self, verb: str) -> None:
        grammar = GRAMMAR[self.do]
        written = {"if" if key == "condition" else key for key in self.model_fields_set}
        needs = grammar.needs.split()
        allowed = needs + grammar.takes.split()
        if self.whom != Whom.SELF:
            allowed.append("whom_tags")
        if needs and len(written.intersection(needs)) != 1:
            raise ValueError(f"{verb} needs {' or '.join(needs)}")
        unread = written - _KEYS_OF_EVERY_VERB - set(allowed)
        if unread:
            listed = ", ".join(allowed) or "none"
            raise ValueError(f"{verb} takes no '{min(unread)}'; it takes {listed}")
        untestable = self.condition.model_fields_set - self._allowed_conditions()
        if untestable:
            raise ValueError(f"'if: {min(untestable)}' cannot be tested for {verb} at this moment")

    def _check_values(self, verb: str) -> None:
        if self.do not in _LENGTHS and self.amount % 1:
            raise ValueError(f"{verb} needs a whole amount")
        if self.do not in _SIGNED and self.amount < 0:
            raise ValueError(f"{verb} needs an amount of 0 or more")
        if self.do == Do.ADD_DICE and self.amount > limits.DICE_A_ROLL:
            raise ValueError(f"past the limit of {limits.DICE_A_ROLL} dice a roll")
        if self.do in (Do.FLOOR_DICE, Do.SLOW) and self.share >= 1:
            raise ValueError(f"{verb} needs a share below 1")
        if self.fuse == "mine" and self.turns is not None:
            raise ValueError("a mine waits for an enemy, so it takes no 'turns'")
        if self.condition.attack == "charge" and not self._may_meet_a_charge():
            raise ValueError(f"a charge never sets off {verb} at this moment")

    def _may_meet_a_charge(self) -> bool:
        """Whether the blast of a planted charge can set this effect off."""
        is_reaction = self.when in (When.SURVIVED, When.AFTER_ATTACK)
        return not is_reaction and self.do not in (Do.REFLECT_SHOT, Do.TAKE_HIT, Do.PLANT)

    def _allowed_recipients(self) -> list[Whom]:
        """The verb's recipients, without those that this moment does not have."""
        barred = []
        if self.when not in _CHOSEN:
            barred += [Whom.FRIEND, Whom.ENEMY]  # the player would have to choose one
        if self.when not in _AFTER_BLOW:
            barred.append(Whom.OTHER)  # this is the other party to a blow that has landed
        if self.when == When.DEATH and self.do != Do.PLANT:
            barred.append(Whom.SELF)  # a dead model can only leave a charge where it fell
        return [whom for whom in GRAMMAR[self.do].whom if whom not in barred]

    def _allowed_conditions(self) -> set[str]:
        """The keys of `if` that the engine tests for this verb at this moment."""
        if self.do == Do.GRACE:  # it is matched to each weapon once, before the battle
            return {"type", "weapon"}
        if self.do == Do.TAUNT:  # the other party is the enemy that is taunted
            return _OWN_STATE | _THE_OTHER
        barred = set()
        if self.is_aura:
            barred.add("weapon")
        if self.do in (Do.REFLECT_SHOT, Do.TAKE_HIT):
            barred.add("total")
        return _CONDITIONS.get(self.when, _OWN_STATE) - barred
