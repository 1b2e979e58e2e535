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

IsOwn = Callable[[Path], bool]  # tells whether a file is still as the analyzer wrote it


def check(paths: Iterable[Path], force: bool, is_own: IsOwn | None = None) -> None:
    """Refuse now what `save` would refuse after the long work. It leaves nothing behind."""
    folders = {}  # each folder that must be writable, with a path to name if it is not
    for path in paths:
        with _explained(path):
            _check_file(path, force, is_own)
            folders[_nearest_existing(_real(path).parent)] = path
    for folder, path in folders.items():
        if not folder.is_dir():
            raise InputError(f"{path}: cannot be written: {folder.name} is a file, not a folder")
        with _explained(path):
            # `tempfile` will not do: on Windows it takes a refusal for a name in use, and retries.
            probe = _spare_name(folder)
            probe.touch(exist_ok=False)
            probe.unlink()


def check_apart(outputs: Iterable[Path], inputs: Iterable[Path] = ()) -> None:
    """Refuse, even with `force`, outputs that would replace each other or what was read."""
    outputs = list(outputs)
    inputs = list(inputs)
    for path in outputs:
        if any(is_same_file(path, source) for source in inputs):
            raise InputError(f"{path}: this command reads it, so it cannot write it; name another")
    for first, second in itertools.permutations(outputs, 2):
        if is_same_file(first, second) or _real(first) in _real(second).parents:
            raise InputError(f"{first}: two outputs would go there; give each its own name")


def is_same_file(one: Path, other: Path) -> bool:
    """Whether two paths lead to one file, through any links, even if it does not exist yet."""
    try:
        return os.path.samefile(one, other)
    except OSError:
        one_name, other_name = str(_real(one)), str(_real(other))
    if sys.platform in ("win32", "darwin"):  # their file systems ignore case
        return one_name.casefold() == other_name.casefold()
    return one_name == other_name


def save(
    contents: Mapping[Path, bytes],
    force: bool,
    is_own: IsOwn | None = None,
    outdated: Collection[Path] = (),
) -> None:
    """Delete the `outdated` files and then write `contents`, each in the order given.

    All contents are first written to drafts beside their targets, and then moved into place. Each
    step adds its reverse to `undo`, which runs if a later step fails.
    """
    check(contents, force, is_own)
    set_aside: list[Path] = []
    with contextlib.ExitStack() as undo:
        drafts = {}
        for path, content in contents.items():
            with _explained(path):
                _make_folder(_real(path).parent, undo)
                drafts[path] = _write_draft(_real(path), content, undo)
        for path in outdated:
            with _explained(path):
                set_aside.append(_set_aside(path, undo))
        for path, draft in drafts.items():
            with _explained(path):
                target = _real(path)
                if not target.exists():
                    undo.callback(_quietly, target.unlink)
                elif target.stat().st_nlink > 1:
                    _overwrite_in_place(target, draft, undo)
                    continue
                elif len(drafts) > 1:  # a later file may fail, and this one must then come back
                    set_aside.append(_set_aside(target, undo))
                os.replace(draft, target)
        undo.pop_all()  # all went well, so nothing is undone
    for old in set_aside:
        _quietly(old.unlink)


def _check_file(path: Path, force: bool, is_own: IsOwn | None) -> None:
    """Refuse a path at which there is already something that may not or cannot be replaced."""
    if not (path.exists() or path.is_symlink()):
        return
    if path.exists() and not path.is_file():
        raise InputError(f"{path}: cannot be written: it is a folder or a device, not a file")
    if not force:
        advice = "choose another name, or add --force"
        if is_own is None:
            raise InputError(f"{path}: already exists; {advice}")
        if not (path.is_file() and is_own(path)):
            raise InputError(
                f"{path}: already exists, and is not as the analyzer wrote it; {advice}"
            )
    if path.exists():
        path.open("r+b").close()  # fails if it is read-only, or if Excel has it open


@contextlib.contextmanager
def _explained(path: Path) -> Iterator[None]:
    """Turn an error of the system into a message that says why this path cannot be written."""
    try:
        yield
    except OSError as error:
        message = f"{path}: cannot be written: {error.strerror or error}"
        if isinstance(error, PermissionError) and os.path.isfile(path):
            message += "; if it is open in another program, close it"
        raise InputError(message) from None


def _real(path: Path) -> Path:
    """The path with its symbolic links followed. Writing there keeps the links."""
    return Path(os.path.realpath(path))


def _nearest_existing(path: Path) -> Path:
    """The path itself if it exists, or else the closest folder above it that does."""
    for place in (path, *path.parents):
        if os.path.exists(place):
            return place
    return path


def _spare_name(folder: Path) -> Path:
    """A path for a hidden temporary file in a folder."""
    return folder / f".{uuid.uuid4().hex}.part"


def _make_folder(folder: Path, undo: contextlib.ExitStack) -> None:
    missing = [place for place in (folder, *folder.parents) if not place.exists()]
    for place in reversed(missing):
        place.mkdir(exist_ok=True)
        undo.callback(_quietly, place.rmdir)


def _write_draft(path: Path, content: bytes, undo: contextlib.ExitStack) -> Path:
    """Write the content to a temporary file beside `path`, and return that file's path."""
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
    """Move a file to a temporary name, from which `undo` can bring it back. Returns that name."""
    backup = _spare_name(path.parent)
    undo.callback(_quietly, lambda: os.replace(backup, path))
    os.replace(path, backup)
    return backup


def _overwrite_in_place(path: Path, draft: Path, undo: contextlib.ExitStack) -> None:
    """Copy a draft into a file that has hard links, which replacing the file would cut."""
    undo.callback(path.write_bytes, path.read_bytes())
    shutil.copyfile(draft, path)
    draft.unlink()


def _quietly(action: Callable[[], object]) -> None:
    with contextlib.suppress(OSError):
        action()
