"""An edited workbook keeps its formulas, styles, charts and other sheets."""

import re
import zipfile

import openpyxl
import pytest
import xlsxwriter

from analyzer import load, new_ruleset
from tests.ruleset.editing import assert_edited, edit, needs_libreoffice, through_libreoffice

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


def price_formulas(book, sheet):
    for row, result in ((2, 68), (3, 136), (4, 95)):
        sheet.write_formula(f"B{row}", f"=ROUND(300*C{row}/SUM($C$2:$C$4),0)", None, result)


def test_a_formula_that_reads_a_changed_cell_stays_and_is_named(tmp_path, caplog):
    path = workbook(tmp_path / "mine.xlsx", price_formulas)
    before = cells(path)
    edit(path, ["a.hp=26"], path, force=True)
    assert cells(path) == before | {("Units", "C2"): (26, True)}
    assert "will change when the workbook is next worked out: Units!B2:B4." in caplog.text
    edit(path, ["b.speed=9"], path, force=True)
    assert load(path).rosters().points.tolist() == [68, 136, 95]
    assert "Units!B2:B4 have their results from before the last edit" in caplog.text


@needs_libreoffice
def test_libreoffice_then_works_those_formulas_out(here):
    path = workbook(here / "mine.xlsx", price_formulas)
    edit(path, ["a.hp=26"], path, force=True)
    assert load(through_libreoffice(path)).rosters().points.tolist() == [130, 100, 70]


def spilled(book, sheet):
    sheet.write_dynamic_array_formula("H2:H4", "=C2:C4*5", None, 50)
    sheet.write_formula("B4", "=H4", None, 70)


def two_names(book, sheet):
    other = book.add_worksheet("# other")
    book.define_name("Units!base", "=Units!$C$4")
    book.define_name("'# other'!base", "=Units!$D$2")
    sheet.write_formula("B4", "=base*5", None, 70)
    other.write_formula("A1", "=base", None, 12)


def offset(book, sheet):
    sheet.write_formula("B4", "=OFFSET(A4,0,2)*5", None, 70)


@pytest.mark.parametrize(
    ("fill", "note"),
    [
        (spilled, "will change when the workbook is next worked out: Units!B4, Units!H2:H4."),
        (two_names, "will change when the workbook is next worked out: Units!B4."),
        (
            offset,
            "is not known, so they may change when the workbook is next worked out: Units!B4.",
        ),
    ],
)
def test_what_a_formula_reads_is_traced_or_said_to_be_unknown(tmp_path, caplog, fill, note):
    path = workbook(tmp_path / "mine.xlsx", fill)
    edit(path, ["c.hp=15"], path, force=True)
    assert [message[-len(note) :] for message in caplog.messages] == [note]
    assert cells(path)["Units", "B4"][0].startswith("=")
    assert load(path).rosters().points.tolist() == [50, 60, 70]


NEW_ROSTER = "rosters.d={points: 9, hp: 2, speed: 9, limit: 3}"


@pytest.mark.parametrize("has_totals", [False, True])
def test_a_new_row_and_column_go_inside_an_excel_table(tmp_path, has_totals):
    def fill(book, sheet):
        columns = [{"header": title} for title in ROWS[0]]
        if has_totals:
            columns[0]["total_string"], columns[1]["total_function"] = "Total", "sum"
        sheet.add_table(0, 0, 3 + has_totals, 7, {"columns": columns, "total_row": has_totals})

    path = workbook(tmp_path / "mine.xlsx", fill)
    edit(path, [NEW_ROSTER], path, force=True)
    sheet = openpyxl.load_workbook(path).active
    (table,) = sheet.tables.values()
    assert (table.ref, table.autoFilter.ref) == (f"A1:I{5 + has_totals}", "A1:I5")
    assert [column.name for column in table.tableColumns] == [cell.value for cell in sheet[1]]
    assert (sheet["A5"].value, sheet["A6"].value) == ("d", "Total" if has_totals else None)


def test_all_that_points_at_a_row_follows_it_when_room_is_made(tmp_path):
    def fill(book, sheet):
        sheet.write_row("A5", ["Total"])
        sheet.write_formula("B5", "=SUM(B2:B4)", None, 180)
        sheet.write_comment("B5", "All of them")
        sheet.merge_range("J5:K5", "")
        book.define_name("Army", "=Units!$B$5")
        book.add_worksheet("# sums").write_formula("A5", "=Units!B5+B5+Units!B4", None, 250)
        chart = book.add_chart({"type": "bar"})
        chart.add_series({"values": "=Units!$B$2:$B$5"})
        sheet.insert_chart("M2", chart)

    path = workbook(tmp_path / "mine.xlsx", fill)
    edit(path, [NEW_ROSTER], path, force=True)
    book = openpyxl.load_workbook(path)
    assert (book["Units"]["B6"].value, book["Units"]["B6"].comment.text) == (
        "=SUM(B2:B4)",
        "All of them",
    )
    assert book["# sums"]["A5"].value == "=Units!B6+B5+Units!B4"
    assert book.defined_names["Army"].value == "Units!$B$6"
    assert list(map(str, book["Units"].merged_cells)) == ["J6:K6"]
    assert b"Units!$B$2:$B$6" in parts(path)["xl/charts/chart1.xml"]
    assert load(path).rosters().roster.tolist() == ["a", "b", "c", "d"]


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
