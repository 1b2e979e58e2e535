"""Reading any list builder's files."""

from collections.abc import Sequence
from pathlib import Path

from analyzer import limits
from analyzer.errors import InputError
from analyzer.importing.army_forge import reading as army_forge
from analyzer.importing.battlescribe import reading as battlescribe
from analyzer.importing.units import Book
from analyzer.ruleset.files import Files


def read_books(paths: Sequence[Path], encoding: str | None) -> list[Book]:
    """The lists, books and catalogues in these files, each of which has some units."""
    files = Files(encoding, most_bytes=limits.IMPORT_BYTES)
    contents = {path: files.content(path) for path in paths}
    scribed = {p: raw for p, raw in contents.items() if battlescribe.is_battlescribe(p, raw)}
    texts = {path: _army_forge_text(path, files) for path in contents if path not in scribed}
    books = army_forge.read_books(texts)
    if scribed:
        books += battlescribe.read_books(scribed)
    for book in books:
        if not any(model.stats for unit in book.units for model in unit.models):
            raise InputError(f"{book.path}: it has no unit with a stat line")
    if not books:
        raise InputError(f"{paths[0]}: it has no unit with a stat line")
    return books


def _army_forge_text(path: Path, files: Files) -> str:
    if path.suffix.lower() not in (".pdf", ".docx", ".png", ".jpg", ".jpeg"):
        text = files.text(path)
        if army_forge.is_army_forge(text):
            return text
    raise InputError(
        f"{path}: this is not a file that import reads, which are Army Forge's books, saves and "
        "lists in JSON or text, and BattleScribe's or New Recruit's .ros, .rosz, .json, .cat and "
        ".gst files"
    )
