"""A workbook as a zip of XML parts.

A library that loads and saves a whole workbook drops what it does not know: charts, pictures, the
results of formulas. Here, every part that needs no change is copied byte for byte.
"""

import io
import posixpath
import zipfile
from collections.abc import Iterator
from typing import Any

from lxml import etree

# The namespace of a workbook's own elements.
MAIN = "{http://schemas.openxmlformats.org/spreadsheetml/2006/main}"
_LINK = "{http://schemas.openxmlformats.org/officeDocument/2006/relationships}id"
_TYPES = "[Content_Types].xml"


class Package:
    """The parts of an .xlsx file, each known by its path in the zip, and the changes to them."""

    def __init__(self, raw: bytes) -> None:
        self._archive = zipfile.ZipFile(io.BytesIO(raw))
        self._parsed: dict[str, Any] = {}  # the root element of each part that was asked for
        self._changed: set[str] = set()  # the parsed parts that are to be written out again
        self._replaced: dict[str, bytes] = {}
        self._dropped: set[str] = set()
        self.main = self.linked("", "officeDocument")[0]  # the part that lists the sheets
        parts = {link.get("Id"): part for link, part in self._links_from(self.main, "worksheet")}
        self.sheets = {  # each one's part, by its title
            sheet.get("name"): parts[sheet.get(_LINK)]
            for sheet in self.xml(self.main).iter(f"{MAIN}sheet")
            if sheet.get(_LINK) in parts
        }

    def xml(self, part: str) -> Any:
        """A part's root element. A change to it is saved only if `mark_changed` is called too."""
        if part not in self._parsed:
            parser = etree.XMLParser(resolve_entities=False, remove_comments=True)
            self._parsed[part] = etree.fromstring(self._archive.read(part), parser)
        return self._parsed[part]

    def mark_changed(self, part: str) -> None:
        self._changed.add(part)

    def xml_to_change(self, part: str) -> Any:
        """A part's root element, which will be written out again."""
        self.mark_changed(part)
        return self.xml(part)

    def raw(self, part: str) -> bytes:
        return self._replaced.get(part) or self._archive.read(part)

    def replace(self, part: str, content: bytes) -> None:
        self._replaced[part] = content

    def linked(self, part: str, kind: str) -> list[str]:
        """The parts of one kind, such as "table", that a part links to."""
        return [target for _link, target in self._links_from(part, kind)]

    def drop(self, kind: str) -> None:
        """Removes the parts of one kind that the main part links to, and all mention of them."""
        for link, part in list(self._links_from(self.main, kind)):
            self.xml_to_change(_links_of(self.main)).remove(link)
            for entry in self.xml(_TYPES).findall(f"*[@PartName='/{part}']"):
                self.xml_to_change(_TYPES).remove(entry)
            self._dropped.add(part)

    def content(self) -> bytes:
        """The whole .xlsx file, with the changes."""
        out = io.BytesIO()
        with zipfile.ZipFile(out, "w") as copy:
            for part in self._archive.infolist():
                if part.filename not in self._dropped:
                    copy.writestr(part, self._bytes(part.filename))
        return out.getvalue()

    def _bytes(self, part: str) -> bytes:
        if part not in self._changed:
            return self.raw(part)
        whole = self.xml(part).getroottree()
        return bytes(etree.tostring(whole, encoding="UTF-8", xml_declaration=True, standalone=True))

    def _links_from(self, part: str, kind: str) -> Iterator[tuple[Any, str]]:
        """Each link of that kind from a part, and the part that it leads to."""
        if _links_of(part) in self._archive.namelist():
            for link in self.xml(_links_of(part)):
                if link.get("Type").endswith(f"/{kind}"):
                    target = posixpath.join("/", posixpath.dirname(part), link.get("Target"))
                    yield link, posixpath.normpath(target).lstrip("/")


def _links_of(part: str) -> str:
    """The part that lists the links from a part."""
    folder, name = posixpath.split(part)
    return posixpath.join(folder, "_rels", f"{name}.rels")
