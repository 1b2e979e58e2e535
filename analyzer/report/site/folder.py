"""The folder of a report. A list of checksums in it says which of its files are the report's."""

import contextlib
import hashlib
import json
import os
import re
from collections.abc import Callable, Collection, Mapping
from pathlib import Path

from analyzer import saving
from analyzer.errors import InputError
from analyzer.ruleset.folders import holds_a_ruleset

PAGE = "index.html"
_CHECKSUMS = ".analyzer-report.json"


class ReportFolder:
    def __init__(self, path: Path, inputs: Collection[Path], force: bool) -> None:
        """`inputs` are the files that the report is made from."""
        self.path = path
        self._inputs = inputs
        self._force = force
        self._checksums = self._read_checksums()

    def check(self, games: Mapping[str, Callable[[str], bool]]) -> None:
        """Refuse, before the work is done, if the report could not be written here.

        `games` has, for each game's folder, a test of whether a file of some name may be written.
        """
        paths = [self.path / PAGE]
        for name, may_be_written in games.items():
            folder = self.path / name
            self._check_game_folder(folder)
            existing = (*folder.glob("*"), *folder.glob("replays/*"))
            paths += [f for f in existing if may_be_written(f.relative_to(folder).as_posix())]
            paths += [folder / "run.json", folder / "replays" / PAGE]
        saving.check([*paths, *self._old_files()], self._force, self._is_report_file)

    def write(self, files: Mapping[str, bytes]) -> None:
        """Replace the report. The old page goes first and the new one is written last."""
        checksums = {name: _checksum(content) for name, content in files.items()}
        contents = {self.path / _CHECKSUMS: json.dumps(checksums, indent=0).encode()}
        for name in sorted(files, key=lambda name: name == PAGE):
            contents[self.path / name] = files[name]
        old = self._old_files()
        saving.save(contents, self._force, self._is_report_file, outdated=old)
        for folder in sorted({file.parent for file in old} - {self.path}, reverse=True):
            with contextlib.suppress(OSError):  # it is not empty
                folder.rmdir()

    def _check_game_folder(self, folder: Path) -> None:
        """Refuse a ruleset's folder, where tables would replace its files or be taken for them."""
        real = Path(os.path.realpath(folder))
        for file in self._inputs:
            if file.parent == real:
                raise InputError(
                    f"{folder}: the report would go into the folder of {file.name}, which it is "
                    "made from; choose another --out"
                )
        is_a_report = any(path.parent == folder for path in self._checksums)
        if not (self._force or is_a_report) and holds_a_ruleset(folder):
            raise InputError(f"{folder}: it holds a ruleset; choose another --out, or add --force")

    def _old_files(self) -> list[Path]:
        """The unchanged files of the last report, with its page first. Inputs are left out."""
        own = [path for path in self._checksums if path.is_file() and self._is_report_file(path)]
        unread = [path for path in own if path.resolve() not in self._inputs]
        return sorted(unread, key=lambda path: path != self.path / PAGE)

    def _is_report_file(self, path: Path) -> bool:
        if path == self.path / _CHECKSUMS:
            return True
        if path not in self._checksums or path.is_symlink():
            return False
        return self._checksums[path] == _checksum(path.read_bytes())

    def _read_checksums(self) -> dict[Path, str]:
        try:
            listed = dict(json.loads((self.path / _CHECKSUMS).read_bytes()))
        except (OSError, ValueError, TypeError):
            return {}
        # Whatever the list says, it speaks only for files below its own folder.
        inside = re.compile(r"([\w-]+/)*[\w-]+\.\w+")
        return {self.path / name: value for name, value in listed.items() if inside.fullmatch(name)}


def _checksum(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
