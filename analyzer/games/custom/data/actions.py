"""An action as it is written, with its formulas resolved."""

from collections.abc import Mapping
from dataclasses import dataclass

from analyzer.dice.expressions import Expression, names_in, throws_in
from analyzer.games.custom.data import schema
from analyzer.games.custom.data.effects import EffectReader, Formulas, Payment, Result
from analyzer.games.custom.data.names import Place, is_step
from analyzer.games.custom.data.vocabulary import ON_COUNTERS, Outcome, Whom
from analyzer.ruleset.model.schema import Text
from analyzer.ruleset.model.tree import Path
from analyzer.ruleset.model.validation import Faults


@dataclass(frozen=True, eq=False)
class Action:
    id: str
    ability: str  # the id of the ability or rule that gives it, or "" if it is on the common menu
    written: schema.Action
    move: "Expression | None"
    condition: "Expression | None"  # on the unit that takes it
    target_condition: "Expression | None"  # in its place, if it reads the target too
    within: float  # how far off its target may be
    payment: Payment | None
    shared_payment: Payment | None  # of all its ability's actions together
    steps: dict[str, Expression]  # by full name
    results: list[Result]
    path: Path  # where it is written

    @property
    def name(self) -> Text:
        return self.written.name or Text(en=self.id)

    @property
    def is_special(self) -> bool:
        """Whether it neither moves nor attacks."""
        return self.move is None and self.written.attack is None

    @property
    def counters(self) -> set[int]:
        """The counters that its effects change."""
        return {result.counter for result in self.results if result.outcome in ON_COUNTERS}

    @property
    def damages(self) -> bool:
        """Whether its effects can wound an enemy, as a spell's may."""
        enemies = {Whom.ENEMIES, Whom.OTHER} if self.written.target == "enemy" else {Whom.ENEMIES}
        return any(r.outcome == Outcome.WOUND and r.whom in enemies for r in self.results)

    @property
    def scope(self) -> str:
        """The id by which an effect's `when` changes its steps."""
        return self.ability or self.id

    @property
    def use(self) -> str:
        """What the ledger counts it as."""
        return f"action:{self.ability}.{self.id}" if self.ability else f"action:{self.id}"

    @property
    def key(self) -> object:
        """A value that is equal for two actions that play alike."""
        written = self.written.model_dump(exclude={"name", "text"})
        formulas = self.move, self.condition, self.target_condition, self.steps, self.results
        return self.id, written, formulas, self.within, self.payment, self.shared_payment


@dataclass(frozen=True)
class Giver:
    """The ability that gives an action. An action of the common menu has none."""

    id: str
    steps: Mapping[str, Expression]  # the ability's own, which its actions may read too
    payment: Payment | None


def read_action(
    formulas: Formulas, id: str, written: schema.Action, giver: Giver | None, path: Path
) -> Action:
    scope = giver.id if giver else id
    shared_steps = dict(giver.steps) if giver else {}
    shared_payment = giver.payment if giver else None
    owner = f"{scope}.{id}"
    name = str(written.name or id)
    payment = formulas.payment(written, owner, name, path)
    if written.cost == 0 and not (written.most or payment or shared_payment):
        cause = "a free action could be taken for ever; give it 'most', 'uses' or 'spend'"
        raise Faults.of(cause, *path, "cost")

    has_target = written.target is not None
    step_names = [*(name.partition(":")[2] for name in shared_steps), *written.steps]
    place = Place(scope, step_names, has_other=has_target)
    steps = {
        f"{scope}:{step}": formulas.read(text, place, [*path, "steps", step])
        for step, text in written.steps.items()
    }
    results: list[Result] = []
    if written.add:
        shorthand = schema.Effect(add=written.add)
        results += EffectReader(formulas, shorthand, owner, name, -1, path).action_results(place)
    for n, effect in enumerate(written.effects):
        reader = EffectReader(formulas, effect, owner, name, n, [*path, "effects", n])
        results += reader.action_results(place)
    if steps and not results:
        raise Faults.of("only the action's effects read them, and it has none", *path, "steps")

    condition = target_condition = None
    if written.condition is not None:
        condition = formulas.read(written.condition, Place(has_other=has_target), [*path, "if"])
        if any(name.startswith("target.") or name == "distance" for name in names_in(condition)):
            if has_target:
                condition, target_condition = None, condition
        if target_condition and throws_in(target_condition):
            raise Faults.of("a target is chosen before any dice; roll them in a step", *path, "if")
    return Action(
        id=id,
        ability=giver.id if giver else "",
        written=written,
        move=_move(formulas, written, path),
        condition=condition,
        target_condition=target_condition,
        within=formulas.number(written.within or "0", [*path, "within"]),
        payment=payment,
        shared_payment=shared_payment,
        steps=_read_among(shared_steps, steps, results) | steps,
        results=results,
        path=path,
    )


def _move(formulas: Formulas, written: schema.Action, path: Path) -> "Expression | None":
    if written.move is None:
        return None
    distance = formulas.read(written.move, Place(), [*path, "move"])
    if distance == 0 and not written.charge:  # such an action only does what else it says
        return None
    return distance


def _read_among(
    shared: Mapping[str, Expression], steps: Mapping[str, Expression], results: list[Result]
) -> dict[str, Expression]:
    """Return those of an ability's steps that an action reads, however indirectly."""
    waiting = [*steps.values(), *(result.amount for result in results)]
    read = set()
    while waiting:
        for name in filter(is_step, names_in(waiting.pop())):
            if name in shared and name not in read and name not in steps:
                read.add(name)
                waiting.append(shared[name])
    return {name: formula for name, formula in shared.items() if name in read}
