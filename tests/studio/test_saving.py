"""Whatever the studio takes, it saves; and nothing else in the file changes."""

import difflib
import os
import random
import shutil
from pathlib import Path

import openpyxl
import pytest

import analyzer
from analyzer.games.registry import load_game
from analyzer.ruleset.model.editor.comparing import differences
from analyzer.ruleset.model.editor.edits import edits_between
from tests.ruleset.editing import edit, needs_libreoffice, through_libreoffice
from tests.studio.random_edits import make_random_edit

GAMES = ["urban", "5150", "blades", "hit-wound-save", "two-actions", "warband", "raid"]
KINDS = ["mine.yaml", "folder", "mine.xlsx", "mine.csv", "heir.yaml", "heir.xlsx", "heir.csv"]
RAID = Path(__file__).parents[1] / "released/own-games/raid-folder"
SEEDS = range(int(os.environ.get("ANALYZER_TEST_SEEDS", "1")))
NOTE = "a note of the designer's"


def made(name, kind, lang):
    """A user's file, with a note of theirs in it."""
    source = shutil.copytree(RAID, "raid") if name == "raid" else name
    if kind == "folder":
        edit(source, [], kind)
    elif kind.startswith("heir"):
        analyzer.new_ruleset(kind, extends=source, lang=lang)
    else:
        analyzer.export_ruleset(source, kind, lang=lang)
    if kind.endswith("xlsx"):
        book = openpyxl.load_workbook(kind)
        book.create_sheet("# Mine").append([NOTE, "=1+2"])
        book.save(kind)
    for file in text_files(Path(kind)):
        file.write_text(f"{file.read_text('utf-8')}# {NOTE}\n", "utf-8")
    return Path(kind)


def text_files(path):
    return sorted(path.iterdir()) if path.is_dir() else [path] * (path.suffix != ".xlsx")


def lines_of(path):
    """Of a workbook, the rows that hold something."""
    if path.suffix == ".xlsx":
        rows = (row for sheet in openpyxl.load_workbook(path) for row in sheet.values)
        return [str([cell for cell in row if cell is not None]) for row in rows if any(row)]
    lines = (line for file in text_files(path) for line in file.read_text("utf-8").splitlines())
    return [line.rstrip(",;") for line in lines]


def values_in(node, path=()):
    """Each value with its path, and each mapping of steps with its order."""
    if path[-1:] == ("steps",):
        yield from ((path, pair) for pair in enumerate(node.entries))
    if not (node.entries or node.items):
        yield path, str(node.value)
    for key, inner in (*node.entries.items(), *enumerate(node.items)):
        yield from values_in(inner, (*path, key))


def assert_loads_as(path, tree, shape):
    found = load_game(path).source.tree
    assert differences(tree, found, shape) == []


def change_the_file(bench, path, chance):
    """As another program would: a price that the draft has not touched."""
    touched = {
        edit.target[1:2] for edit in edits_between(bench.draft.source.tree, bench.draft.tree)
    }
    free = [
        id
        for id in bench.snapshot.game.rosters
        if (id,) not in touched and not bench.snapshot.game.rosters[id].parts
    ]
    roster, points = chance.choice(free), chance.randrange(1001, 9999)
    edit(path, [f"rosters.{roster}.points={points}"], path, force=True)
    return roster, points


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("name", GAMES)
def test_random_edits_are_saved_exactly(open_bench, name, kind, seed):
    chance = random.Random(f"{name} {kind} {seed}")
    path = made(name, kind, chance.choice(["en", "ru"]))
    bench, refusals = open_bench(kind), []
    for _save in range(2):
        for _edit in range(3):
            refusals += make_random_edit(bench, chance)
        mine = bench.draft.tree
        roster, points = change_the_file(bench, path, chance)
        before = lines_of(path)
        bench.look_at_disk()
        bench.act("reload", value="keep")
        saved, draft = bench.draft.source.tree, bench.draft.tree
        assert draft.get("rosters", roster, "points") == points
        assert [each.target for each in edits_between(mine, draft)] == [("rosters", roster)]
        bench.act("save")
        assert_loads_as(path, draft, bench.shape)
        assert not bench.draft.can_undo
        after = lines_of(path)
        assert sum(NOTE in line for line in after) == sum(NOTE in line for line in before)
        gone = [line for line in difflib.ndiff(before, after) if line.startswith("- ")]
        assert len(gone) <= len(set(values_in(saved)) ^ set(values_in(draft))), gone
    # A row can change an inherited name or flag, but has no way to take one away.
    unfair = [cause for cause in refusals if "layout" in cause and "= None" not in cause]
    assert unfair == []


TYPED = {
    "urban": """\
name,points,model,count,hp,speed,abilities,weapon,damage,range,# note
Pikes,90,Pikeman,3,11,13,,Pike,1d12,melee/5,first
,,,,,,,Knife,1d4,melee,
,,Captain,,,,standard,Sword,2d6,melee,
,,Drummer,,,,,,,,
Scout,30,,,5,20,,Bow,1d8,40,second
Total,120,,,,,,,,,
""",
    "hit-wound-save": """\
based_on,hit-wound-save
Unit,Cost,Qty,M,T,Sv,W,Weapon,Range,A,WS,BS,S,AP,D,# note
Troops,,,,,,,,,,,,,,,
Guards,60,5,6,4,3+,2,Rifle,24,2,,3+,4,0,1,first
,,,-,-,-,-,Knife,Melee,1,4+,,3,0,1,
Idol,80,1,-,8,-,12,Glare,18,2,-,N/A,8,-2,D6+1,second
Total,140,,,,,,,,,,,,,,
""",
}


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("kind", ["csv", "xlsx"])
@pytest.mark.parametrize("name", TYPED)
def test_random_edits_are_saved_in_a_table_that_was_typed(open_bench, name, kind, seed):
    chance, path = random.Random(f"{name} {kind} {seed}"), Path(f"typed.{kind}")
    if kind == "csv":
        path.write_text(TYPED[name])
    else:
        book = openpyxl.Workbook()
        for line in TYPED[name].splitlines():
            book.active.append([cell or None for cell in line.split(",")])
        book.save(path)
    bench, refusals = open_bench(path.name), []
    for _save in range(4):
        for _edit in range(3):
            refusals += make_random_edit(bench, chance)
        draft = bench.draft.tree
        bench.act("save")
        assert_loads_as(path, draft, bench.shape)
    assert all(word in str(lines_of(path)) for word in ("first", "second", "Total"))
    assert [cause for cause in refusals if "layout" in cause] == []


@needs_libreoffice
def test_a_saved_workbook_comes_back_the_same_from_libreoffice(open_bench, here):
    chance, path = random.Random(1), made("hit-wound-save", "mine.xlsx", "ru")
    bench = open_bench(path.name)
    for _edit in range(15):
        make_random_edit(bench, chance)
    draft = bench.draft.tree
    bench.act("save")
    assert_loads_as(through_libreoffice(path), draft, bench.shape)
