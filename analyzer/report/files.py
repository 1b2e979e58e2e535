"""Writing files so that a failure leaves the old one whole."""

import os
import re
import tempfile
import uuid
from pathlib import Path

from analyzer.errors import InputError


def writable_folder(folder: Path) -> Path:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        cause = "it is a file, not a folder" if folder.is_file() else error.strerror
        raise InputError(f"{folder}: cannot be written: {cause}") from None
    return folder


def write_atomically(path: Path, content: bytes) -> None:
    draft = writable_folder(path.parent) / f".{uuid.uuid4().hex}.part"
    try:
        draft.write_bytes(content)
        os.replace(draft, path)
    except OSError as error:
        raise InputError(f"{path}: cannot be written: {error.strerror}") from None
    finally:
        draft.unlink(missing_ok=True)


def safe_name(name: str) -> str:
    """A user's word as one plain part of a path."""
    return re.sub(r"[^\w-]+", "-", name).strip("-")[:80] or "ruleset"
