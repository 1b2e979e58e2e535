"""A checksum inside a page or a picture, by which it is known later as ours and unchanged."""

import hashlib
import struct
import zlib
from pathlib import Path

from analyzer import saving
from analyzer.errors import InputError

PAGES = (".html", ".htm")
PICTURES = (".png", ".svg", ".pdf")

_PNG_START = b"\x89PNG"
_PNG_END = 12  # the length of its last chunk
_LARGEST = 200_000_000  # bytes; a larger file is not one of ours


def check_output(path: Path, suffixes: tuple[str, ...], force: bool) -> None:
    """Refuse a name with the wrong ending, or a file of the user's that is in the way."""
    if path.suffix.lower() not in suffixes:
        raise InputError(f"{path}: the file's name must end in {' or '.join(suffixes)}")
    saving.check([path], force, has_valid_checksum)


def save_output(path: Path, content: bytes, force: bool) -> None:
    saving.save({path: _with_checksum(content)}, force, has_valid_checksum)


def has_valid_checksum(path: Path) -> bool:
    """Whether `save_output` wrote this file, and nothing has changed it since."""
    if path.stat().st_size > _LARGEST:
        return False
    content = path.read_bytes()
    end = _place_of_checksum(content)
    start = max(end - len(_checksum_comment(content)), 0)
    return content == _with_checksum(content[:start] + content[end:])


def _with_checksum(content: bytes) -> bytes:
    at = _place_of_checksum(content)
    return content[:at] + _checksum_comment(content) + content[at:]


def _place_of_checksum(content: bytes) -> int:
    return len(content) - _PNG_END if content.startswith(_PNG_START) else len(content)


def _checksum_comment(content: bytes) -> bytes:
    """The content's checksum, as a comment in its own format: PDF, HTML, SVG or PNG."""
    checksum = hashlib.sha256(content).hexdigest().encode()
    if content.startswith(b"%PDF"):
        return b"% analyzer " + checksum + b"\n"
    if not content.startswith(_PNG_START):
        return b"<!-- analyzer " + checksum + b" -->\n"
    text = b"analyzer\0" + checksum
    chunk = b"tEXt" + text
    return struct.pack(">I", len(text)) + chunk + struct.pack(">I", zlib.crc32(chunk))
