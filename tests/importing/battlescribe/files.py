"""Small files in BattleScribe's formats, with made-up units."""

import io
import zipfile
from pathlib import Path
from xml.sax.saxutils import escape, quoteattr

from analyzer.importing.battlescribe.reading import read_books

LISTS = {
    "selectionEntry": "selectionEntries",
    "category": "categories",
    "categoryEntry": "categoryEntries",
}


def tag(kind, /, *children, **attributes):
    """An element, as its list's name and its XML. Each child is put in the list of its kind."""
    lists = {}
    for key, xml in children:
        lists[key] = lists.get(key, "") + xml
    text = escape(attributes.pop("text", ""))
    inside = "".join(f"<{key}>{xml}</{key}>" for key, xml in lists.items())
    said = "".join(f" {key}={quoteattr(str(value))}" for key, value in attributes.items())
    return LISTS.get(kind, kind + "s"), f"<{kind}{said}>{text}{inside}</{kind}>"


def shared(element):
    return "shared" + element[0][0].upper() + element[0][1:], element[1]


def profile(name, kind, *more, **cells):
    said = [tag("characteristic", name=k, typeId=k, text=v) for k, v in cells.items()]
    return tag("profile", *said, *more, id=f"{name} profile", name=name, typeName=kind)


def body(name, **cells):
    return profile(name, "Unit", **{"M": '6"', "T": "4", "W": "1", **cells})


def gun(name, keywords="-"):
    return profile(name, "Ranged Weapons", Range='12"', A="1", S="4", Keywords=keywords)


def ability(name, text):
    return profile(name, "Abilities", Description=text)


def cost(value, name="pts"):
    return tag("cost", name=name, typeId=name, value=value)


def selection(name, kind, *children, number=1):
    return tag("selection", *children, id=name, name=name, type=kind, number=number)


def roster(*children, total=0):
    force = tag("force", *children, name="Host", catalogueName="Marsh Folk")
    return tag("roster", cost(total), force, name="Raid", gameSystemName="Bog War")[1].encode()


def entry(name, kind, *children, **more):
    return tag("selectionEntry", *children, id=name, name=name, type=kind, **more)


def group(name, *children, **more):
    return tag("selectionEntryGroup", *children, id=name, name=name, **more)


def link(target, *children, kind="entryLink"):
    return tag(kind, *children, id=f"to {target}", name=target, targetId=target)


def bound(kind, value, scope="parent"):
    return tag("constraint", id=kind, type=kind, value=value, field="selections", scope=scope)


def between(least, most):
    return bound("min", least), bound("max", most)


def modifier(kind, field, value, *children):
    return tag("modifier", *children, type=kind, field=field, value=value)


def condition(kind, value, child, scope="self"):
    return tag("condition", type=kind, value=value, childId=child, scope=scope, field="selections")


def catalogue(*children, name="Marsh Folk", **more):
    said = {"id": name, "name": name, "gameSystemId": "bog", "revision": 7, **more}
    return tag("catalogue", *children, **said)[1].encode()


def system(*children):
    return tag("gameSystem", *children, id="bog", name="Bog War")[1].encode()


def zipped(files):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return packed.getvalue()


def read(content):
    (book,) = read_books({Path("no-such-folder/file.ros"): content})
    return book


def names(things):
    return [thing.name for thing in things]
