"""What the page can ask the studio to do."""

from collections.abc import Callable
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field

from analyzer.api import Study
from analyzer.api.draft import Draft, Step
from analyzer.errors import InputError
from analyzer.language import LANGUAGES, _
from analyzer.ruleset.exporting import SUFFIXES
from analyzer.ruleset.model.editor.edits import path_of
from analyzer.ruleset.sources import shipped
from analyzer.studio import exports
from analyzer.studio.edits import Editor
from analyzer.studio.workbench import Workbench

_BATTLES = 1_000


class Request(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid")

    do: str
    revision: int  # of the draft that the page shows
    path: Annotated[list[str | Annotated[int, Field(ge=0)]], Field(max_length=16)] = []
    value: str | bool = ""
    fields: dict[str, list[str]] = {}


class Outdated(InputError):
    """The page showed an older draft."""


def perform(bench: Workbench, asked: Request) -> str:
    """Returns the address of the view to go to, if it is another."""
    if asked.do not in _OF_THE_DRAFT | _OTHERS:
        raise InputError("there is no such action")
    with bench.lock:
        bench.look_at_disk()
        if asked.do in _OF_THE_DRAFT and asked.revision != bench.revision:
            raise Outdated(
                _("The ruleset was changed elsewhere, so this was not done. It is now up to date.")
            )
        place = (_OF_THE_DRAFT | _OTHERS)[asked.do](bench, asked)
        bench.tell(True)
        return place or ""


def _draft(bench: Workbench) -> Draft:
    if bench.draft is None:
        raise InputError("no ruleset is open")
    return bench.draft


def _apply(bench: Workbench, step: Step) -> None:
    if step:
        path = path_of(_draft(bench).tree, step[0])
        _draft(bench).apply(step)
        bench.last_edited = tuple(map(str, path))
        bench.changed()


def _edit(bench: Workbench, asked: Request) -> str | None:
    tree, path = _draft(bench).tree, asked.path
    places = [path[: n + 1] for n, key in enumerate(path) if isinstance(key, int)]
    places += [path] if asked.do in ("copy", "remove") else []
    if not path or path[0] in ("game", "format", "extends", "based_on") or not bench.shape:
        raise InputError("this cannot be edited in the studio")
    if not all(tree.at(place) for place in places) or (path == ["rosters"] and asked.do != "add"):
        raise InputError("there is no such field")
    editor = Editor(bench.shape, _draft(bench).source, tree)
    if asked.do == "set":
        step = editor.set(path, asked.value)
    elif asked.do == "add":
        step = editor.add(path, str(asked.value))
    else:
        step = editor.copy(path) if asked.do == "copy" else editor.remove(path)
    _apply(bench, step)
    section, *rest = map(str, step[0].target) if step else [""]
    if asked.do == "set" or len(rest) != 1 or not bench.shape.root.fields[section].holds_records:
        return None
    view = "units" if section == "rosters" else f"rules/{section}"
    return view if asked.do == "remove" else f"{view}/{rest[0]}"


def _go_back_or_on(bench: Workbench, asked: Request) -> None:
    (_draft(bench).undo if asked.do == "undo" else _draft(bench).redo)()
    bench.changed()


def _save(bench: Workbench, asked: Request) -> str | None:
    bench.sound_study()
    if _draft(bench).needs_new_file:
        return "changes"
    notes = _draft(bench).save()
    bench.changed()
    bench.notes = notes
    return None


def _save_as(bench: Workbench, asked: Request) -> str:
    bench.sound_study()
    name = str(asked.value).strip()
    if not name:
        raise InputError(_("Type a name first."))
    out = bench.inside(name if name.lower().endswith(SUFFIXES) else f"{name}.yaml")
    notes = _draft(bench).save_as(out)
    bench.open(out)
    bench.notes = notes
    return "units"


def _reload(bench: Workbench, asked: Request) -> None:
    """The fields are the choices, `mine` or `theirs`, by the ids of the conflicts."""
    if asked.value == "keep":
        _draft(bench).merge({id: side == ["mine"] for id, side in asked.fields.items()})
    else:
        _draft(bench).drop_edits()
    bench.changed()


def _open(bench: Workbench, asked: Request) -> str:
    name = str(asked.value)
    if asked.do == "start" and name not in shipped():
        raise InputError("there is no such game")
    bench.open(shipped()[name] if asked.do == "start" else bench.inside(name))
    return "units"


def _language(bench: Workbench, asked: Request) -> None:
    if asked.value in LANGUAGES:
        bench.lang = str(asked.value)
        bench.restart()


def _ask_about(bench: Workbench, asked: Request) -> None:
    question, roster = Study.explain if asked.do == "explain" else Study.tune, str(asked.value)
    bench.start(f"{asked.do} {roster}", lambda study: question(study, roster, **bench.effort))


def _result(bench: Workbench, name: str) -> Any:
    if name not in bench.jobs or bench.jobs[name].result is None:
        raise Outdated(_("That advice was for an earlier version. Ask for it again."))
    return bench.jobs[name].result


def _try_fix(bench: Workbench, asked: Request) -> None:
    roster = str(asked.path[0]) if asked.path else ""
    fixes = _result(bench, f"tune {roster}")
    for row, changes in zip(fixes.change, fixes.attrs.get("changes", ()), strict=False):
        if row == asked.value:
            _apply(bench, _draft(bench).step_for(changes))


def _take_rebalance(bench: Workbench, asked: Request) -> str:
    _apply(bench, _draft(bench).step_for(_result(bench, "rebalance").attrs["run"]["change"]))
    return "changes"


def _recruit(bench: Workbench, asked: Request) -> None:
    """The path is a side, and a roster whose count is the value; or else the value joins."""
    side, *rest = map(str, asked.path or [""])
    if side not in bench.armies:
        raise InputError("there is no such side")
    army, count = bench.armies[side], str(asked.value).strip()
    if not rest:
        for roster in bench.sound_snapshot().roster_ids(count) if count else ():
            army[roster] = army.get(roster, 0) + 1
    elif count.isdecimal() and len(count) < 4 and int(count):
        army[rest[0]] = int(count)
    else:
        army.pop(rest[0], None)
    _stop(bench, asked.model_copy(update={"value": "fight"}))


def _fight(bench: Workbench, asked: Request) -> None:
    a, b = (dict(army) for army in bench.armies.values())
    for army in (a, b):
        if faults := bench.sound_study().army_faults(army):
            raise InputError(" ".join(faults))
    bench.start("fight", lambda study: study.battle(a, b, battles=_BATTLES))


def _effort(bench: Workbench, asked: Request) -> dict[str, Any]:
    return bench.effort | {"effort": _field(asked, "effort") or "quick"}


def _field(asked: Request, name: str) -> str:
    return " ".join(asked.fields.get(name, ()))


def _rebalance(bench: Workbench, asked: Request) -> None:
    kept, locks = asked.fields.get("keep", []), _field(asked, "lock").split()
    effort = _effort(bench, asked)
    bench.start("rebalance", lambda study: study.rebalance(keep_price=kept, lock=locks, **effort))


def _diff(bench: Workbench, asked: Request) -> None:
    bench.sound_study()
    saved = bench.load(saved=True).study
    bench.start("diff", lambda study: saved.diff(study, **bench.effort))


def _export(bench: Workbench, asked: Request) -> None:
    kind = str(asked.value)
    if kind not in exports.KINDS:
        raise InputError("there is no such export")
    effort = _effort(bench, asked)
    prices, only = _field(asked, "prices") or "printed", asked.fields.get("only", [])
    bench.start(f"export {kind}", lambda study: exports.make(kind, study, effort, prices, only))


def _stop(bench: Workbench, asked: Request) -> None:
    if job := bench.jobs.pop(str(asked.value), None):
        job.cancel()


Action = Callable[[Workbench, Request], str | None]
_OF_THE_DRAFT: dict[str, Action] = {
    **dict.fromkeys(("set", "add", "copy", "remove"), _edit),
    **dict.fromkeys(("undo", "redo"), _go_back_or_on),
    "save": _save,
    "save-as": _save_as,
    "reload": _reload,
    "try": _try_fix,
    "take": _take_rebalance,
}
_OTHERS: dict[str, Action] = {
    **dict.fromkeys(("open", "start"), _open),
    **dict.fromkeys(("explain", "tune"), _ask_about),
    "language": _language,
    "recruit": _recruit,
    "fight": _fight,
    "rebalance": _rebalance,
    "diff": _diff,
    "export": _export,
    "stop": _stop,
}
