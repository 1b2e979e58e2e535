"""Writing files so that a failure leaves the old one whole."""

import os
import tempfile
import uuid
from collections.abc import Mapping
from pathlib import Path

from analyzer.errors import InputError


def writable_folder(folder: Path) -> Path:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        cause = "it is a file, not a folder" if os.path.isfile(folder) else error.strerror
        raise InputError(f"{folder}: cannot be written: {cause}") from None
    return folder


def write_atomically(path: Path, content: bytes) -> None:
    write_together({path: content}, force=True)


def write_together(contents: Mapping[Path, bytes], force: bool) -> None:
    """No file is put in its place until all of them are written."""
    for path in contents if not force else ():
        refuse_to_overwrite(path)
    drafts = {path: writable_folder(path.parent) / f".{uuid.uuid4().hex}.part" for path in contents}
    try:
        for path, draft in drafts.items():
            draft.write_bytes(contents[path])
        for path, draft in drafts.items():
            os.replace(draft, path)
    except OSError as error:
        raise InputError(f"{path}: cannot be written: {error.strerror}") from None
    finally:
        for draft in drafts.values():
            draft.unlink(missing_ok=True)


def refuse_to_overwrite(path: Path) -> None:
    if os.path.lexists(path):
        raise InputError(f"{path}: already exists; choose another name, or add --force")
