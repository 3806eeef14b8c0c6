import pytest

from companion.errors import BadInput
from companion.game.ruling.cells import number, rows

TABLE = [("Die", "Near", "Far"), ("1", "holds, just", "2,5"), ("2", "routs; 10 men")]


@pytest.mark.parametrize(
    "text",
    [
        "Die\tNear\tFar\n1\tholds, just\t2,5\n2\trouts; 10 men\t\n",
        'Die;Near;Far\r\n1;holds, just;2,5\r\n2;"routs; 10 men";\r\n;;\r\n',
        '\ufeffDie, Near, Far\r1, "holds, just", "2,5"\r2,routs; 10 men',
        'sep=;\nDie;Near;Far\n1;holds, just;2,5\n2;"routs; 10 men"',
        "\tDie\tNear\tFar\n\t1\tholds,\u00a0just \t2,5\n\t2\trouts; 10 men",
        "| Die | Near | Far |\n|---|:---:|---|\n| 1 | holds, just | 2,5 |\n| 2 | routs; 10 men | |",
    ],
)
def test_a_table_reads_alike_however_it_is_separated(text):
    assert [row.cells for row in rows(text)] == TABLE


def test_rows_keep_the_numbers_of_their_lines():
    found = rows('Fire, by the club\n\nDie;Near\n1;"two\nlines"\n;\n2;x')
    assert [(row.line, row.cells) for row in found] == [
        (1, ("Fire, by the club",)),
        (3, ("Die", "Near")),
        (4, ("1", "two lines")),
        (7, ("2", "x")),
    ]
    assert found[0].cell(3) == ""


def test_a_quotation_that_never_ends_is_refused_with_its_line():
    with pytest.raises(BadInput, match="Line 2 opens a quotation"):
        rows('a;b\n1;"holds\n2;routs\n')


def test_empty_text_has_no_rows():
    assert rows(" \n\t\n") == []


@pytest.mark.parametrize(
    ("cell", "whole", "value"),
    [
        *(("2,5", False, 2.5), ("2.5", True, 2.5), ("1,200", True, 1200), ("1.200", True, 1200), ("1,200", False, 1.2)),
        *(("1 200", False, 1200), ("1.200,5", False, 1200.5), ("1,200.5", False, 1200.5), ("0,125", True, 0.125)),
        *(("", False, None), ("nan", False, None), ("1-2", False, None), ("1,2,3", False, None)),
    ],
)
def test_numbers_are_read_with_either_decimal_mark(cell, whole, value):
    assert number(cell, whole=whole) == value
