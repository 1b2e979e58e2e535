"""All that the studio holds: the open draft, its prices, and the jobs that were asked for."""

import contextlib
import re
import threading
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from analyzer.api import Study
from analyzer.api.draft import Draft
from analyzer.api.snapshot import Snapshot
from analyzer.errors import InputError
from analyzer.language import speaking
from analyzer.ruleset.folders import files_of, ruleset_files
from analyzer.ruleset.model.shape import Shape
from analyzer.run.seeds import DEFAULT_SEED
from analyzer.studio.board import Board
from analyzer.studio.jobs import Job

_MOST_LISTED = 200
_FAULT = re.compile(r"(?:.*?, (?:line|row|cell|sheet) .*?: )?([\w-]+(?:\.[^:\s]+)*): (.*)")


@dataclass(frozen=True)
class Fault:
    path: tuple[str, ...]
    cause: str


@dataclass(frozen=True)
class Options:
    """What the studio was started with."""

    effort: str = "quick"
    battles: int | None = None
    seed: int = DEFAULT_SEED
    threads: int | None = None
    encoding: str | None = None


class Workbench:
    """Whoever changes it holds `lock`, and then calls `changed`."""

    def __init__(self, folder: Path, lang: str, options: Options) -> None:
        self.folder = folder
        self.lang = lang
        self.is_learned = False  # whether learned play is chosen, for a game that has it
        self.options = options
        self.effort: dict[str, Any] = {"effort": options.effort, "battles": options.battles}
        self.lock = threading.RLock()
        self.revision = 0  # of the draft
        self.figures = 0  # counts the results that have come in
        self.watchers: set[Callable[[], None]] = set()
        self.draft: Draft | None = None
        self.board = Board(lang, self.effort, self.notify)
        self.jobs: dict[str, Job] = {}  # all are of the draft as it is now
        self._forget()

    def _forget(self) -> None:
        self.snapshot: Snapshot | None = None  # the last that had no mistakes
        self.shape: Shape | None = None
        self.faults: list[Fault] = []
        self.last_edited: tuple[str, ...] = ()
        self.is_outdated = False  # the file was changed elsewhere
        self.notes: list[str] = []  # on the last save, until the next change
        self.armies: dict[str, dict[str, int]] = {"a": {}, "b": {}}

    @property
    def study(self) -> Study | None:
        return self.snapshot.study if self.snapshot else None

    def load(self, saved: bool = False) -> Snapshot:
        """Load the open draft afresh, or its file as that is `saved`."""
        assert self.draft
        options = self.options
        return self.draft.snapshot(options.seed, options.threads, self.lang, saved, self.is_learned)

    def open(self, path: Path) -> None:
        self.draft = Draft(path, self.folder, self.options.encoding)
        self._forget()
        self.restart()

    def restart(self) -> None:
        """Start the price list afresh, for another ruleset, language or play."""
        self.board.close()
        self.board = Board(self.lang, self.effort, self.notify)
        self.changed()

    def close(self) -> None:
        self.board.close()
        self._cancel_jobs()

    def changed(self) -> None:
        """Load the draft after a change. Older work stops, as its figures are out of date."""
        self._cancel_jobs()
        self.board.follow(None)
        self.notes = []
        if self.draft:
            try:
                self.shape = self.draft.source.games.shape_of(self.draft.tree)
                with speaking(self.lang):
                    self.snapshot = self.load()
                self.faults = []
            except InputError as error:
                self.faults = [_fault(line) for line in str(error).splitlines()]
            self.is_outdated = self.draft.is_outdated()
            self.board.follow(None if self.faults else self.study)
        self.revision += 1
        self.notify(True)

    def look_at_disk(self) -> None:
        """A file that changed elsewhere is loaded again, unless that would touch unsaved edits."""
        with self.lock:
            draft = self.draft
            if draft and not self.is_outdated and draft.is_outdated():
                try:
                    if not draft.can_undo:
                        draft.drop_edits()
                except InputError:  # the page says so when it is asked to load it
                    pass
                self.changed()
            elif draft and draft.catch_up():
                self.changed()

    def start(self, name: str, work: Callable[[Study], Any]) -> Job:
        """Run `work` on the draft in the background, in place of any job of the same name."""
        study = self.sound_study()
        if name in self.jobs:
            self.jobs[name].cancel()
        job = self.jobs[name] = Job(lambda job: work(study), self.lang, self.notify)
        return job

    def sound_study(self) -> Study:
        return self.sound_snapshot().study

    def sound_snapshot(self) -> Snapshot:
        """The draft as it is now. Raises `InputError` if it has mistakes."""
        if self.faults or not self.snapshot:
            lines = [f"{'.'.join(fault.path)}: {fault.cause}" for fault in self.faults]
            raise InputError("\n".join(lines) or "no ruleset is open")
        return self.snapshot

    def _cancel_jobs(self) -> None:
        jobs, self.jobs = self.jobs, {}
        for job in jobs.values():
            job.cancel()

    def notify(self, has_figures: bool) -> None:
        """Wake the open pages. `has_figures` says that a new result has come in."""
        if has_figures:
            self.figures += 1
        for watcher in list(self.watchers):
            watcher()

    def news(self) -> dict[str, Any]:
        """What a page needs to know whether it is up to date, and to draw its progress bars."""
        jobs = {"prices": self.board.job, **self.jobs}
        running = {name: job.share for name, job in jobs.items() if job and job.is_running}
        return {"revision": self.revision, "figures": self.figures, "progress": running}

    def inside(self, name: str) -> Path:
        """The path of a name in the studio's folder. One that leads outside it is refused."""
        path = self.folder / name
        if "\0" in name or not path.resolve().is_relative_to(self.folder.resolve()):
            raise InputError(f"{name}: it is outside the folder that the studio was started on")
        return path

    def rulesets(self) -> list[str]:
        """The files and folders here that may be rulesets."""
        folders = [path for path in sorted(self.folder.glob("[!.]*")) if path.is_dir()]
        candidates = (path for folder in (self.folder, *folders) for path in _rulesets_in(folder))
        inside = [
            path for path in candidates if path.resolve().is_relative_to(self.folder.resolve())
        ]
        return [path.relative_to(self.folder).as_posix() for path in inside[:_MOST_LISTED]]


def _rulesets_in(folder: Path) -> Iterator[Path]:
    if (folder / "run.json").exists():  # a report's tables
        return
    files = ruleset_files(folder)
    with contextlib.suppress(InputError):  # its files are then each a ruleset
        if len(files) > 1 and len(files_of(folder)) > 1:
            yield folder
    yield from files


def _fault(line: str) -> Fault:
    """Split a line of an error into the path of the value that it is about, and the cause."""
    match = _FAULT.fullmatch(line)
    if match is None:
        return Fault((), line)
    return Fault(tuple(match[1].split(".")), match[2])
