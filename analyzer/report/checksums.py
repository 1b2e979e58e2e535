"""A checksum inside a page or a picture, by which it is known later as ours and unchanged."""

import hashlib
import struct
import zlib
from pathlib import Path

from analyzer import saving
from analyzer.errors import InputError

PAGES, PICTURES = (".html", ".htm"), (".png", ".svg", ".pdf")

_PNG_START = b"\x89PNG"
_PNG_END = 12  # the length of its last chunk
_LARGEST = 200_000_000


def check_output(path: Path, suffixes: tuple[str, ...], force: bool) -> None:
    if path.suffix.lower() not in suffixes:
        raise InputError(f"{path}: the file's name must end in {' or '.join(suffixes)}")
    saving.check([path], force, is_sealed)


def save_output(path: Path, content: bytes, force: bool) -> None:
    saving.save({path: _sealed(content)}, force, is_sealed)


def is_sealed(path: Path) -> bool:
    if path.stat().st_size > _LARGEST:
        return False
    content = path.read_bytes()
    end, length = _place_of_seal(content), len(_seal(content))
    return content == _sealed(content[: max(end - length, 0)] + content[end:])


def _sealed(content: bytes) -> bytes:
    at = _place_of_seal(content)
    return content[:at] + _seal(content) + content[at:]


def _place_of_seal(content: bytes) -> int:
    return len(content) - _PNG_END if content.startswith(_PNG_START) else len(content)


def _seal(content: bytes) -> bytes:
    checksum = hashlib.sha256(content).hexdigest().encode()
    if content.startswith(b"%PDF"):
        return b"% analyzer " + checksum + b"\n"
    if not content.startswith(_PNG_START):
        return b"<!-- analyzer " + checksum + b" -->\n"
    text = b"analyzer\0" + checksum
    chunk = b"tEXt" + text
    return struct.pack(">I", len(text)) + chunk + struct.pack(">I", zlib.crc32(chunk))
