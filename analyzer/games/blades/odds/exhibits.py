"""The report's chart of each rule."""

import math
from collections.abc import Iterator

from analyzer.games.blades.data.profiles import combat_cost, price_of
from analyzer.games.blades.data.schema import BladesRuleset
from analyzer.games.blades.odds import experiments
from analyzer.games.exhibits import AnyExhibit, Axis, Grid, Sweep
from analyzer.language import _, current, mark_for_translation, ngettext

_COMBATS = tuple(range(7))
_UNCHECKED = mark_for_translation("A base rule, from players' reference sheets.")


def exhibits_of(rules: BladesRuleset) -> list[AnyExhibit]:
    return [*_base_rules(), *_shots(), *_gear(), *_afflictions(rules), *_campaigns(rules)]


def _by_quality() -> Axis:
    return Axis("quality", _("Quality"), (2, 3, 4, 5, 6))


def _by_dice(*counts: int) -> dict[str, dict[str, int]]:
    """A chart's panels, one for each of these numbers of dice."""
    return {ngettext("{n} die", "{n} dice", n): {"dice": n} for n in counts}


def _base_rules() -> Iterator[AnyExhibit]:
    yield Sweep(
        id="activation",
        title=_("Activation: actions and turnovers"),
        caption=_(
            "An outcome is the number of actions. One die never ends the turn. {note}",
            note=_(_UNCHECKED),
        ),
        rule="activation",
        over=_by_quality(),
        panels=_by_dice(1, 2, 3),
    )
    yield Grid(
        id="combat",
        title=_("Melee: one blow fells or kills the defender"),
        caption=_(
            "Both are on their feet, and neither has a special rule. {note}", note=_(_UNCHECKED)
        ),
        rule="combat",
        outcomes=("b-falls", "b-killed", "b-gruesome"),
        rows=Axis("a", _("the attacker's Combat"), _COMBATS),
        columns=Axis("b", _("the defender's Combat"), _COMBATS),
    )
    yield Sweep(
        id="transfix",
        title=_("A transfix takes hold, by the target's Quality"),
        caption=_("That one failed die is enough is assumed. A Swarm resists like anyone."),
        rule="transfix",
        over=_by_quality(),
        panels={_("power {power}", power=power): {"power": power} for power in (1, 2, 3)},
        outcomes=("transfixed",),
    )
    yield Sweep(
        id="morale",
        title=_("Morale, and what an Evil leader does to it"),
        caption=_("An Evil leader within Short kills those that fail. {note}", note=_(_UNCHECKED)),
        rule="morale",
        over=_by_quality(),
        panels={
            _("alone"): {},
            _("a leader"): {"leader": True},
            _("an Evil leader"): {"evil_leader": True},
        },
    )


def _shots() -> Iterator[AnyExhibit]:
    shooter = Axis("combat", _("the shooter's Combat"), _COMBATS)
    hiding = {"cover": True, "stealth": True}
    yield Sweep(
        id="sixth-sense",
        title=_("Sixth Sense: a shot at a Combat 3 model with Stealth, in cover"),
        caption=_("Without it, the target cannot be shot at all. The shot itself is a base rule."),
        rule="shot",
        over=shooter,
        panels={_("without Sixth Sense"): hiding, _("with it"): hiding | {"sixth_sense": True}},
    )
    yield Sweep(
        id="swarm",
        title=_("Swarm: a shot at Combat 2"),
        caption=_(
            "A Swarm that falls is on the verge of scattering. The shot itself is a base rule."
        ),
        rule="shot",
        over=shooter,
        panels={_("a plain model"): {"target": 2}, _("a Swarm"): {"target": 2, "swarm": True}},
    )
    yield Sweep(
        id="evil-shot",
        title=_("Evil: who is hit by a shot into a melee"),
        caption=_("The hit is then resolved as a shot, and may still do nothing."),
        rule="evil-shot",
        over=Axis("crowd", _("who is more, or bigger"), ("enemies", "even", "friends")),
        panels={_("one shot"): {}},
    )


def _gear() -> Iterator[AnyExhibit]:
    yield Sweep(
        id="hazard",
        title=_("Hazard protection: surviving deadly terrain"),
        caption=_(
            "A 1 always fails, so it does little for a good model. {note}",
            note=_(experiments.HAZARD_NOTE),
        ),
        rule="hazard",
        over=_by_quality(),
        panels={_("unprotected"): {}, _("protected"): {"protection": True}},
        outcomes=("survives",),
    )
    yield Sweep(
        id="trap-set",
        title=_("Traps: setting one"),
        caption=_("Only three dice can spring it on its setter."),
        rule="trap-set",
        over=_by_quality(),
        panels=_by_dice(2, 3),
    )
    yield Sweep(
        id="trap-cross",
        title=_("Traps: a Combat 3 model crosses one"),
        caption=_("A sprung trap fights with its strength as Combat, by the base rules for melee."),
        rule="trap-cross",
        over=_by_quality(),
        panels={_("strength {n}", n=n): {"strength": n, "combat": 3} for n in (1, 2, 3)},
    )
    shot_at = {"enemy": 3, "combat": 3, "dice": 2}
    yield Sweep(
        id="potion",
        title=_("Potions: used this turn, or lost?"),
        caption=_(
            "A Combat 3 holder is shot at by Combat 3, and then activates on two dice. What "
            "the potion then does is a placeholder."
        ),
        rule="potion",
        over=_by_quality(),
        panels={
            _("fire breath, in its flask"): shot_at,
            _("fire breath, in the mouth"): shot_at | {"held": True},
            _("poison, in the mouth"): shot_at | {"held": True, "potion": "poison"},
        },
    )


def _afflictions(rules: BladesRuleset) -> Iterator[AnyExhibit]:
    feared = rules.tables.phobia[-1]
    kind = feared
    if current() != "en":
        kind = str(rules.kinds[feared].name)
    yield Sweep(
        id="phobia",
        title=_("Phobia: charged by an enemy of the kind '{kind}'", kind=kind),
        caption=_(
            "Most of the time it has rolled another kind, and takes no test, which is not "
            "shown. The test is a base rule."
        ),
        rule="phobia",
        over=_by_quality(),
        panels={_("before its Phobia is rolled"): {"enemy": feared}},
        outcomes=("holds", *(f"flees-{n}" for n in range(1, rules.base.morale_dice)), "routs"),
    )
    if rules.abilities["insanity"].placeholder:
        title = _("Insanity: the result that stands (placeholder table)")
        note = _(experiments.INSANITY_NOTE)
    else:
        title = _("Insanity: the result that stands")
        note = ""
    yield Sweep(
        id="insanity",
        title=title,
        caption=_("Only a worse roll counts. {note}", note=note),
        rule="insanity",
        over=Axis("rolls", _("rolls on the table"), (1, 2, 3, 4, 5)),
        panels={_("one model"): {}},
    )
    yield Sweep(
        id="mutation",
        title=_("Mutant: one activation mutates it"),
        caption=_(
            "The better the model, the more often it loses its turn. On one die it never does."
        ),
        rule="mutation",
        over=_by_quality(),
        panels=_by_dice(2, 3),
        outcomes=("mutates",),
    )


def _campaigns(rules: BladesRuleset) -> Iterator[AnyExhibit]:
    yield Sweep(
        id="mutant-career",
        title=_("Mutant: dead of its mutations, over a campaign"),
        caption=_(
            "It activates six times a battle, on three dice, and dies when its Quality is 7."
        ),
        rule="mutant-career",
        over=Axis("battles", _("battles"), (1, 3, 6, 9, 12)),
        panels={
            _("Quality {quality}", quality=quality): {"quality": quality, "measure": "survival"}
            for quality in (4, 5, 6)
        },
        outcomes=("dead",),
    )
    costs = combat_cost(rules.formula, 3) + (rules.abilities["mutant"].cost or 0)
    first_price = price_of(rules.formula, 3, costs)
    beyond_any_price = 10 * first_price + 1000
    yield Grid(
        id="mutant-cost",
        title=_("Mutant: it has come to cost half as much again"),
        caption=ngettext(
            "It starts as Q3+ C3, at {n} point, and activates six times a battle. What a "
            "mutation adds to its cost is assumed: see the reading mutant-cost.",
            "It starts as Q3+ C3, at {n} points, and activates six times a battle. What "
            "a mutation adds to its cost is assumed: see the reading mutant-cost.",
            first_price,
        ),
        rule="mutant-career",
        outcomes=range(math.ceil(1.5 * first_price), beyond_any_price),
        rows=Axis("dice", _("activation dice"), (2, 3)),
        columns=Axis("battles", _("battles"), (1, 2, 3, 5, 8)),
        parameters={"quality": 3},
    )
    yield Sweep(
        id="immortal",
        title=_("Immortal: back on the table by then"),
        caption=_("After a gruesome kill it never returns."),
        rule="immortal",
        over=Axis("turns", _("turns since it died"), (1, 2, 3, 4, 6, 8, 10)),
        panels={
            _("Quality {quality}", quality=quality): {"quality": quality} for quality in (2, 3, 4)
        },
        outcomes=("returns",),
    )
