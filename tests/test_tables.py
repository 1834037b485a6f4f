"""The table reader, on the ways that people, Windows and spreadsheets save one table."""

import io
import random

import numpy as np
import openpyxl
import pytest
import scipy.io
import xlwt

from models.data.dataset import prepare
from models.data.tables import read_table
from models.problem import Problem

ROWS = [[24.3, 7.9], [19.5, 7.7], [18.8, 7.6], [20.1, 7.7], [22.2, -7.7]]
CLEAN = "油價,里程\n" + "".join(f"{x},{y}\n" for x, y in ROWS)
HEADER, BODY = CLEAN.split("\n", 1)


def workbook(*sheets):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


def old_workbook():
    book, file = xlwt.Workbook(), io.BytesIO()
    sheet = book.add_sheet("資料")
    for (row, column), value in np.ndenumerate(np.array([["油價", "里程"], *ROWS], object)):
        sheet.write(row + 1, column + 1, value)
    book.save(file)
    return file.getvalue()


FORMS = {
    "utf-8": CLEAN.encode(),
    "excel utf-8": CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
    "big5": CLEAN.replace("\n", "\r\n").encode("cp950"),
    "unicode text": CLEAN.replace(",", "\t").encode("utf-16"),
    "old mac": CLEAN.replace("\n", "\r"),
    "pasted cells": CLEAN.replace(",", "\t").strip(),
    "typed with spaces": CLEAN.replace(",", "   ").replace("\n", " \n "),
    "typed with comma and space": CLEAN.replace(",", ", "),
    "typed in chinese": CLEAN.translate(
        str.maketrans("0123456789.,-", "０１２３４５６７８９．，－")
    ),
    "ideographic spaces": CLEAN.replace(",", "\u3000"),
    "decimal commas": CLEAN.replace(",", ";").replace(".", ","),
    "decimal commas, no header row to help": "油價;里程\n"
    + BODY.replace(",", ";").replace(".", ",")
    + ";\n",
    "coordinates": HEADER + "\n" + "".join(f"({x}, {y})\n" for x, y in ROWS),
    "both widths of comma": CLEAN.replace(",7.7", "，7.7"),
    "xlsx with a sum at the side": workbook(
        [["油價", "里程"], [*ROWS[0], None, "平均", 3.5], *ROWS[1:]]
    ),
    "sep hint": "sep=;\n" + CLEAN.replace(",", ";"),
    "markdown": "".join(
        f"| {line.replace(',', ' | ')} |\n" for line in [HEADER, "---,---", *BODY.split()]
    ),
    "title and notes": f"油價與捷運,\n\n年度,2024\n{CLEAN}\n資料來源：台北捷運\n",
    "comments": f"# exported data\n{CLEAN}",
    "totals": f"{CLEAN}合計,23.2\n",
    "header again": f"{HEADER}\n24.3,7.9\n{CLEAN.replace('24.3,7.9', '')}",
    "empty columns": CLEAN.replace(",", ",,").replace("\n", ",,\n"),
    "minus sign": CLEAN.replace("-", "−"),
    "accounting": CLEAN.replace("-7.7", "(7.7)"),
    "units in cells": f"{HEADER}\n" + "".join(f"NT${x},{y} km\n" for x, y in ROWS),
    "xlsx": workbook([["說明"]], [["標題"], [], ["油價", "里程"], *ROWS]),
    "xlsx with numbers as text": workbook([["油價", "里程"], *np.array(ROWS, str).tolist()]),
    "csv opened into one column": workbook([[line] for line in CLEAN.split()]),
    "xls": old_workbook(),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_table(form):
    table = read_table(FORMS[form])
    assert (list(table.frame), table.frame.to_numpy().tolist()) == (["油價", "里程"], ROWS)


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (['"24,300"', '"1,019,500"', "980"], [24300, 1019500, 980]),
        (['"1.234,5"', '"7,25"', "3"], [1234.5, 7.25, 3]),
        (["1 200", "1'300", "1e3"], [1200, 1300, 1000]),
        (["45%", "7.5%", "100%"], [45, 7.5, 100]),
        (["1.5萬", "9000", "2萬"], [15000, 9000, 20000]),
        (["250千卡", "1千卡", "3千卡"], [250, 1, 3]),
        (["1.2千萬", "3億元", "5"], [1.2e7, 3e8, 5]),
        (["007", "+8", ".5"], [7, 8, 0.5]),
    ],
)
def test_ways_to_write_numbers(cells, values):
    text = "a,b\n" + "".join(f"{cell},{row}\n" for row, cell in enumerate(cells))
    assert read_table(text).frame["a"].tolist() == values


def test_headers_that_are_absent_repeated_or_carry_units():
    assert read_table(BODY).frame.to_numpy().tolist() == ROWS
    assert list(read_table(f"x,x\n{BODY}").frame) == ["x", "x (2)"]
    assert list(read_table(f"{HEADER}\n(元),(公里)\n{BODY}").frame) == ["油價 (元)", "里程 (公里)"]
    assert read_table(f"2023,2024\n{BODY}").frame.to_numpy().tolist() == ROWS


MARKS = "".join(f"{n},學生{n},{60 + n},{90 - n}\n" for n in range(1, 6))


@pytest.mark.parametrize(
    "foot", [",合計,315,435", "總分,,315,435", ",合　計,315,435\n,班平均,63,87\n,標準差,1.4,1.4"]
)
def test_statistics_under_a_class_list_are_not_students(foot):
    table = read_table(f"座號,姓名,國文,數學\n{MARKS}{foot}")
    assert (table.frame["國文"].tolist(), len(table.notes)) == ([61, 62, 63, 64, 65], 1)


@pytest.mark.parametrize(
    ("text", "names", "rows"),
    [
        ("grade,x\naverage,1\ngood,2\nTotal War,3\naverage,4", ["grade", "x"], 4),
        (
            f"座號,姓名,國文,數學\n8,甲,70,80\n9,乙,公假,公假\n{MARKS}",
            ["座號", "姓名", "國文", "數學"],
            7,
        ),
        (
            '"t","likes","h"\n"0","a;b","150"\n"1","a;c","160"\n"2","b;c","170"',
            ["t", "likes", "h"],
            3,
        ),
        ("genre,x\nAction|Comedy,1\nDrama|War,2\nA|B,3", ["genre", "x"], 3),
        ("姓名,1月,2月\n甲,5,6\n乙,7,8", ["姓名", "1月", "2月"], 2),
        ("縣市,110,111,112\n甲,5,6,7\n乙,7,8,9", ["縣市", "110", "111", "112"], 2),
        ("City,2000,2010\nA,5,6\nB,7,8", ["City", "2000", "2010"], 2),
        ('"a" "b"\n"1" 5.1 3\n"2" 4.9 2\n"3" 4 1', ["#1", "a", "b"], 3),
        ("x,x,x (2)\n1,2,3\n4,5,6", ["x", "x (2)", "x (2) (3)"], 2),
    ],
    ids=range(9),
)
def test_lookalikes_of_headers_totals_and_separators(text, names, rows):
    frame = read_table(text).frame
    assert (list(frame), len(frame)) == (names, rows)


@pytest.mark.parametrize("classes", [["+", "-"], ["3A", "3B"]])
def test_classes_that_look_like_numbers_or_gaps(classes):
    table = read_table("x,y\n" + "".join(f"{n},{classes[n % 2]}\n" for n in range(6)))
    assert prepare(table, "classification", ["x"], "y", 100).classes == classes


def test_the_courses_mat_file_has_its_target_last():
    file = io.BytesIO()
    scipy.io.savemat(
        file, {"y": np.array([[0], [1], [1], [0], [1]], np.uint8), "X": np.array(ROWS)}
    )
    frame = read_table(file.getvalue()).frame
    assert (list(frame), frame.iloc[1].tolist()) == (["X1", "X2", "y"], [19.5, 7.7, 1])


def test_categories_and_missing_cells():
    text = "x,town,ok\n1,台北,Yes\n2,台中,no\n,台南,no\n4,台南,yes \n5,N/A,NO\n6,台北,No"
    data = prepare(read_table(text), "classification", ["x", "town"], "ok", 100)
    assert (data.classes, data.y.tolist()) == (["Yes", "no"], [0, 1, 0, 1])
    assert data.features == ["x", "town = 台北", "town = 台南"]
    assert [str(note) for note in data.notes] == ["Incomplete rows left out: 2."]


def test_sampling_says_so_and_is_repeatable():
    table = read_table("x,y\n" + "".join(f"{i},{i % 7}\n" for i in range(500)))
    first, second = (prepare(table, "regression", ["x"], "y", 50) for _ in range(2))
    assert first.X.shape == (50, 1) and np.array_equal(first.X, second.X)
    assert "50 of the 500" in str(first.notes[0])


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (HEADER, "two rows"),
        (b"\x89PNG\r\n\x1a\n\x00\x00\xff\xfe\x81", "not a table"),
        (workbook([ROWS[0]])[:900], "damaged"),
        (CLEAN.replace("24.3", "about 24"), "row 2, “about 24” is not a number"),
        (CLEAN.replace("18.8", "18.8.1"), "row 4, “18.8.1” is not a number"),
        ("a,b\n170 cm,1\n1.6 m,2\n165 cm,3", "row 3, “1.6 m”"),
        ("a;b\n1,234;1\n2,345;2", "decimal or thousands"),
        ("a,b\n900,1\n1,200,2\n800,3", "Row 3 has more cells"),
        (f'{CLEAN}"5,6\n7,8', "quotation mark"),
        ("a,b\n1,1\n1,2", "same value in every row"),
        ("a,b\n1,x\n2,y", "holds text"),
        ("a," * 1001, "too large"),
        (lambda: b"1,2\n" * 14_000_000, "over 50 MB"),
    ],
    ids=range(14),
)
def test_what_cannot_be_used_names_its_cause(data, cause):
    with pytest.raises(Problem, match=cause):
        table = read_table(data() if callable(data) else data)
        prepare(table, "regression", [table.frame.columns[0]], table.frame.columns[-1], 100)


def test_one_class_only():
    with pytest.raises(Problem, match="only one class"):
        prepare(read_table("a,b\n1,x\n2,x"), "classification", ["a"], "b", 100)


def test_random_text_gives_a_table_or_a_message():
    rng = random.Random(0)
    pieces = [
        *',,,;\t\n\n\n\n" .-#%|0123456789',
        "a",
        "合計",
        "N/A",
        "1e999",
        "，",
        "(",
        "---",
        "x,y\n",
    ]
    for _ in range(250):
        try:
            table = read_table("".join(rng.choices(pieces, k=rng.randrange(60))))
        except Problem:
            continue
        assert len(table.frame) >= 2
        assert not np.isinf(table.frame.select_dtypes("number").to_numpy()).any()


def test_the_courses_own_files(course_data):
    shapes = {
        "ex6data1/ex6data1.mat": (51, 3),
        "titanic/titanic3.xls": (1309, 14),
        "titanic/train.csv": (891, 12),
    }
    for name, shape in shapes.items():
        table = read_table((course_data / name).read_bytes())
        assert table.frame.shape == shape
