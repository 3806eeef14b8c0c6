import pytest

from companion.errors import BadInput
from companion.files.written_log import read_written_log


@pytest.mark.parametrize(
    "text",
    [
        'turn,side,dice,note\n1,Red,3 5,"Fire, at long range"\n1,,,Rain\n12,,6,\n',
        "Log of the game\n\nMove;Who;Rolls;Remarks\nTurn 1;Red;3,5;Fire, at long range\n;;-;Rain\n12,0;;6,0\n",
        "Note\tDice\tTurn\tSeat\nFire, at long range\t3+5\t1\tRed\nRain\t\t1\n\t6\t12\n",
    ],
)
def test_a_log_reads_the_same_however_it_was_typed(text):
    assert [(one.turn, one.dice, one.text) for one in read_written_log(text, "log.csv")] == [
        (1, (3, 5), "Red: Rolled 3, 5. Fire, at long range"),
        (1, (), "Rain"),
        (12, (6,), "Rolled 6."),
    ]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1,3\n", "no headings"),
        ("turn,dice\n", "no rolls or notes"),
        ("turn,dice\n1,three\n", "line 2: the dice are 'three'"),
        ("turn,dice\n1,03-May\n", "line 2: the dice are '03-May'"),
        ("turn,dice\n1,0\n", "line 2"),
        ("turn,dice\nlast,3\n", "line 2: the turn is 'last'"),
        ("turn,dice\n1,3,5\n", "line 2 has more cells"),
    ],
)
def test_a_fault_is_named_with_its_line(text, cause):
    with pytest.raises(BadInput, match=cause):
        read_written_log(text, "log.csv")
