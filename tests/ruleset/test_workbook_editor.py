"""An edited workbook keeps its formulas, styles, charts and other sheets."""

import re
import zipfile

import openpyxl
import pytest
import xlsxwriter

from analyzer import InputError, load, new_ruleset
from tests.ruleset.editing import assert_edited, edit

ROWS = [
    ["roster", "points", "hp", "speed", "weapon", "damage", "range", "# each"],
    ["a", 50, 10, 12, "Gun", "1d8", 30],
    ["b", 60, 20, 12, "Gun", "1d8", 30],
    ["c", 70, 14, 12, "Gun", "1d10", 30],
]


def parts(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def rewrite(path, contents):
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in contents.items():
            archive.writestr(name, content)


def workbook(path, fill=lambda book, sheet: None):
    """As Excel saves one: each formula has its result."""
    with xlsxwriter.Workbook(path) as book:
        sheet = book.add_worksheet("Units")
        for n, row in enumerate(ROWS):
            sheet.write_row(n, 0, row, book.add_format({"italic": True}))
        fill(book, sheet)
    contents = parts(path)
    main = contents["xl/workbook.xml"].replace(b' fullCalcOnLoad="1"', b"")
    rewrite(path, contents | {"xl/workbook.xml": main})
    return path


def cells(path, **how):
    book = openpyxl.load_workbook(path, **how)
    return {
        (sheet.title, cell.coordinate): (cell.value, cell.font.i)
        for sheet in book
        for row in sheet
        for cell in row
        if cell.value is not None
    }


def test_only_the_price_cells_change(tmp_path):
    def fill(book, sheet):
        sheet.write_formula("C2", "=5*2", None, 10)
        sheet.write_url("H2", "https://example.org/rules")
        sheet.write_comment("B3", "Too cheap?")
        chart = book.add_chart({"type": "bar"})
        chart.add_series({"values": "=Units!$B$2:$B$4"})
        sheet.insert_chart("J2", chart)
        notes, bold = book.add_worksheet("# notes"), book.add_format({"bold": True})
        notes.write_formula("A1", "=Units!C3*2", None, 40)
        notes.write_rich_string("A2", bold, "very", " ", bold, "bold")

    path, out = workbook(tmp_path / "mine.xlsx", fill), tmp_path / "copy.xlsx"
    edit(path, ["a.points=42.5", "c.points=71"], out)
    old, new = parts(path), parts(out)
    assert [name for name in old | new if old[name] != new[name]] == ["xl/worksheets/sheet1.xml"]
    assert b'<t xml:space="preserve"> </t>' in new["xl/sharedStrings.xml"]
    repriced = {("Units", "B2"): (42.5, True), ("Units", "B4"): (71, True)}
    for results in (False, True):
        assert cells(out, data_only=results) == cells(path, data_only=results) | repriced


def test_no_formula_is_left_with_a_stale_result(tmp_path):
    def fill(book, sheet):
        sheet.write_row("A5", ["Total"])
        sheet.write_formula("B5", "=SUM(B2:B4)", None, 180)
        sheet.write_formula("D2", "=12", None, 12)
        book.define_name("Army", "=Units!$B$5")
        book.add_worksheet("# sums").write_formula("A1", "=Army*2", None, 360)

    path = workbook(tmp_path / "mine.xlsx", fill)
    edit(path, ["a.points=10"], path, force=True)
    formulas, results = cells(path), cells(path, data_only=True)
    assert formulas.keys() - results.keys() == {("Units", "B5"), ("# sums", "A1")}
    assert b'fullCalcOnLoad="1"' in parts(path)["xl/workbook.xml"]
    assert load(path).rosters().points.tolist() == [10, 60, 70]


def test_a_kept_price_does_not_follow_the_one_that_it_was_worked_out_from(tmp_path):
    def fill(book, sheet):
        sheet.write_formula("B3", "=B2+10", None, 60)
        sheet.write_formula("B4", "=B3+10", None, 70)

    path = workbook(tmp_path / "mine.xlsx", fill)
    edit(path, ["a.points=10"], path, force=True)
    assert [cells(path)["Units", at][0] for at in ("B2", "B3", "B4")] == [10, 60, "=B3+10"]
    assert load(path).rosters().points.tolist() == [10, 60, 70]


def test_a_stat_that_would_follow_a_changed_cell_is_refused(tmp_path):
    path = workbook(tmp_path / "a.xlsx", lambda _, s: s.write_formula("C3", "=C2*2", None, 20))
    with pytest.raises(InputError, match="cell C3: its formula reads a cell that would change"):
        edit(path, ["a.hp=11"], tmp_path / "copy.xlsx")


def test_formulas_that_were_filled_down_from_a_changed_cell_survive(tmp_path):
    path = workbook(tmp_path / "mine.xlsx")
    contents, sheet = parts(path), "xl/worksheets/sheet1.xml"
    for cell, formula in (("B2", '<f t="shared" ref="B2:B4" si="0">C2*5</f>'), ("B[34]", None)):
        added = (formula or '<f t="shared" si="0"/>').encode()
        contents[sheet] = re.sub(f'(<c r="{cell}"[^>]*>)'.encode(), rb"\1" + added, contents[sheet])
    kind = "http://schemas.openxmlformats.org/officeDocument/2006/relationships/calcChain"
    link = f'<Relationship Id="x" Type="{kind}" Target="calcChain.xml"/></Relationships>'
    links = "xl/_rels/workbook.xml.rels"
    contents[links] = contents[links].replace(b"</Relationships>", link.encode())
    rewrite(path, contents | {"xl/calcChain.xml": b'<calcChain><c r="B2" i="1"/></calcChain>'})
    edit(path, ["a.points=10"], path, force=True)
    assert [cells(path)["Units", at][0] for at in ("B2", "B3", "B4")] == [10, "=C3*5", "=C4*5"]
    assert not any(b"calcChain" in name.encode() + part for name, part in parts(path).items())


def test_a_cell_merged_across_rosters_is_parted(tmp_path):
    path, out = workbook(tmp_path / "mine.xlsx"), tmp_path / "copy.xlsx"
    book = openpyxl.load_workbook(path)
    book.active.merge_cells("B2:B4")
    book.active.merge_cells("D2:D4")
    book.save(path)
    changes = ["a.points=10", "a.speed=9", "b.speed=9", "c.speed=9"]
    edit(path, changes, out)
    assert_edited(path, changes, out)
    assert list(map(str, openpyxl.load_workbook(out).active.merged_cells)) == ["D2:D4"]


def test_new_columns_rows_and_settings_go_beside_what_is_there(ruleset_file, tmp_path):
    path = new_ruleset(tmp_path / "mine", extends=ruleset_file(""), workbook=True)
    out = tmp_path / "far/away/copy.xlsx"
    changes = ["my-unit.name==1+1", "rat.points=4", "knights.spearman.hp=3", "scenario.turns=7"]
    edit(path, changes, out)
    assert_edited(path, changes, out)
    assert openpyxl.load_workbook(out).sheetnames == openpyxl.load_workbook(path).sheetnames
    assert not any(b"<f>" in part for part in parts(out).values())
