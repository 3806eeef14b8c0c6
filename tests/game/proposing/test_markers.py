import pytest

from companion.game.field.geometry import Place
from companion.game.proposing.markers import tie
from companion.game.proposing.pieces import Piece
from companion.game.proposing.readings import Seen

PIECES = {
    name: Piece(name=name, side=side, kind=kind, size_mm=size_mm)
    for name, side, kind, size_mm in [
        ("red", "red", "infantry", (22, 9, 8)),
        ("blue", "blue", "infantry", (22, 9, 8)),
        ("sword", "red", "sword", (9, 40, 1)),
        ("arrow", "red", "arrow", (7, 28, 1)),
        ("check", "neutral", "check", (9, 9, 3)),
    ]
}


def piece(name, x_mm, y_mm, facing_deg=90, block=None):
    return Seen(block, name, Place(x_mm=x_mm, y_mm=y_mm, facing_deg=facing_deg), 1.0)


RED = piece("red", 100, 100, block="r1")


def ties(*on_table):
    return [(marker.belongs_to, marker.points_at) for marker in tie([RED, *on_table], PIECES)]


def test_a_sword_belongs_to_the_friend_at_its_tail_and_not_to_one_at_its_tip_or_to_an_enemy():
    others = piece("red", 151, 100, block="r2"), piece("blue", 111, 116, block="b1")
    assert ties(*others, piece("sword", 126, 100)) == [("r1", None)]


def test_an_arrow_at_a_swords_tip_belongs_to_the_swords_block():
    assert ties(piece("arrow", 161, 100), piece("sword", 126, 100)) == [("r1", None)] * 2


@pytest.mark.parametrize(("y_mm", "target"), [(100, "near"), (120, "near"), (140, None)])
def test_an_arrow_points_at_an_enemy_on_or_just_beside_its_line(y_mm, target):
    assert ties(piece("arrow", 120, 100), piece("blue", 300, y_mm, block="near")) == [("r1", target)]


def test_an_arrow_points_at_the_first_enemy_over_the_heads_of_friends():
    line = (
        piece("blue", 400, 100, block="far"),
        piece("red", 200, 100, block="r2"),
        piece("blue", 300, 100, block="near"),
    )
    assert ties(piece("arrow", 120, 100), *line) == [("r1", "near")]


def test_a_check_belongs_to_the_block_beside_it_or_to_none():
    assert ties(piece("check", 90, 100), piece("check", 50, 100)) == [("r1", None), (None, None)]


def test_a_check_midway_between_two_blocks_is_doubtful():
    [marker] = tie([RED, piece("blue", 120, 100, block="b1"), piece("check", 110, 100)], PIECES)
    assert marker.doubt == "it lies between two blocks"
