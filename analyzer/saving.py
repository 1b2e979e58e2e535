"""The one writer of every file that a user asks for.

A file that is already there is replaced only with `force`, or if the caller can tell that it is
the analyzer's own. Files that are saved together appear together, or nothing changes.
"""

import contextlib
import itertools
import os
import shutil
import sys
import uuid
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from pathlib import Path

from analyzer.errors import InputError

IsOwn = Callable[[Path], bool]


def check(paths: Iterable[Path], force: bool, is_own: IsOwn | None = None) -> None:
    """Refuse now what `save` would refuse after the long work. It leaves nothing behind."""
    folders = {}
    for path in paths:
        with _explained(path):
            _check_file(path, force, is_own)
            folders[_nearest_existing(_real(path).parent)] = path
    for folder, path in folders.items():
        if not folder.is_dir():
            raise InputError(f"{path}: cannot be written: {folder.name} is a file, not a folder")
        with _explained(path):
            # One try. On Windows, `tempfile` takes a refusal for a name in use, and goes on trying.
            probe = _spare_name(folder)
            probe.touch(exist_ok=False)
            probe.unlink()


def check_apart(outputs: Iterable[Path], inputs: Iterable[Path] = ()) -> None:
    """Refuse, even with `force`, outputs that would replace each other or what was read."""
    outputs, inputs = list(outputs), list(inputs)
    for out in outputs:
        if any(is_same_file(out, read) for read in inputs):
            raise InputError(f"{out}: this command reads it, so it cannot write it; name another")
    for first, second in itertools.permutations(outputs, 2):
        if is_same_file(first, second) or _real(first) in _real(second).parents:
            raise InputError(f"{first}: two outputs would go there; give each its own name")


def is_same_file(one: Path, other: Path) -> bool:
    """Under any name or link, and whether or not it is there yet."""
    try:
        return os.path.samefile(one, other)
    except OSError:
        names = [str(_real(path)) for path in (one, other)]
    heeds_case = sys.platform not in ("win32", "darwin")
    return len({name if heeds_case else name.casefold() for name in names}) == 1


def save(
    contents: Mapping[Path, bytes],
    force: bool,
    is_own: IsOwn | None = None,
    outdated: Collection[Path] = (),
) -> None:
    """Remove `outdated` and then put `contents` in place, each in its order."""
    check(contents, force, is_own)
    set_aside: list[Path] = []
    with contextlib.ExitStack() as undo:
        drafts = {}
        for path, content in contents.items():
            with _explained(path):
                _make_folder(_real(path).parent, undo)
                drafts[path] = _draft(_real(path), content, undo)
        for path in outdated:
            with _explained(path):
                set_aside.append(_set_aside(path, undo))
        for path, draft in drafts.items():
            with _explained(path):
                target = _real(path)
                if not target.exists():
                    undo.callback(_quietly, target.unlink)
                elif target.stat().st_nlink > 1:
                    _refill(target, draft, undo)
                    continue
                elif len(drafts) > 1:  # a later one may fail
                    set_aside.append(_set_aside(target, undo))
                os.replace(draft, target)
        undo.pop_all()
    for old in set_aside:
        _quietly(old.unlink)


def _check_file(path: Path, force: bool, is_own: IsOwn | None) -> None:
    if not (path.exists() or path.is_symlink()):
        return
    if path.exists() and not path.is_file():
        raise InputError(f"{path}: cannot be written: it is a folder or a device, not a file")
    if not (force or (is_own and path.is_file() and is_own(path))):
        whose = ", and is not as the analyzer wrote it" if is_own else ""
        raise InputError(f"{path}: already exists{whose}; choose another name, or add --force")
    if path.exists():
        path.open("r+b").close()  # fails if it is read-only, or if Excel has it open


@contextlib.contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        may_be_open = isinstance(error, PermissionError) and os.path.isfile(path)
        advice = "; if it is open in another program, close it" if may_be_open else ""
        raise InputError(f"{path}: cannot be written: {error.strerror or error}{advice}") from None


def _real(path: Path) -> Path:
    """Writing through a symbolic link keeps the link."""
    return Path(os.path.realpath(path))


def _nearest_existing(path: Path) -> Path:
    return next((place for place in (path, *path.parents) if os.path.exists(place)), path)


def _spare_name(folder: Path) -> Path:
    return folder / f".{uuid.uuid4().hex}.part"


def _make_folder(folder: Path, undo: contextlib.ExitStack) -> None:
    for missing in reversed([place for place in (folder, *folder.parents) if not place.exists()]):
        missing.mkdir(exist_ok=True)
        undo.callback(_quietly, missing.rmdir)


def _draft(path: Path, content: bytes, undo: contextlib.ExitStack) -> Path:
    draft = _spare_name(path.parent)
    undo.callback(_quietly, draft.unlink)
    with draft.open("xb") as file:
        if path.exists():  # before the content, which may be private
            _copy_permissions(path, draft)
        file.write(content)
        file.flush()
        os.fsync(file.fileno())
    return draft


def _copy_permissions(old: Path, new: Path) -> None:
    if hasattr(os, "chown"):
        _quietly(lambda: os.chown(new, old.stat().st_uid, old.stat().st_gid))
    _quietly(lambda: shutil.copystat(old, new))  # some drives have no permissions


def _set_aside(path: Path, undo: contextlib.ExitStack) -> Path:
    kept = _spare_name(path.parent)
    undo.callback(_quietly, lambda: os.replace(kept, path))
    os.replace(path, kept)
    return kept


def _refill(path: Path, draft: Path, undo: contextlib.ExitStack) -> None:
    """A new file under the old name would cut its hard links."""
    undo.callback(path.write_bytes, path.read_bytes())
    shutil.copyfile(draft, path)
    draft.unlink()


def _quietly(action: Callable[[], object]) -> None:
    with contextlib.suppress(OSError):
        action()
