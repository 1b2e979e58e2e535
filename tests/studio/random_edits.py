"""Edits as a designer might make them in the studio, to any section of any game."""

from analyzer.errors import InputError
from analyzer.studio.forms import FormBuilder

_NOT_SHOWN = ("questions", "faults", "assumptions")
_WORDS = ("Luck", "Меч", "Long bow", "=1+1", "No. 5, the second", "-dash", "007", "a: b #c")


def fields_of(form):
    yield form
    for part in (*form.parts, *form.more):
        yield from fields_of(part)


def make_random_edit(bench, chance):
    """One that leaves the draft sound. Returns the studio's refusals on the way to it."""
    refusals = []
    while True:
        done = len(bench.draft.done)
        try:
            for do, path, value in _random_actions(bench, chance):
                bench.act(do, path, value)
        except InputError as error:
            # A row has no way to take an inherited list of models away.
            inherited = bench.draft.inherited.get(*path[:3]) if do == "remove" else None
            if not (path[2:3] == ["models"] and len(path) == 4 and len(inherited or ()) == 1):
                refusals.append(str(error))
        if len(bench.draft.done) > done and not bench.faults:
            return refusals
        while len(bench.draft.done) > done:
            bench.act("undo")


def _random_actions(bench, chance):
    tree, sections = bench.draft.tree, bench.shape.root.fields
    if "attack" in sections and chance.random() < 0.25:
        return chance.choice([_with_new_stat, _with_other_steps])(tree, chance)
    shown = [k for k, spec in sections.items() if spec.kind in ("object", "array")]
    others = [key for key in shown if key not in _NOT_SHOWN]
    section = "rosters" if chance.random() < 0.55 else chance.choice([*others, None])
    former, path, options = FormBuilder(bench.shape, tree, bench.draft.inherited), [], {}
    if section:
        path = [section]
    if section and sections[section].holds_records:
        options["entry"] = [("add", [section], _word(chance))]
        if not (ids := list(tree.get(section) or ())):
            return options["entry"]
        path.append(chance.choice(ids))
        options["entry"].append(("copy", path, ""))
        if section == "rosters" or former.is_own(path):
            options["entry"].append(("remove", path, ""))
    for field in fields_of(former.form(path, [], ())):
        for kind, action in _actions_on(field, chance):
            options.setdefault(kind, []).append(action)
    return [chance.choice(chance.choice(list(options.values())))] if options else []


def _actions_on(field, chance):
    path, value = list(field.path), field.value or field.hint
    if field.kind == "input" and value.isdigit():
        yield "number", ("set", path, chance.choice([str(int(value) + 1), "2,5", "-", "0"]))
    if field.kind in ("input", "choice") and field.value:
        yield "clear", ("set", path, "")
    if field.kind == "input" and path[-1] in ("name", "text"):
        yield "words", ("set", path, _word(chance))
    if field.kind == "flag":
        yield "flag", ("set", path, not field.value)
    if field.kind in ("input", "choice", "reading") and field.choices:
        yield "choice", ("set", path, chance.choice(list(field.choices)))
    if field.kind in ("list", "map"):
        typed = chance.choice(list(field.choices)) if field.choices else _word(chance)
        yield "add record" if field.holds_records else "add", ("add", path, typed)
    if field.is_removable:
        yield "remove", ("remove", path, "")
    if field.kind == "record" and path and isinstance(path[-1], int):
        yield "copy", ("copy", path, "")


def _word(chance):
    return f"{chance.choice(_WORDS)}{chance.randrange(100)}"


def _steps(tree):
    return [f"{k}: {' '.join(str(v).split())}" for k, v in tree.get("attack", "steps").items()]


def _with_new_stat(tree, chance):
    name, roster = f"luck{chance.randrange(1000)}", chance.choice(list(tree.get("rosters")))
    steps = [f"{s} + 0 * attacker.{name}" if s.startswith("damage:") else s for s in _steps(tree)]
    return [
        ("add", ["stats", "model"], name),
        ("set", ["attack", "steps"], "\n".join(steps)),
        ("set", ["rosters", roster, name], "3"),
    ]


def _with_other_steps(tree, chance):
    """One more, one fewer, or one in another place."""
    steps, name = _steps(tree), f"extra{chance.randrange(1000)}"
    extras = [step.partition(":")[0] for step in steps if step.startswith("extra")]
    if extras and chance.random() < 0.5:
        kept = (step for step in steps if not step.startswith(f"{extras[0]}:"))
        steps = [step.replace(f" + {extras[0]}", "") for step in kept]
    elif chance.random() < 0.6:
        steps = [f"{step} + {name}" if step.startswith("damage:") else step for step in steps]
        steps.insert(chance.randrange(len(steps) + 1), f"{name}: 0")
    else:
        moved = steps.pop(chance.randrange(len(steps)))
        steps.insert(chance.randrange(len(steps) + 1), moved)
    return [("set", ["attack", "steps"], "\n".join(steps))]
