"""The battle as one fixed-size record. Lengths are in cm."""

from enum import IntEnum, auto
from typing import Annotated

import numpy as np

from analyzer import limits
from analyzer.compiled import Many, Record
from analyzer.games.blades.battle.rules.model import Model
from analyzer.games.blades.battle.rules.rule_tables import RuleTables, Score
from analyzer.games.blades.battle.tactics_state import (
    BONUS_COUNT,
    Chances,
    Plan,
    Schedule,
    Style,
    Summary,
)
from analyzer.games.blades.data.vocabulary import MOST_TRAPS
from analyzer.skirmish.accounts import Accounts
from analyzer.skirmish.log import Log
from analyzer.skirmish.lookahead import MOST_OPTIONS, Contest
from analyzer.skirmish.setup import TableSetting
from analyzer.table.deployment import Column
from analyzer.table.geometry import MOST_BASES, Box, Route, Table
from analyzer.table.terrain import Pieces


class Life(IntEnum):
    """Whether a model is on the table, and if not, why."""

    FIGHTING = 0
    AWAITING_RETURN = auto()  # a dead Immortal
    DEAD = auto()
    FLED = auto()


class Act(IntEnum):
    """The kinds of order. The rules tell the groups apart by their ranges of values."""

    PASS = 0
    MOVE = auto()  # along the table's last route; out of a melee it takes two actions
    STAND = auto()
    BREAK_FREE = auto()
    # The attacks.
    STRIKE = auto()  # with two actions, a power blow
    SHOOT = auto()  # with two, an aimed shot
    CAST = auto()  # the actions are the power
    TRANSFIX = auto()
    BREATHE = auto()
    # The uses of gear.
    SIP = auto()  # take a potion into the mouth
    SWALLOW = auto()  # or spit it at an enemy in contact; it takes no action
    SMASH = auto()
    SET_TRAP = auto()
    DISARM = auto()
    # The help to friends, which takes the place of an attack.
    HEAL = auto()
    RAISE = auto()


class Order(Record):
    """What a tactic asks a model to do next."""

    act: int  # an `Act`
    actions: int  # how many actions the model spends on it
    target: int  # a model; for a sip the potion's stat, and for disarming the hazard
    dice: int  # how many dice it rolls to set a trap


class Choice(Record):
    """An option that `lookahead` tries.

    Between activations, the order's `target` is the model to roll for, and its `dice` how many.
    """

    order: Order
    route: Route  # for a move
    ends_activation: bool  # the model gives up any actions that are then left


class Hazard(Record):
    """A trap, a disc of deadly terrain, or a disc of broken ground."""

    box: Box  # a trap is a box with no width, and a disc just fits inside its box
    side: int  # the side that set a trap, or NOBODY for a disc
    ground: int  # for broken ground, the `Stat` that lets a model cross it freely
    setter: int  # the model that set a trap
    strength: int  # a trap's Combat, and the successes needed to cross it


class Side(Record):
    first: int  # its models are range(first, last)
    last: int
    alive: int  # how many of its models are on the table
    non_animals: int  # how many of those are not animals
    had_non_animals: bool  # it began the battle with a model that is no animal
    non_animal_lost_to: int  # the model that caused the latest such loss, or NOBODY
    is_halved: bool  # it has tested for falling to half strength
    traps: int  # how many of its traps are set
    front: float  # how far from its edge its front rank deployed
    points: float  # the price of all its models
    summary: Summary
    leader_count: int
    leaders: Annotated[Many[int], limits.MODELS_A_SIDE]


class Player(Record):
    tactics: int  # a `Tactics`
    style: Style


class Setting(TableSetting):
    """The scenario's settings, by the same names."""

    sight: float  # a model is hidden if no more than this share of it is visible
    in_the_open: float  # a model has cover if less than this share of it is visible
    beside: float  # within so many cm, a model is next to a wall or a hedge
    lane: float  # the gap between pieces of terrain, which any base can pass through
    walls: Pieces
    hedges: Pieces
    pools: int  # how many discs of deadly terrain there are
    pool_radius: float
    woods: int
    marshes: int
    sands: int
    patch_radius: float


class Battle(Record):
    """All that the kernel reads and writes in one battle."""

    setting: Setting
    rule_tables: RuleTables
    seed: np.uint64
    clock: int  # the number of this side's turn, counting both sides' turns from 0
    acting: int  # the side whose turn it is
    actor: int  # the model that is taking orders, or NOBODY between activations
    rolled_for: int  # the model whose roll it acts on: itself, or the head of its swarm
    successes: int  # of that roll
    turnover: bool  # the turn ends with this activation
    stopped: bool  # the loop has already stopped for `lookahead` at this choice
    overruled: bool  # `chosen` takes the place of the skilled answer to this choice
    quiet_turns: int  # sides' turns since a model left the table
    has_pending: bool  # a morale test is owed, or a loss may affect animals or a swarm
    must_replan: bool  # something has happened that may change the acting side's plans
    fouls: int  # orders that the rules refused
    hazard_count: int
    patch_count: int
    order: Order  # the order that a tactic has just filled in
    scratch_score: Score  # for a tactic to work out a bonus in
    chosen: Choice  # the option that `lookahead` has picked
    option_count: int
    options: Annotated[Many[Choice], MOST_OPTIONS]
    contest: Contest  # the options' results in the rollouts
    players: Annotated[Many[Player], 2]
    sides: Annotated[Many[Side], 2]
    table: Table
    column: Column  # the models of the side that is being deployed
    schedule: Schedule
    plan: Plan
    column_keys: Annotated[Many[float], MOST_BASES]  # what `column` is sorted by
    models: Annotated[Many[Model], MOST_BASES]
    hazards: Annotated[Many[Hazard], limits.TERRAIN_PIECES + 2 * MOST_TRAPS]
    patches: Annotated[Many[Hazard], limits.TERRAIN_PIECES]  # of broken ground
    chances: Annotated[Many[Chances], 2 * BONUS_COUNT * BONUS_COUNT]  # see `tabulate_chances`
    accounts: Accounts
    log: Log
