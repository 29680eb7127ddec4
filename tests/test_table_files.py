"""The one reader of tables: encodings, delimiters, quotation marks and workbooks."""

import openpyxl
import pytest

from lecture_lib import table_files

SAMPLE = "Student,ID\n" + "".join(f"학생 {n:02},{4000 + n}\n" for n in range(24))
NAMES = [
    (SAMPLE, "cp949"),
    ("id,name\n" + "1,John Smith\n" * 20000 + "2,이서연\n", "cp949"),
    ("id,name\n1,김똠\n", "cp949"),
    ("id,name\n1,Zoë Conceição\n", "cp1252"),
    ("id,name\n1,Jääskeläinen\n", "cp1252"),
    ("id,Größe\n1,it’s “good”\n", "cp1252"),
]
MEASUREMENTS = [
    ("id,T (°C),d (µm)\n1,2,3\n", "cp1252"),
    ("id,a (Å),rho (g/cm³)\n1,2,3\n", "cp1252"),
    ("id,T (°C)\n1,2\n", "cp949"),
    ("id,온도(℃),결정립(㎛)\n1,2,3\n", "cp949"),
]


def rows(tmp_path, content, **options):
    path = tmp_path / "table.csv"
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return [row for row in table_files.read(path, ["id"], **options).rows() if row]


@pytest.mark.parametrize(
    ("text", "legacy", "likely"),
    [(*case, table_files.FOR_NAMES) for case in NAMES]
    + [(*case, table_files.FOR_MEASUREMENTS) for case in MEASUREMENTS],
    ids=range(len(NAMES + MEASUREMENTS)),
)
def test_every_encoding_that_excel_writes(tmp_path, text, legacy, likely):
    cells = [line.split(",") for line in text.splitlines()]
    for encoding in legacy, "utf-8", "utf-8-sig", "utf-16":
        assert rows(tmp_path, text.encode(encoding), likely=likely) == cells


def test_encoding_settles_a_doubt(tmp_path):
    data = "id,твёрдость\n".encode("cp1251")
    assert rows(tmp_path, data, encoding="cp1251") == [["id", "твёрдость"]]
    with pytest.raises(ValueError, match="is not utf-8 text"):
        rows(tmp_path, data, encoding="utf-8")
    with pytest.raises(ValueError, match="encoding is 'russian'"):
        rows(tmp_path, data, encoding="russian")


def test_the_header_decides_the_delimiter(tmp_path):
    assert rows(tmp_path, "id,note\n1,a; b; c, d\n2,e; f; g\n")[1] == ["1", "a; b; c", " d"]


@pytest.mark.parametrize(
    "body", ['1,"open\n2,b\n', '1,"open\n2,"b"\n', '1,"\n2,"\n3,c\n', '",a\n",b\n']
)
def test_a_stray_quotation_mark_swallows_no_row(tmp_path, body):
    with pytest.raises(ValueError, match="line 2: a quotation mark"):
        rows(tmp_path, "id,note\n" + body)


def test_a_cell_may_hold_several_lines(tmp_path):
    assert rows(tmp_path, 'id,note\n1,"a, b\nc, ""d"""')[1] == ["1", 'a, b\nc, "d"']


def test_a_workbook_gives_the_sheet_with_the_header(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Read me", "first"])
    sheet = book.create_sheet("marks")
    for row in ["id", "change"], [7, -0.1]:
        sheet.append(row)
    sheet["B2"].number_format = "0%"
    book.save(tmp_path / "a.xlsx")
    data = (tmp_path / "a.xlsx").read_bytes()
    assert rows(tmp_path, data) == [["id", "change"], ["7", "-10%"]]
    assert rows(tmp_path, data, sheet="Sheet") == [["Read me", "first"]]
    with pytest.raises(ValueError, match="its sheets are Sheet, marks"):
        rows(tmp_path, data, sheet="other")
    with pytest.raises(ValueError, match="is not text or a workbook"):
        rows(tmp_path, data[:-100])


def test_a_single_column_is_not_split_at_the_space_in_its_name(tmp_path):
    (path := tmp_path / "new.csv").write_text("My new steels\ncarbon content\n0.3\n")
    table = table_files.read(path, ["carbon content"], delimiters=",; ")
    assert table.rows()[1:3] == [["carbon content"], ["0.3"]]


def test_a_merged_cell_counts_for_each_of_its_rows_but_not_in_the_header(tmp_path):
    book = openpyxl.Workbook()
    for row in ["id", "T"], [None, "K"], [1, 900], [2], [3], [4], [5, 950]:
        book.active.append(row)
    for cells in "A1:A2", "B3:B5", "B7:B9", "D12:D13":
        book.active.merge_cells(cells)
    book.save(tmp_path / "a.xlsx")
    found = [row[:2] for row in rows(tmp_path, (tmp_path / "a.xlsx").read_bytes()) if any(row)]
    filled = [["1", "900"], ["2", "900"], ["3", "900"]]
    assert found == [["id", "T"], ["", "K"], *filled, ["4"], ["5", "950"]]


def test_a_space_before_a_quotation_mark_is_padding_only_in_a_padded_line(tmp_path):
    found = rows(tmp_path, 'id,note\n1, "a, ""b"", c"\n2,I said, "no"\n3,"d\ne, ""f"""\n4,g, h\n')
    assert found[1:] == [
        ["1", 'a, "b", c'],
        ["2", "I said", ' "no"'],
        ["3", 'd\ne, "f"'],
        ["4", "g", " h"],
    ]
