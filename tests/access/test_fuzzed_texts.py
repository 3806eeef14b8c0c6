"""Whatever is typed, pasted or sent down a wire is read, or refused in plain words."""

from hypothesis import example, given
from hypothesis import strategies as st

from companion.devices.lines import LineReader, line
from companion.devices.messages import Roll, understand
from companion.files.forces.lines import table_text
from companion.files.forces.table import Terms, read_forces
from companion.files.written_log import read_written_log
from companion.game.ruling import cells
from companion.rules.free.fights.outcome import read_outcomes
from tests.access.mangling import examples, mangled_text, only_plain_errors
from tests.rules.generic.forms import OUTCOMES, SHEETS
from tests.tabletop import Tabletop, unit

FORCES = (
    "side,name,kind,parent,count,men,brigade\nred,Guards,infantry,,2,450,First\nblue,3rd Hussars,cavalry,,1,150,",
    "Order of battle\nSide;Unit;Guns;Player;x_mm;y_mm\nRed;1st Battery;6;anna;10,5;20\n;2 x Jäger;;;;",
    "Red\n1st Brigade\n\t4 battalions of infantry\n\t2 squadrons (300 men)\nBlue\n\tBattery, 8 guns",
)
LOGS = ('Turn;Dice;Note;Side\n1;3 5;They charge;red\n;6,0;;\nT2;-;"Held, just";blue', "move,roll\n1,4 and 2")
SERIAL = ("HELLO,1,dice,1.0,00C0FFEE", "DICE,7,53-,4", "ROLL,4,live,53-", "OK,3", "PEGS,1," + "0001" * 24)
GAME = Tabletop().game


@examples(200)
@given(mangled_text(*SERIAL), st.binary(max_size=20))
def test_serial_lines(body, noise):
    for fields in LineReader().feed(noise + line(body.encode("ascii", "replace").decode())):
        if isinstance(message := understand(fields), Roll):
            assert message.values and set(message.values) <= {1, 2, 3, 4, 5, 6}


@examples(200)
@given(mangled_text(*SHEETS, *FORCES, "sep=;\n1.200,5;'3;1e5"))
def test_cells(text):
    with only_plain_errors:
        for row in cells.rows(text):
            assert row.cells[-1]
            assert all(abs(cells.number(cell, whole=True) or 0) < float("inf") for cell in row.cells)


@examples(200)
@given(mangled_text(*FORCES), st.sampled_from(["utf-8", "utf-16", "cp1252"]))
def test_tables_of_forces(text, encoding):
    with only_plain_errors:
        terms = Terms(("red", "blue"), GAME.setup.pieces, "reisswitz", ())
        assert read_forces(table_text(text.encode(encoding, "replace")), terms).mustered(GAME, ())


@examples(150)
@given(mangled_text(*SHEETS))
def test_club_tables_are_kept_and_ruled_by(text):
    table = Tabletop([unit("r1", "red", 100, 100), unit("b1", "blue", 120, 100)])
    with only_plain_errors:
        table.do("umpire", type="club-table", name="Fire", text=text)
        table.do("umpire", type="rule", procedure="table", unit="r1", target="b1", dice="auto")
    before = table.view("umpire")
    table.restart()
    assert table.view("umpire") == before


@examples(200)
@given(mangled_text(*OUTCOMES, "loses 12,5% and falls back 1,200 yards"))
def test_outcomes(text):
    with only_plain_errors:
        read_outcomes(text)


@examples(200)
@given(mangled_text(*LOGS))
@example("turn;dice\n1;3\n2;-")
def test_written_logs(text):
    with only_plain_errors:
        assert all(entry.text for entry in read_written_log(text, "The log"))
