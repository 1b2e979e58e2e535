"""The way in: which files are BattleScribe's or New Recruit's, and the books that they hold."""

import io
import re
import zipfile
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from analyzer.errors import InputError
from analyzer.importing.battlescribe.catalogues import read_catalogue
from analyzer.importing.battlescribe.documents import (
    PLAIN_ENDINGS,
    ZIP_ENDINGS,
    ZIP_FAULTS,
    Document,
    head_text,
    is_zip,
    read_documents,
)
from analyzer.importing.battlescribe.rosters import read_roster
from analyzer.importing.battlescribe.shelf import Shelf
from analyzer.importing.units import Book
from analyzer.language import _

_ENDINGS = (*PLAIN_ENDINGS, *ZIP_ENDINGS)
_XML_ROOT = re.compile(r"<(\w+:)?(roster|catalogue|gameSystem)[\s>]")
# Army Forge has a "gameSystem" too, but there it is a word.
_JSON_ROOT = re.compile(r'\{\s*"(roster|catalogue|gameSystem)"\s*:\s*\{')


def is_battlescribe(path: Path, content: bytes) -> bool:
    if path.suffix.lower() in _ENDINGS:
        return True
    if is_zip(content):
        try:
            with zipfile.ZipFile(io.BytesIO(content)) as archive:
                return any(name.lower().endswith(_ENDINGS) for name in archive.namelist())
        except ZIP_FAULTS:
            return False
    head = head_text(content)
    if head.startswith("<"):
        return bool(_XML_ROOT.search(head))
    return bool(_JSON_ROOT.match(head)) or (head[:1] == "{" and '"battleScribeVersion"' in head)


def read_books(contents: Mapping[Path, bytes]) -> list[Book]:
    """A book for each roster, and for each catalogue that has units."""
    documents = [each for path, data in contents.items() for each in read_documents(path, data)]
    shelf = Shelf([each for each in documents if each.kind != "roster"])
    books: dict[Document, Book] = {}
    for document in documents:
        if document.kind == "roster":
            books[document] = read_roster(document)
        elif document.kind == "catalogue":
            books[document] = read_catalogue(shelf.sources(document))
    # A library's units belong to the army that links them, when that is named too.
    libraries = [each for each in books if each.root.flag("library")]
    claimed = {unit.key for each in books if each not in libraries for unit in books[each].units}
    for library in libraries:
        units = tuple(unit for unit in books[library].units if unit.key not in claimed)
        books[library] = replace(books[library], units=units)
    found = [book for book in books.values() if book.units]
    empty = [each for each in books if not books[each].units and each not in libraries]
    if empty and not found:
        raise _no_units(empty[0], books[empty[0]])
    if documents and not found:
        what = libraries[0] if libraries else documents[0]
        kind = "a library" if libraries else "a game system"
        raise InputError(
            f"{what.root.file}: this is {kind}, which only serves the links of catalogues; "
            "name an army's catalogue (.cat) or a roster (.ros)"
        )
    if empty:
        causes = [_empty_note(books[each]) for each in empty]
        found[0] = replace(found[0], notes=(*found[0].notes, *causes))
    return found


def _no_units(document: Document, book: Book) -> InputError:
    return InputError(" ".join([f"{document.root.file}: the catalogue has no units.", *book.notes]))


def _empty_note(book: Book) -> str:
    return " ".join([_("The catalogue {name} has no units.", name=book.name), *book.notes])
