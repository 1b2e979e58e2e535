"""Telling Army Forge's kinds of file apart, and finding the books that a list needs."""

import contextlib
import json
import re
from collections.abc import Iterator, Mapping
from pathlib import Path

from analyzer import limits
from analyzer.errors import InputError
from analyzer.importing.army_forge import schema
from analyzer.importing.army_forge.books import read_book
from analyzer.importing.army_forge.lists import read_resolved, read_save
from analyzer.importing.army_forge.text import read_text
from analyzer.importing.units import Book
from analyzer.ruleset.files import Files

_JSON_KEYS = re.compile(r'"(upgradePackages|selectedUpgrades|armyId|defense)"\s*:')
_STAT_LINE = re.compile(r"\]\s+Q ?\d\+\s+D ?\d\+\s*\|", re.I)
_MOST_NEIGHBOURS = 200


def is_army_forge(text: str) -> bool:
    return bool(_JSON_KEYS.search(text) or _STAT_LINE.search(text))


def read_books(texts: Mapping[Path, str]) -> list[Book]:
    """The lists among these files; or if there are none, the books. Books serve the lists."""
    documents = {path: _json_in(path, text) for path, text in texts.items()}
    books = {
        path: schema.read(schema.Book, document, path)
        for path, document in documents.items()
        if _is_a_book(document)
    }
    lists = []
    for path, document in documents.items():
        if path in books:
            continue
        at_hand = [*books.values(), *_books_beside(path, texts)]
        if document is None:
            lists.append(read_text(path, texts[path], at_hand))
        elif "list" in document:
            lists.append(read_save(path, schema.read(schema.Save, document, path), at_hand))
        else:
            resolved = schema.read(schema.ResolvedList, document, path)
            lists.append(read_resolved(path, resolved, at_hand))
    return lists or [read_book(path, book) for path, book in books.items()]


def _json_in(path: Path, text: str) -> dict[str, object] | None:
    """The file's JSON, or None if it is a list in text."""
    text = text.lstrip("\ufeff \n")
    if not _JSON_KEYS.search(text):
        return None
    try:
        document = json.loads(text)
    except json.JSONDecodeError as error:
        raise InputError(f"{path}, line {error.lineno}: not whole JSON: {error.msg}") from None
    except (RecursionError, ValueError):
        raise InputError(
            f"{path}: its JSON is nested too deeply, or has too long a number"
        ) from None
    if not isinstance(document, dict):
        raise InputError(f"{path}: this is not one book or one list of Army Forge")
    return document


def _is_a_book(document: dict[str, object] | None) -> bool:
    return document is not None and ("upgradePackages" in document or "versionString" in document)


def _books_beside(path: Path, named: Mapping[Path, str]) -> Iterator[schema.Book]:
    """The sound books in a list's folder that the list names, by id or by title."""
    for other in sorted(path.parent.glob("*.json"))[:_MOST_NEIGHBOURS]:
        with contextlib.suppress(InputError):
            text = Files(most_bytes=limits.IMPORT_BYTES).quietly().text(other)
            if other in named or '"upgradePackages"' not in text:
                continue
            document = _json_in(other, text) or {}
            if any(str(document.get(key) or "\0") in named[path] for key in ("uid", "name")):
                yield schema.read(schema.Book, document, other)
