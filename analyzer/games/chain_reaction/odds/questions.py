"""The rules that can be asked about by themselves, `analyzer rule 5150 …`, and their charts."""

import functools
from collections.abc import Callable, Iterator
from dataclasses import replace

from analyzer.games.chain_reaction.data.schema import ChainReactionRuleset
from analyzer.games.chain_reaction.data.vocabulary import FuseOutcome
from analyzer.games.chain_reaction.odds import cases, experiments
from analyzer.games.chain_reaction.odds.blast import blast
from analyzer.games.chain_reaction.odds.experiments import FUSE_OUTCOMES
from analyzer.games.exhibits import AnyExhibit, Axis, Exhibit, Grid, HeatMap, Sweep
from analyzer.games.rules import Experiment, Rule
from analyzer.language import _, term
from analyzer.ruleset.files import Files
from analyzer.ruleset.model.validation import Strict

# For each rule: its summary, its parameters, and the function that builds its experiment.
_RULES: dict[str, tuple[str, type[Strict], Callable[..., Experiment]]] = {
    "fast-move": ("How many inches a run covers", cases.RepCase, experiments.fast_move),
    "flashbang": ("What a flash does to one who faces it", cases.FlashCase, experiments.flashbang),
    "grenade-throw": ("Where a grenade lands", cases.ThrowCase, experiments.grenade_throw),
    "blast": ("Whom a grenade hits, on a drawn map", cases.BlastCase, blast),
    "delayed-blast": (
        "Who is still inside a delayed blast",
        cases.DelayCase,
        experiments.delayed_blast,
    ),
    "backblast": ("Whom a launcher's backblast hits", cases.BackblastCase, experiments.backblast),
    "melee-dice": (
        "How many dice each side of a melee rolls",
        cases.FightCase,
        experiments.melee_dice,
    ),
    "melee": ("One activation of melee, and who wins it", cases.MeleeCase, experiments.melee),
    "melee-fight": ("A melee to its end", cases.FightCase, experiments.melee_fight),
    "wounded": (
        "Checking a figure that is out of the fight",
        cases.WoundedCase,
        experiments.wounded,
    ),
    "shot": ("One burst at one target (a base rule)", cases.ShotCase, experiments.shot),
    "damage": ("What one hit does (a base rule)", cases.DamageCase, experiments.damage),
}
_REPS = (2, 3, 4, 5, 6)  # those that the charts show
_MAPS = ("corridor", "t-junction", "loop", "room", "ship")
_LONGEST_MAPPED_THROW = 6  # inches; a grenade needs this range to be thrown on all of those maps


def rules_of(ruleset: ChainReactionRuleset, files: Files) -> dict[str, Rule]:
    """Each rule by its name. `files` opens a user's map for the rule `blast`."""
    rules = {
        name: Rule(summary, parameters, functools.partial(experiment, ruleset))
        for name, (summary, parameters, experiment) in _RULES.items()
    }
    with_maps = functools.partial(blast, ruleset, files=files)
    return rules | {"blast": replace(rules["blast"], experiment=with_maps)}


def exhibits_of(rules: ChainReactionRuleset) -> list[AnyExhibit]:
    """The charts of the rules, in the order of the report."""
    return [
        *_moving_and_throwing(),
        *_blast_maps(rules),
        *_delayed_blasts(rules),
        *_backblast(rules),
        *_melee(),
        *_wounds(rules),
    ]


def _by_rep() -> Axis:
    return Axis("rep", _("Rep"), _REPS)


def _moving_and_throwing() -> Iterator[AnyExhibit]:
    yield Exhibit(
        id="fast-move",
        title=_("How far a fast move goes"),
        caption=_("One die is added and one taken away, so a run can be 5 inches off either way."),
        axis=_("inches"),
        rule="fast-move",
        cases={_("Rep {rep}", rep=rep): {"rep": rep} for rep in (3, 5)},
    )
    yield Sweep(
        id="flashbang",
        title=_("A flashbang, by the victim's Rep"),
        caption=_("For a figure that is in the blast and faces it."),
        rule="flashbang",
        over=_by_rep(),
        panels={_("bare eyes"): {}, _("night vision"): {"night_vision": True}},
    )
    yield Sweep(
        id="grenade-scatter",
        title=_("Where a grenade lands, by Rep"),
        caption=_(
            "Rolling or dropping it adds a die. Short and long are as likely as each other, "
            "and so are left and right."
        ),
        rule="grenade-throw",
        over=_by_rep(),
        panels={_("thrown"): {}, _("rolled or dropped"): {"rolled": True}},
    )


def _blast_maps(rules: ChainReactionRuleset) -> Iterator[AnyExhibit]:
    grenades = [
        name
        for name, weapon in rules.weapons.items()
        if weapon.kind == "thrown" and weapon.size and (weapon.range or 0) >= _LONGEST_MAPPED_THROW
    ]
    if grenades:
        for name in _MAPS:
            yield HeatMap(
                id=f"blast-{name}",
                title=_("A grenade on the map '{name}'", name=term("map", name)),
                caption=_("The throw may scatter, stop at a wall or go off in the hand."),
                rule="blast",
                parameters={"map": name, "weapon": grenades[0]},
            )


def _delayed_blasts(rules: ChainReactionRuleset) -> Iterator[AnyExhibit]:
    timers = range(1, rules.tables.delay.longest_timer + 1)
    yield Sweep(
        id="delayed-blast-timer",
        title=_("Who is inside when a timer runs out"),
        caption=_(
            "A size 5 charge is set down in a corridor 1 inch wide, and the setter walks "
            "away. The enemy starts 6 inches beyond it. Both are Rep 4."
        ),
        rule="delayed-blast",
        outcomes=FUSE_OUTCOMES[: FuseOutcome.NOT_FIRED],  # a timer always fires
        over=Axis("turns", _("turns on the timer"), tuple(timers)),
        panels={
            _("the enemy {does}", does=term("value", way)): {"enemy": way}
            for way in ("advances", "holds", "flees")
        },
    )
    thrown = {"distance": 6, "enemy_distance": 0, "fast": True}
    yield Sweep(
        id="delayed-blast-thrown",
        title=_("Who is inside a delayed grenade's blast"),
        caption=_(
            "It is thrown 6 inches down the same corridor, to the feet of an enemy. Both run "
            "from it when they can."
        ),
        rule="delayed-blast",
        outcomes=FUSE_OUTCOMES,
        over=Axis("rep", _("the thrower's Rep"), _REPS),
        panels={
            label: thrown | {"enemy": "flees", "fuse": fuse, "turns": 1}
            for label, fuse in (
                (_("one-activation delay"), "activation"),
                (_("timer of 1 turn"), "timer"),
                (_("remote"), "remote"),
            )
        },
    )


def _backblast(rules: ChainReactionRuleset) -> Iterator[AnyExhibit]:
    launchers = [name for name, weapon in rules.weapons.items() if weapon.backblast]
    if launchers:
        yield Sweep(
            id="backblast",
            title=_("Backblast, by the distance to a wall"),
            caption=_("The wave comes back off a wall. Casualties rest on the assumed base rules."),
            rule="backblast",
            over=Axis("wall", _("inches to the wall behind"), (0.5, 1, 1.5, 2, 2.5, 3)),
            panels={
                _("with a figure 2.5 inches behind"): {
                    "weapon": launchers[0],
                    "behind": 2.5,
                    "armour": rules.probe.armour,
                }
            },
        )


def _melee_grid(name: str, result: str, caption: str, outcomes: tuple[str, ...]) -> Grid:
    """A chart of the chance that one activation has any of these outcomes, by both sides' dice."""
    dice = tuple(range(1, 11))
    return Grid(
        id=f"melee-{name}",
        title=_("One activation of melee: {result}", result=result),
        caption=caption,
        rule="melee",
        outcomes=outcomes,
        rows=Axis("a", _("a's dice"), dice),
        columns=Axis("b", _("b's dice"), dice),
    )


def _melee() -> Iterator[AnyExhibit]:
    yield _melee_grid(
        name="wins",
        result=_("a wins"),
        caption=_("By a decisive or killing blow, or by taking b's last die."),
        outcomes=("a-wins-last-die", "a-decisive", "a-killing"),
    )
    yield _melee_grid(
        name="pause",
        result=_("a pause"),
        caption=_("Both pass as many dice, and fight on next activation."),
        outcomes=("pause",),
    )
    yield Sweep(
        id="melee-fight",
        title=_("A melee to its end, against Rep 4 fists"),
        caption=_("On doubles, the side with fewer dice retreats. Damage rests on the base rules."),
        rule="melee-fight",
        over=Axis("a_rep", _("a's Rep"), _REPS),
        panels={
            _("a has fists"): {},
            _("a has Impact 4"): {"a_impact": 4},
            _("a has Impact 4, against two"): {"a_impact": 4, "opponents": 2},
        },
    )


def _wounds(rules: ChainReactionRuleset) -> Iterator[AnyExhibit]:
    yield Sweep(
        id="wounded",
        title=_("Checking the wounded, by their Rep"),
        caption=_(
            "Equipment adds a die against the figure's Rep, and a medic one against its own."
        ),
        rule="wounded",
        over=_by_rep(),
        panels={
            _("no help"): {},
            _("equipment"): {"equipment": True},
            _("equipment and a Rep 4 medic"): {"equipment": True, "medic": 4},
        },
    )
    gun = {"weapon": rules.probe.gun, "armour": rules.probe.armour}
    yield Sweep(
        id="shot",
        title=_("One shot, by the shooter's Rep: {gun}", gun=rules.weapon_name(rules.probe.gun)),
        caption=_("A base rule, from a later edition. The target is Rep 4."),
        rule="shot",
        over=_by_rep(),
        panels={_("in the open"): gun, _("in cover"): gun | {"cover": True}},
    )
    yield Grid(
        id="damage-roll",
        title=_("A hit puts its victim out of the fight, or kills"),
        caption=_("A base rule, from a later edition."),
        rule="damage",
        outcomes=("out", "dead"),
        rows=Axis("rep", _("the victim's Rep"), _REPS),
        columns=Axis("impact", _("Impact"), tuple(range(7))),
    )
