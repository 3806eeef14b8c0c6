from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion import rules
from companion.errors import BadInput
from companion.files.forces.lines import table_text
from companion.files.forces.table import Terms, read_forces
from companion.files.kit import find_kit, read_kit
from companion.game.field.drawing_up import drawn_up
from companion.game.field.roster import forces
from companion.game.field.units import BODY
from companion.game.seats import Seat
from companion.game.setup import Game, Setup

PIECES = tuple(read_kit(find_kit("prussian")).pieces.values())
SEATS = tuple(Seat(name=name, role="player", side=side) for name, side in [("red", "red"), ("anna", "red")])
SETUP = Setup(name="", rules="", start_minute=0, width_mm=800, height_mm=600, scale=8000, seats=SEATS, pieces=PIECES)
GAME = Game(SETUP, rules.load("reisswitz"))


def read(text, present=(), **more):
    pasted = read_forces(text, Terms(("red", "blue"), PIECES, "reisswitz", present, **more))
    assert pasted.mustered(GAME, present) == forces(GAME, pasted.bodies, pasted.units, present)
    return pasted


def units(text, present=()):
    """By the names of its bodies and its own, from the top."""
    made = {unit.id: unit for unit in (*present, *read(text, present).mustered(GAME, present))}

    def path(unit):
        return f"{path(made[unit.parent])}/{unit.name}" if unit.parent else unit.name

    return {path(unit): unit for unit in made.values() if unit.kind != BODY}


def test_a_line_becomes_a_unit_with_the_kits_piece_and_the_rules_troops():
    found = units(
        "Army,Unit name,Type,Strength (men),Guns,Player\nRed,Guards,Foot,600,0,Anna\nblue,B,horse artillery,,6,"
    )
    guards, battery = found["Guards"], found["B"]
    assert (guards.piece, guards.attrs["men"], guards.seat, guards.place) == ("red-half-battalion", 600, "anna", None)
    assert (battery.piece, battery.attrs["troops"], battery.attrs["gun_count"]) == (
        "blue-battery",
        "horse-artillery",
        6,
    )


def test_a_count_makes_a_body_whose_blocks_share_its_men_and_stand_abreast():
    found = units("side,name,qty,men,x,y,facing\nred,Fusiliers,2,901,100,50,90\nred,Hussars,0,,,,")
    assert {path: (one.attrs["men"], round(one.place.x_mm), one.place.y_mm) for path, one in found.items()} == {
        "Fusiliers/Fusiliers (1)": (451, 100, 39.5),
        "Fusiliers/Fusiliers (2)": (450, 100, 60.5),
    }


def test_the_kind_is_taken_from_the_name_or_the_piece_where_it_is_not_given():
    found = units("side,name,piece\nred,3rd Cuirassiers,\nred,Horse Artillery,\n,Odd,blue-squadron\nred,Own,battery")
    assert [(one.side, one.attrs["troops"]) for one in found.values()] == [
        ("red", "heavy-cavalry"),
        ("red", "horse-artillery"),
        ("blue", "light-cavalry"),
        ("red", "foot-artillery"),
    ]


@pytest.mark.parametrize(
    "table",
    [
        "side,division,brigade,name\nred,I,1st,A Foot\nred,I,1st,B Foot\nred,II,1st,C Foot",
        "side,division,brigade,name\nred,I,1st,A Foot\n,,,B Foot\n,II,1st,C Foot",
        "side,division,brigade,name\nred,I,,\n,,1st,\n,,,A Foot\n,,,B Foot\n,II,,\n,,1st,C Foot",
        "side,name,part of\nred,1st,I\nred,A Foot,1st\nred,B Foot,1ST\nred,1st,II\nred,C Foot,1st",
        "side,id,name,parent\nred,a,A Foot,x\nred,b,B Foot,x\nred,c,C Foot,y\nred,x,1st,I\nred,y,1st,II",
        "Forces\n\nSeite;Division;Brigade;Regiment\nred;I;1st;A Foot\nred;I;1st;B Foot\nred;II;1st;C Foot\nTotal",
    ],
)
def test_each_way_of_writing_a_tree_gives_the_same_one(table):
    found = units(table)
    assert list(found) == ["I/1st/A Foot", "I/1st/B Foot", "II/1st/C Foot"]
    assert len({unit.parent for unit in found.values()}) == 2


def test_where_every_line_names_its_body_an_empty_cell_means_none():
    assert list(units("side,brigade,name\nred,1st,A Foot\nred,1st,B Foot\nred,,General"))[-1] == "General"


def test_reinforcements_join_a_body_that_is_in_the_game_under_ids_that_are_free():
    present = read("side,brigade,name\nred,1st Brigade,A Foot").mustered(GAME)
    found = units("side,brigade,name\nred,1st brigade,B Foot", present)
    assert list(found) == ["1st Brigade/A Foot", "1st Brigade/B Foot"]


def test_armies_with_names_of_their_own_take_the_sides_in_order_and_can_be_swapped():
    table = "nation,name\nFrench,A Foot\nPrussian,B Foot\nFRENCH,C Foot"
    assert read(table).renamed_sides == {"French": "red", "Prussian": "blue"}
    assert [unit["side"] for unit in read(table, swapped=True).units] == ["blue", "red", "blue"]


def test_what_is_passed_over_or_assumed_is_said():
    pasted = read("side,name,kind,morale\nred,A,camels,5\nTotal,,,5")
    assert [text.split()[0] for text in pasted.remarks] == ["Columns", "Lines", "“camels”", "The"]
    assert "piece" not in pasted.units[0]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("rde,B,infantry", "did you mean `red`"),
        ("red,B,infantyr", "did you mean `infantry`"),
        ("red,B,", "what troops"),
        ("red,B,infantry,lots", "whole number"),
        ("red,B,infantry,-5", "whole number"),
        ("red,B,infantry,,999999", "Lower the count"),
        ("red,B,infantry,,,5", "both `x_mm` and `y_mm`"),
        ("red,B,infantry,,,5000,5", "beyond the map"),
        ("red,B,infantry,,,,,ana", "did you mean `anna`"),
        ("red,B,,,,,,,C\nred,C,,,,,,,B", "part of itself"),
        ("red,B,infantry,,,,,,,spare", "more cells"),
        ('red,"B,infantry', "quotation mark"),
    ],
)
def test_a_fault_names_its_line_and_its_cause(line, cause):
    with pytest.raises(BadInput, match=f"^Line 4.*{cause}"):
        read(f"side,name,kind,men,count,x,y,seat,parent\nred,A,infantry\n\n{line}")


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "nothing"),
        (b"red,A,infantry", "Line 1 is no row of headings"),
        (b"side,name", "no troops"),
        (b"PK\3\4", "CSV"),
    ],
)
def test_what_is_no_table_is_explained(data, cause):
    with pytest.raises(BadInput, match=cause):
        read(table_text(data))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_german_spreadsheets_file_reads_like_a_clean_one(encoding):
    found = units(table_text("Seite;Einheit;Stärke;X;Y\r\nRed;Jäger;1.200;10,5;20\r\n;;;;\r\n".encode(encoding)))
    assert (found["Jäger"].attrs["men"], found["Jäger"].place.x_mm) == (1200, 10.5)


CELLS = st.sampled_from(
    ["", "red", "blue", "A", "B", "infantry", "body", "2", "0", "-1", "1e9", "guns", "#", "é" * 300]
)


@given(st.lists(st.lists(CELLS, max_size=8), max_size=4))
def test_any_table_is_read_or_refused_in_plain_words(rows):
    try:
        assert read("\n".join(map(",".join, [["side,name,kind,parent,count,men,brigade,x"], *rows]))).units
    except BadInput as error:
        assert "line" in str(error).lower()


@pytest.mark.parametrize("spot", [(400, 100), (0, 0), (800, 600)])
def test_troops_are_drawn_up_on_the_map_without_overlapping_and_face_its_middle(spot):
    troops = list(units("side,name,count\nred,A Foot,8\nred,Hussars,4\nred,Battery,2\nred,General,1").values())
    places = drawn_up(troops, GAME.ground, *spot)
    outlines = [unit.but(place=places[unit.id]).outline for unit in troops]
    assert not any(one.intersects(other) for one, other in combinations(outlines, 2))
    assert all(0 <= one.x_mm <= 800 and 0 <= one.y_mm <= 600 for one in places.values())
    assert {one.facing_deg for one in places.values()} == {{400: 180, 0: 127, 800: 307}[spot[0]]}
