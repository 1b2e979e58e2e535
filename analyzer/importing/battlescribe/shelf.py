"""Finds the files that a catalogue draws on: among those that were named, or else beside it."""

import re
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from analyzer import limits
from analyzer.errors import InputError
from analyzer.importing.battlescribe.documents import (
    HEAD_BYTES,
    ZIP_FAULTS,
    Document,
    Node,
    head_text,
    is_zip,
    members,
    read_documents,
)
from analyzer.importing.battlescribe.links import Library, index_of
from analyzer.language import _

_ENDINGS = (".cat", ".gst", ".catz", ".gstz", ".xml", ".json")
_XML_ID = re.compile(r"""<(?:catalogue|gameSystem)\b[^>]*?\sid\s*=\s*["']([^"']+)""")
_JSON_START = re.compile(r'\{\s*"(?:catalogue|gameSystem)"\s*:')
_JSON_ID = re.compile(r'"id"\s*:\s*"([^"]+)"')


class Shelf:
    """Every file is read and indexed once, however many catalogues use it."""

    def __init__(self, named: list[Document]) -> None:
        self.named = named
        self._folders: dict[Path, dict[str, list[Path]]] = {}
        self._files: dict[Path, list[Document]] = {}
        self._indexes: dict[Document, dict[str, tuple[str, Node]]] = {}

    def sources(self, catalogue: Document) -> "Sources":
        sources = Sources(self, catalogue, [catalogue])
        sources.system = sources.add(catalogue.root["gameSystemId"])
        for document in sources.documents:  # which grows as links are followed
            for link in document.root.all("catalogueLinks"):
                if not sources.add(link["targetId"]):
                    sources.missing.append(link.name or link["targetId"])
        return sources

    def index(self, document: Document) -> dict[str, tuple[str, Node]]:
        if document not in self._indexes:
            self._indexes[document] = index_of(document)
        return self._indexes[document]

    def find(self, target: str, folder: Path, faults: list[str]) -> Document | None:
        found = [each for each in self.named if each.root["id"] == target]
        # Two versions of a game may be named, each in a folder of its own.
        found = [each for each in found if each.path.parent == folder] or found
        if not found:
            if folder not in self._folders:
                self._folders[folder] = _ids_in(folder)
            for path in self._folders[folder].get(target, []):
                found += [each for each in self._read(path, faults) if each.root["id"] == target]
        return max(found, key=lambda each: each.root["revision"].zfill(9), default=None)

    def _read(self, path: Path, faults: list[str]) -> list[Document]:
        if path not in self._files:
            try:
                with path.open("rb") as file:
                    self._files[path] = read_documents(path, file.read(limits.IMPORT_BYTES + 1))
            except (InputError, OSError) as fault:
                faults.append(str(fault))
        return self._files.get(path, [])


@dataclass
class Sources:
    """A catalogue, and all that its links may lead into."""

    shelf: Shelf
    catalogue: Document
    documents: list[Document]
    system: Document | None = None
    missing: list[str] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)

    def add(self, target: str) -> Document | None:
        if not target:
            return None
        if known := [each for each in self.documents if each.root["id"] == target]:
            return known[0]
        found = self.shelf.find(target, self.catalogue.path.parent, self.faults)
        if found:
            self.documents.append(found)
        return found

    def library(self) -> Library:
        return Library(self.documents, map(self.shelf.index, self.documents))

    def is_named(self, document: Document) -> bool:
        return document in self.shelf.named

    def imported(self) -> list[Document]:
        """The catalogues whose units this one offers too."""
        links = self.catalogue.root.all("catalogueLinks")
        targets = {link["targetId"] for link in links if link.flag("importRootEntries")}
        return [each for each in self.documents[1:] if each.root["id"] in targets]

    def notes(self) -> Iterator[str]:
        if beside := [each.path.name for each in self.documents if not self.is_named(each)]:
            yield _(
                "These files beside it were read for its links: {names}.", names=", ".join(beside)
            )
        for fault in self.faults:
            yield _("A file that it links to could not be read: {cause}.", cause=fault)
        if not self.system:
            yield _(
                "Its game system, a .gst file with the id {id}, was not found. "
                "Put it in the same folder, or name it too.",
                id=self.catalogue.root["gameSystemId"],
            )
        for name in dict.fromkeys(self.missing):
            yield _(
                "The catalogue {name}, which it links to, was not found. "
                "Put it in the same folder, or name it too.",
                name=name,
            )


def _ids_in(folder: Path) -> dict[str, list[Path]]:
    """The files of a folder, by the ids that they seem to have."""
    found: dict[str, list[Path]] = {}
    try:
        paths = sorted(path for path in folder.iterdir() if path.suffix.lower() in _ENDINGS)
    except OSError:
        return found
    for path in paths:
        try:
            ids = _ids_of(path) if path.is_file() else []
        except ZIP_FAULTS:
            continue  # if it is the one that is wanted, that one is reported as missing
        for each in dict.fromkeys(ids):
            found.setdefault(each, []).append(path)
    return found


def _ids_of(path: Path) -> list[str]:
    with path.open("rb") as file:
        head = file.read(HEAD_BYTES)
        if is_zip(head):
            with zipfile.ZipFile(file) as archive:
                for member in members(archive)[:1]:
                    if member.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                        with archive.open(member) as stream:
                            head = stream.read(HEAD_BYTES)
        text = head_text(head)
        if not _JSON_START.match(text):
            return _XML_ID.findall(text)
        # JSON may have its own id after its lists, as well as before them.
        file.seek(max(path.stat().st_size - HEAD_BYTES, 0))
        return _JSON_ID.findall(text + file.read().decode(errors="replace"))
