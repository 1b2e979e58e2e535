"""Encodings, zips and JSON give the same book, and a bad file a clear error."""

import json
import struct
from pathlib import Path

import pytest

from analyzer import limits
from analyzer.errors import InputError
from analyzer.importing.battlescribe.reading import is_battlescribe
from tests.importing.battlescribe.files import cost, profile, read, roster, selection, zipped

ROSTER = roster(selection("Héron", "model", profile("Héron", "Unit", M="6", T="4"), cost(9)))


def as_json(**changes):
    cells = [{"name": "M", "$text": 6}, {"name": "T", "$text": "4"}]
    unit = {
        "id": "Héron",
        "name": "Héron",
        "type": "model",
        "number": 1,
        "costs": [{"name": "pts", "value": 9}],
        "profiles": [{"name": "Héron", "typeName": "Unit", "characteristics": cells}],
    }
    force = {"catalogueName": "Marsh Folk", "selections": [unit | changes]}
    whole = {"name": "Raid", "gameSystemName": "Bog War", "forces": [force]}
    return json.dumps({"roster": whole}).encode()


@pytest.mark.parametrize(
    "content",
    [
        ROSTER.decode().encode("utf-8-sig"),
        ('<?xml version="1.0" encoding="UTF-8"?>' + ROSTER.decode()).encode("utf-16"),
        ('<?xml version="1.0" encoding="latin-1"?>' + ROSTER.decode()).encode("latin-1"),
        zipped({"raid.ros": ROSTER, "readme.txt": b"hello"}),
        zipped({"raid.rosz": zipped({"raid.ros": ROSTER})}),
        as_json(),
        as_json().decode().encode("utf-16"),
    ],
    ids=range(7),
)
def test_every_form_is_known_and_gives_the_same_book(content):
    assert is_battlescribe(Path("renamed.txt"), content)
    assert read(content) == read(ROSTER)


@pytest.mark.parametrize(
    "content", [b'{"gameSystem": "gf"}', b"++ A list ++", b"<html>", zipped({"a.xml": ROSTER})]
)
def test_other_files_are_not_claimed(content):
    assert not is_battlescribe(Path("file.json"), content)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "the file is empty"),
        (b"\x80\x81", "byte 1: this is not text"),
        (ROSTER[:-20], "line 1: the XML is damaged or cut short"),
        (as_json()[:-20], "the JSON is damaged or cut short"),
        (zipped({"a.ros": ROSTER})[:-30], "the zip is damaged"),
        (b'<!DOCTYPE r [<!ENTITY a "b">]>' + ROSTER, "a DOCTYPE is not allowed"),
        (b"<html/>", "'html' is not a roster"),
        (b'{"roster":' + b"[" * 100_000, "nested too deeply"),
        (as_json(profiles=3), r"roster.forces\[0\].selections\[0\]: 'profiles' must be a list"),
        (as_json(costs=[7]), r"costs\[0\]: this must be an object"),
        (as_json(name=["a"]), "'name' must be text"),
        (as_json(number="many"), "'number' must be a number"),
        (as_json(number=10**6), "a whole number up to 1000"),
        (roster(), "the roster has no units"),
    ],
    ids=range(14),
)
def test_a_bad_file_is_named_with_its_fault(content, message):
    with pytest.raises(InputError, match=f"file.ros.*{message}"):
        read(content)


def test_a_zip_is_refused_by_its_unpacked_size_whatever_it_says(monkeypatch):
    monkeypatch.setattr(limits, "IMPORT_BYTES", 5000)
    honest = zipped({"a.ros": ROSTER + b" " * 100_000})
    with pytest.raises(InputError, match="unpacked, it is larger than 5,000"):
        read(honest)
    lying = honest.replace(struct.pack("<I", len(ROSTER) + 100_000), struct.pack("<I", len(ROSTER)))
    with pytest.raises(InputError, match="the zip is damaged"):
        read(lying)
