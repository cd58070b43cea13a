"""Separators, headers, titles, footers and ragged rows."""

import pandas as pd
import pytest

from core import InputError
from core.reading import ENCODINGS, Table, read_table
from tests.core.reading.test_cells import said

CLEAN = "name,height,weight\nAnn,1.62,55\nBo,1.8,81\nCy,1.75,70\nDi,1.7,64\n"
HEADER, BODY = CLEAN.split("\n", 1)


def read(text, **options):
    return read_table(text.encode(), "table.csv", **options)


def test_a_clean_file_needs_no_notes():
    table = read(CLEAN)
    assert table.frame.to_dict("list") == {
        "name": ["Ann", "Bo", "Cy", "Di"],
        "height": [1.62, 1.8, 1.75, 1.7],
        "weight": [55, 81, 70, 64],
    }
    assert list(map(str, table.frame.dtypes)) == ["str", "float64", "int64"]
    assert table.rows.tolist() == Table(table.frame).rows.tolist() == [2, 3, 4, 5]
    assert table.notes == ()


SAME = {
    "semicolons and decimal commas": CLEAN.replace(",", ";").replace(".", ","),
    "tabs": CLEAN.replace(",", "\t"),
    "pipes": CLEAN.replace(",", " | "),
    "single spaces": CLEAN.replace(",", " "),
    "aligned spaces": "  " + CLEAN.replace(",", "    ").replace("\n", " \n  "),
    "spaces after commas": CLEAN.replace(",", ", "),
    "quotes after spaces": '"' + CLEAN[:-1].replace(",", '", "').replace("\n", '"\n"') + '"',
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR only": CLEAN.replace("\n", "\r"),
    "CR CR LF": CLEAN.replace("\n", "\r\r\n"),
    "byte-order mark": "\ufeff" + CLEAN,
    "sep line": "sep=;\n" + CLEAN.replace(",", ";"),
    "title": "Survey of 2024\n\n" + CLEAN,
    "title with a comma": "Survey, final\n" + CLEAN,
    "padded title": "Survey,,\n,,\n" + CLEAN,
    "keys and values above": "Year,2024\nAuthor,Ann\n" + CLEAN,
    "many comments": "# one, two, three, four\n" * 250 + CLEAN,
    "commented header": "# " + CLEAN,
    "commented header over spaces": "# made by a script\n# " + CLEAN.replace(",", " "),
    "comment between rows": CLEAN.replace("Bo", "# checked, twice\nBo"),
    "units row": f"{HEADER}\n,m,kg\n{BODY}",
    "units row with one unit": f"{HEADER}\n,-,kg\n{BODY}",
    "rule under the names": f"{HEADER}\n----,-,-\n{BODY}",
    "code fence": f"```csv\n{CLEAN}```\n",
    "blank rows": CLEAN.replace("\n", "\n\n") + ",,\n  \n",
    "empty columns": "," + CLEAN.replace("\n", ",,\n,"),
    "trailing comma on the header": f"{HEADER},\n{BODY}",
    "trailing comma on the rows": f"{HEADER}\n" + BODY.replace("\n", ",\n"),
    "row numbers": f",{HEADER}\n" + "".join(f"{i},{x}\n" for i, x in enumerate(BODY.split())),
    "R row names": f"{HEADER}\n" + "".join(f"{i},{x}\n" for i, x in enumerate(BODY.split(), 1)),
    "repeated header": CLEAN.replace("Cy", f"{HEADER}\nCy"),
    "total": CLEAN + "Total,6.87,270\n",
    "total on top": f"{HEADER}\nTotal,6.87,270\n{BODY}",
    "statistics": CLEAN + "Min,1.62,55\nMax,1.8,81\n",
    "statistic under a mean": CLEAN + "Mean,1.72,67.5\nStd. dev.,0.08,10.9\n",
    "statistic after a gap": CLEAN + "\nCount,4,4\n",
    "source": CLEAN + "Source: a survey,,\n",
    "remarks after a gap": CLEAN + "\nTotal,,270\n\nPrinted on Monday\nPage 1 of 1\n",
    "end-of-file mark": CLEAN + "\x1a",
}


@pytest.mark.parametrize("text", SAME.values(), ids=SAME)
def test_the_same_table_in_another_layout(text):
    pd.testing.assert_frame_equal(read(text).frame, read(CLEAN).frame)


def test_rows_are_numbered_as_in_a_spreadsheet():
    table = read('Title\n\na,b\n"two\nlines",1\n\nx,2\ny\nz,4\nTotal,7\n')
    assert table.frame["a"].tolist() == ["two\nlines", "x", "y", "z"]
    assert table.rows.tolist() == [4, 6, 7, 8]
    assert table.format.header_row == 3
    for words in ("starts at row 3", "1 blank row", "missing: row 7", "row 9"):
        assert words in said(table)


@pytest.mark.parametrize(
    ("text", "names", "height"),
    [
        (BODY, ["Column 1", "Column 2", "Column 3"], 4),
        ("1,2,3\n4,5,6\n7,8,9\n", ["Column 1", "Column 2", "Column 3"], 3),
        ("Ann,?,?\n" + BODY, ["Column 1", "Column 2", "Column 3"], 5),
        ("Zed,,\n" + BODY, ["Column 1", "Column 2", "Column 3"], 5),
        ("p,x\ne,x\np,b\ne,b\n", ["Column 1", "Column 2"], 4),
        ("class,cap\np,x\ne,x\np,b\n", ["class", "cap"], 3),
        ("Glossary\nword,meaning\ncat,a pet\nfir,a tree\n", ["word", "meaning"], 2),
        ("land,2019,2020\nPeru,3.5,4\nChad,1,2.5\n", ["land", "2019", "2020"], 2),
        ("land,2019\nPeru,3.5\nChad,1\nFiji,2\n", ["land", "2019"], 3),
        ("land,1/22/20,1/23/20\nPeru,3,4\nChad,1,2\n", ["land", "1/22/20", "1/23/20"], 2),
        ("0,1,2\n0.5,7,1\n0.2,9,3\n", ["0", "1", "2"], 2),
        ("Ann,1990,2011\nBo,1985,2007\nCy,1970,1993\n", ["Column 1", "Column 2", "Column 3"], 3),
        (" a ,a,,a (2)\n1,2,4,8\n3,5,7,1\n", ["a", "a (3)", "Column 3", "a (2)"], 2),
        (",gdp\n1980,5\n1985,7\n", ["Column 1", "gdp"], 2),
        (",gdp\n3,5\n8,7\n", ["Unnamed index", "gdp"], 2),
        ("id,x\n1,5\n2,7\n", ["id", "x"], 2),
        ("#,x\n1,5\n2,7\n", ["#", "x"], 2),
        ("1st,2nd,3rd\n1,5,2\n2,7,9\n", ["1st", "2nd", "3rd"], 2),
        ("city\nNew York\nSan Jose\nLos Angeles\n", ["city"], 3),
        ("home city\nNew York\nSan Jose\nLos Angeles\n", ["home city"], 3),
        ("weight\n1,5\n2,25\n3\n", ["weight"], 3),
        ("3\n1\n4\n", ["Column 1"], 3),
        ("city      area\nNew York  12\nOslo      7\n", ["city", "area"], 2),
        ("a,b\n1,2", ["a", "b"], 1),
    ],
)
def test_names_and_height(text, names, height):
    frame = read(text).frame
    assert (list(frame), len(frame)) == (names, height)


def test_a_short_header_keeps_names_above_their_values():
    table = read("day,level\n2020-01,315.7,4\n2020-02,317.4,9\n")
    assert table.frame["level"].tolist() == [315.7, 317.4]
    assert table.frame["Column 3"].tolist() == [4, 9]
    assert "last column has no name" in table.format.doubts[0]


def test_overrides_of_the_layout():
    assert list(read("5,9\n1,2\n3,4\n", header_row=1).frame) == ["5", "9"]
    assert len(read(CLEAN, header_row=0).frame) == 5
    assert list(read(CLEAN, separator="").frame) == [HEADER]
    assert list(read("a;b,c\n1;2,3\n", separator=",").frame) == ["a;b", "c"]


def test_real_rows_that_look_like_a_footer_stay():
    assert read("firm,sales\nTotal,5\nShell,7\nTotal,6\n").frame["sales"].tolist() == [5, 7, 6]
    assert read("firm,sales\nTotal,5\nShell,7\nBP,6\n").frame["sales"].tolist() == [5, 7, 6]
    assert read(CLEAN + "Ed,,\n").frame["name"].iloc[-1] == "Ed"
    assert read(CLEAN + "Max,1.9,90\nTotal,8.77,360\n").frame["name"].iloc[-1] == "Max"


@pytest.mark.parametrize("rows", [8, 120, 1_000])
def test_keys_and_values_above_do_not_make_decimal_commas_the_separator(rows):
    title = "Konto:;DE12;\nVon:;01.01.2023;\nBis:;31.12.2023;\nStand:;1.234,56 EUR;\n\n"
    frame = read(f"{title}Tag;Wer;Betrag;Saldo\n" + "02.01.2023;Ann;6,27;4,95\n" * rows).frame
    assert frame["Betrag"].tolist() == [6.27] * rows


def test_a_units_row_that_is_mostly_dashes():
    table = read("price,change,sold\n$,-,-\n3.5,1,20\n4.5,7,31\n")
    assert table.frame.to_numpy().tolist() == [[3.5, 1, 20], [4.5, 7, 31]]
    assert "Row 2 is left out" in table.format.doubts[0]


def test_a_first_row_with_a_label_and_a_word_is_not_units():
    assert read(f"{HEADER}\nEd,-,unknown\n{BODY}").frame["name"][0] == "Ed"


def test_a_rare_long_row_is_left_out_in_the_open():
    table = read(CLEAN + BODY * 50 + "Lee, Jo,1.6,50\n" + BODY)
    assert len(table.frame) == 208
    assert "left out: row 206" in table.format.doubts[0]


def test_quotes_inside_cells_are_literal():
    table = read('item,n\n5" disk,1\n"say ""hi"", twice",2\n3" nail,3\n')
    assert table.frame["item"].tolist() == ['5" disk', 'say "hi", twice', '3" nail']


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        (CLEAN + "Lee, Jo,1.6,50\n", {}, "Row 6 has 4 cells"),
        (CLEAN.replace("Bo", '"Bo'), {}, "quotation mark opens a cell on line 3"),
        (CLEAN.replace("Bo", '"Bo').replace("Di", '"Di'), {}, "line 3"),
        (CLEAN.replace("64", '"64'), {}, "line 5"),
        (CLEAN.replace("1.8,", "").replace(",", "   "), {}, "Row 3 has 2 cells"),
        ("", {}, "no rows"),
        ("\x1a", {}, "no rows"),
        ("\n \n,,\n", {}, "no rows"),
        (HEADER, {}, "no rows"),
        (CLEAN, {"header_row": 9}, "Row 9 is empty or not in the file"),
        (CLEAN, {"separator": "ab"}, "not a separator"),
        (CLEAN, {"types": {"name": "word"}}, "not a type"),
        (CLEAN, {"encoding": "runes"}, "cannot be read as runes"),
    ],
)
def test_faults_are_named(text, options, message):
    with pytest.raises(InputError, match=message):
        read(text, **options)


@pytest.mark.parametrize(
    ("encoding", "words"),
    [
        ("utf-8", ["温度", "Zürich 🙂"]),
        ("utf-16", ["温度", "Zürich"]),
        ("cp1252", ["Température à midi", "Besançon"]),
        ("cp950", ["測站名稱", "臺北市中正區"]),
        ("gb18030", ["监测站名称", "北京市东城区"]),
        ("cp932", ["観測所の名前", "東京都ちよだ区"]),
    ],
)
def test_encodings(encoding, words):
    text = f"{words[0]},n\n" + f"{words[1]},1\n" * 5
    table = read_table(text.encode(encoding), "table.csv")
    assert table.frame[words[0]].tolist() == [words[1]] * 5
    assert table.format.encoding == encoding
    guessed = not encoding.startswith("utf")
    assert table.format.encoding_guessed == guessed
    assert any(ENCODINGS[encoding] in doubt for doubt in table.format.doubts) == guessed


def test_the_encoding_is_judged_on_the_whole_file():
    table = read(CLEAN + BODY * 6_000 + "Zoë,1.6,50\n")
    assert table.frame["name"].iloc[-1] == "Zoë"


def test_a_chosen_encoding_is_used_and_damage_counted():
    table = read_table("a,b\né,1\nü,2\n".encode("cp1252"), "table.csv", encoding="utf-8")
    assert table.frame["a"].tolist() == ["\ufffd"] * 2
    assert "2 damaged characters" in said(table)


def test_a_total_without_a_label_is_pointed_out():
    assert "Row 6 is the sum" in read(CLEAN + ",6.87,270\n").format.doubts[0]
    assert "Row 2 is the sum" in read(f"{HEADER}\nEveryone,6.87,270\n{BODY}").format.doubts[0]


ANSWERS = "".join(f"{90 + i},{['Yes', 'No'][i % 2]},{'NES'[i % 3]}\n" for i in range(12))


@pytest.mark.parametrize(
    "extra",
    [
        [",Response,Response"],
        ["Your number,Do you smoke?,Where do you live?"],
        ["Your number,Do you smoke?,Where?", "{id},{QID1},{QID2}"],
        ["int,factor,factor", ",Response,Response", "{id},{QID1},{QID2}"],
    ],
)
@pytest.mark.parametrize("header_row", [None, 1])
def test_extra_header_rows_are_no_data(extra, header_row):
    text = "\n".join(["id,smokes,region", *extra, ANSWERS])
    table = read(text, header_row=header_row)
    pd.testing.assert_frame_equal(table.frame, read(f"id,smokes,region\n{ANSWERS}").frame)
    assert (table.format.first_data_row, len(table.format.doubts)) == (len(extra) + 2, 1)
    assert len(read(text, first_data_row=2).frame) == 12 + len(extra)


def test_an_extra_header_above_labels_alone():
    assert len(read("Q1,Q2\nDo you smoke?,Where?\n" + "Yes,East\nNo,West\n" * 9).frame) == 18


@pytest.mark.parametrize("first", ["89,Maybe,W", ",Yes,W", "?,Maybe,N", "unknown,No,E"])
def test_an_odd_first_row_is_still_data(first):
    assert len(read(f"id,smokes,region\n{first}\n{ANSWERS}").frame) == 13


def test_the_first_row_of_data_can_be_chosen():
    assert read(CLEAN, first_data_row=4).frame["name"].tolist() == ["Cy", "Di"]
    for row in (1, 99):
        with pytest.raises(InputError):
            read(CLEAN, first_data_row=row)


SALES = {"East": [10, 25, 31], "West": [7, 19], "North": [40, 2, 13]}


def report(label, summary=sum, above=False):
    lines = ["region,shop,sales"]
    for region, sales in SALES.items():
        rows = [f"{region},s{value},{value}" for value in sales]
        rows.insert(0 if above else len(rows), f"{label.format(region)},{summary(sales)}")
        lines += rows
    return "\n".join(lines) + "\n"


@pytest.mark.parametrize(
    "text",
    [
        report("{} Total,"),
        report("{} Total,") + "Grand Total,,147\n",
        report("Total {},"),
        report("{},Total"),
        report("{},Total", above=True),
        report("{},小計"),
        report("{} Ergebnis,"),
        report("{} Average,", lambda sales: round(sum(sales) / len(sales), 2)),
        report("Subtotal,", lambda sales: 999),
    ],
)
def test_labelled_subtotals_are_left_out(text):
    table = read(text)
    assert table.frame["sales"].tolist() == [value for each in SALES.values() for value in each]
    assert "Subtotals" in table.format.doubts[-1]
    assert len(read(text, keep_totals=True).frame) == text.count("\n") - 1


def test_names_with_total_in_them_stay():
    assert len(read(report("{},Total Wine", lambda sales: 12)).frame) == 11
    knees = "".join(f"{kind} knee,1,{60 + i}\n" for i, kind in enumerate(["Total", "Half"] * 9))
    assert len(read(f"surgery,done,age\n{knees}").frame) == 18
