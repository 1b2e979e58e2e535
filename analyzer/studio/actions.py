"""What the page can ask the studio to do."""

from collections.abc import Callable
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field

from analyzer.api.draft import Draft, Step
from analyzer.errors import InputError
from analyzer.language import LANGUAGES, _
from analyzer.ruleset.exporting import SUFFIXES
from analyzer.ruleset.model.editor.edits import path_of
from analyzer.ruleset.sources import shipped
from analyzer.studio.edits import Editor
from analyzer.studio.exports import FILE_NAMES, make_download
from analyzer.studio.workbench import Workbench

_BATTLES = 1_000  # in one fight
_READ_ONLY = ("game", "format", "extends", "based_on")


class Request(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid")

    do: str
    revision: int  # of the draft that the page shows
    path: Annotated[list[str | Annotated[int, Field(ge=0)]], Field(max_length=16)] = []
    value: str | bool = ""
    fields: dict[str, list[str]] = {}


class Outdated(InputError):
    """The page showed an older draft."""


def perform(bench: Workbench, request: Request) -> str:
    """Do what the page asks. Returns the address of the view to go to, or "" to stay."""
    if request.do not in _DRAFT_ACTIONS | _OTHER_ACTIONS:
        raise InputError("there is no such action")
    with bench.lock:
        bench.look_at_disk()
        if request.do in _DRAFT_ACTIONS and request.revision != bench.revision:
            raise Outdated(
                _("The ruleset was changed elsewhere, so this was not done. It is now up to date.")
            )
        place = (_DRAFT_ACTIONS | _OTHER_ACTIONS)[request.do](bench, request)
        bench.notify(True)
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


def _edit(bench: Workbench, request: Request) -> str | None:
    """Set, add, copy or remove a value."""
    draft = _draft(bench)
    path = request.path
    if not path or path[0] in _READ_ONLY or not bench.shape:
        raise InputError("this cannot be edited in the studio")
    _check_field_exists(draft, request)
    editor = Editor(bench.shape, draft.source, draft.tree)
    if request.do == "set":
        step = editor.set(path, request.value)
    elif request.do == "add":
        step = editor.add(path, str(request.value))
    elif request.do == "copy":
        step = editor.copy(path)
    else:
        step = editor.remove(path)
    _apply(bench, step)

    # The view changes only when a whole record of a section has come or gone.
    if request.do == "set" or not step or len(step[0].target) != 2:
        return None
    section, id = map(str, step[0].target)
    if not bench.shape.root.fields[section].holds_records:
        return None
    view = "units" if section == "rosters" else f"rules/{section}"
    if request.do == "remove":
        return view
    return f"{view}/{id}"


def _check_field_exists(draft: Draft, request: Request) -> None:
    path = request.path
    must_exist = [path[: n + 1] for n, key in enumerate(path) if isinstance(key, int)]
    if request.do in ("copy", "remove"):
        must_exist.append(path)
    replaces_all_rosters = path == ["rosters"] and request.do != "add"
    if replaces_all_rosters or not all(draft.tree.at(place) for place in must_exist):
        raise InputError("there is no such field")


def _undo(bench: Workbench, request: Request) -> None:
    _draft(bench).undo()
    bench.changed()


def _redo(bench: Workbench, request: Request) -> None:
    _draft(bench).redo()
    bench.changed()


def _save(bench: Workbench, request: Request) -> str | None:
    bench.sound_study()
    if _draft(bench).needs_new_file:
        return "changes"
    notes = _draft(bench).save()
    bench.changed()
    bench.notes = notes
    return None


def _save_as(bench: Workbench, request: Request) -> str:
    bench.sound_study()
    name = str(request.value).strip()
    if not name:
        raise InputError(_("Type a name first."))
    out = bench.inside(name if name.lower().endswith(SUFFIXES) else f"{name}.yaml")
    notes = _draft(bench).save_as(out)
    bench.open(out)
    bench.notes = notes
    return "units"


def _reload(bench: Workbench, request: Request) -> None:
    """Read the file again. The fields say `mine` or `theirs` for each conflict's id."""
    if request.value == "keep":
        _draft(bench).merge({id: side == ["mine"] for id, side in request.fields.items()})
    else:
        _draft(bench).drop_edits()
    bench.changed()


def _open(bench: Workbench, request: Request) -> str:
    bench.open(bench.inside(str(request.value)))
    return "units"


def _start_from_shipped(bench: Workbench, request: Request) -> str:
    name = str(request.value)
    if name not in shipped():
        raise InputError("there is no such game")
    bench.open(shipped()[name])
    return "units"


def _language(bench: Workbench, request: Request) -> None:
    if request.value in LANGUAGES:
        bench.lang = str(request.value)
        bench.restart()


def _tactics(bench: Workbench, request: Request) -> None:
    if request.value not in ("skilled", "learned"):
        raise InputError("there are no such tactics")
    bench.is_learned = request.value == "learned"
    bench.restart()


def _explain(bench: Workbench, request: Request) -> None:
    roster = str(request.value)
    bench.start(f"explain {roster}", lambda study: study.explain(roster, **bench.effort))


def _tune(bench: Workbench, request: Request) -> None:
    roster = str(request.value)
    bench.start(f"tune {roster}", lambda study: study.tune(roster, **bench.effort))


def _result(bench: Workbench, name: str) -> Any:
    if name not in bench.jobs or bench.jobs[name].result is None:
        raise Outdated(_("That advice was for an earlier version. Ask for it again."))
    return bench.jobs[name].result


def _try_fix(bench: Workbench, request: Request) -> None:
    roster = str(request.path[0]) if request.path else ""
    fixes = _result(bench, f"tune {roster}")
    for row, changes in zip(fixes.change, fixes.attrs.get("changes", ()), strict=False):
        if row == request.value:
            _apply(bench, _draft(bench).step_for(changes))


def _take_rebalance(bench: Workbench, request: Request) -> str:
    _apply(bench, _draft(bench).step_for(_result(bench, "rebalance").attrs["run"]["change"]))
    return "changes"


def _recruit(bench: Workbench, request: Request) -> None:
    """Change one of the two armies.

    If the path is a side, the value names rosters to add. If it is a side and a roster, the value
    is that roster's new count, and anything but a count takes the roster away.
    """
    side, *rest = map(str, request.path or [""])
    if side not in bench.armies:
        raise InputError("there is no such side")
    army = bench.armies[side]
    text = str(request.value).strip()
    if rest:
        if text.isdecimal() and len(text) < 4 and int(text) > 0:
            army[rest[0]] = int(text)
        else:
            army.pop(rest[0], None)
    elif text:
        for roster in bench.sound_snapshot().roster_ids(text):
            army[roster] = army.get(roster, 0) + 1
    _stop_job(bench, "fight")


def _fight(bench: Workbench, request: Request) -> None:
    a, b = (dict(army) for army in bench.armies.values())
    for army in (a, b):
        if faults := bench.sound_study().army_faults(army):
            raise InputError(" ".join(faults))
    bench.start("fight", lambda study: study.battle(a, b, battles=_BATTLES))


def _effort(bench: Workbench, request: Request) -> dict[str, Any]:
    return bench.effort | {"effort": _field(request, "effort") or "quick"}


def _field(request: Request, name: str) -> str:
    return " ".join(request.fields.get(name, ()))


def _rebalance(bench: Workbench, request: Request) -> None:
    kept = request.fields.get("keep", [])
    locks = _field(request, "lock").split()
    effort = _effort(bench, request)
    bench.start("rebalance", lambda study: study.rebalance(keep_price=kept, lock=locks, **effort))


def _diff(bench: Workbench, request: Request) -> None:
    bench.sound_study()
    saved = bench.load(saved=True).study
    bench.start("diff", lambda study: saved.diff(study, **bench.effort))


def _export(bench: Workbench, request: Request) -> None:
    kind = str(request.value)
    if kind not in FILE_NAMES:
        raise InputError("there is no such export")
    effort = _effort(bench, request)
    prices = _field(request, "prices") or "printed"
    only = request.fields.get("only", [])
    bench.start(f"export {kind}", lambda study: make_download(kind, study, effort, prices, only))


def _stop(bench: Workbench, request: Request) -> None:
    _stop_job(bench, str(request.value))


def _stop_job(bench: Workbench, name: str) -> None:
    if job := bench.jobs.pop(name, None):
        job.cancel()


Action = Callable[[Workbench, Request], str | None]

# These are refused if the page showed an older revision of the draft.
_DRAFT_ACTIONS: dict[str, Action] = {
    "set": _edit,
    "add": _edit,
    "copy": _edit,
    "remove": _edit,
    "undo": _undo,
    "redo": _redo,
    "save": _save,
    "save-as": _save_as,
    "reload": _reload,
    "try": _try_fix,
    "take": _take_rebalance,
}
_OTHER_ACTIONS: dict[str, Action] = {
    "open": _open,
    "start": _start_from_shipped,
    "explain": _explain,
    "tune": _tune,
    "language": _language,
    "tactics": _tactics,
    "recruit": _recruit,
    "fight": _fight,
    "rebalance": _rebalance,
    "diff": _diff,
    "export": _export,
    "stop": _stop,
}
