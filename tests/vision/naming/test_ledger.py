import pytest

from companion.game.proposing.readings import FAINT, Seen, TableReading
from companion.vision.naming.ledger import Ledger
from tests.vision.tables import KIT, at

WEST, EAST = ((0, 0), (200, 0), (200, 300), (0, 300)), ((200, 0), (420, 0), (420, 300), (200, 300))


def seen(x_mm, name=None, doubt=None):
    return Seen(name, "red-half-battalion", at(x_mm, 100), 0.3 if doubt else 1, doubt)


def after(*readings):
    ledger = Ledger(KIT.pieces)
    for reading in readings:
        ledger.enter(reading)
    return {block.id: block.place.x_mm for block in ledger.blocks}


@pytest.mark.parametrize("order", [1, -1])
def test_a_block_gone_from_one_picture_and_found_in_another_keeps_its_id(order):
    pictures = [TableReading(missing=("p1",), shown=WEST), TableReading((seen(300),), shown=EAST)][::order]
    assert after(TableReading((seen(100),)), *pictures) == {"p1": 300}


def test_a_block_on_ground_that_is_shown_for_the_first_time_is_another_block():
    pictures = TableReading((seen(100),), shown=WEST), TableReading((seen(300),), shown=EAST)
    assert after(*pictures, TableReading(missing=("p1",), shown=WEST)) == {"p2": 300}


def test_a_block_that_marched_in_under_an_arm_keeps_its_id():
    first, covered = TableReading((seen(100), seen(150))), TableReading(missing=("p1",))
    assert after(first, covered, TableReading((seen(130), seen(150, "p2")))) == {"p1": 130, "p2": 150}


def test_a_block_that_was_seen_to_leave_gives_its_id_to_no_other():
    assert after(TableReading((seen(100),)), TableReading(missing=("p1",)), TableReading((seen(130),))) == {"p2": 130}


def test_what_may_be_no_piece_is_forgotten_when_a_second_look_misses_it():
    faint = TableReading((seen(100, doubt=FAINT),))
    assert (after(faint, TableReading(shown=EAST)), after(faint, TableReading(shown=WEST))) == ({"p1": 100}, {})
