import pytest
from pydantic import ValidationError

from companion.host.digitising.following import follow
from companion.store.album import Album, Anchor, Correction, Picture, PictureReading, Readings, ReadMap, Tracked
from tests.digitising.past_game import BLUE, HORSE, RED
from tests.vision.tables import KIT, at

SHEET = ReadMap(file="read/a.jpg", page="read/a.jpg", width_mm=1000, height_mm=500)


def block(name, x_mm, piece=RED, doubt=None, in_view=True):
    return Tracked(id=name, piece=piece, place=at(x_mm, 100), confidence=0.8, doubt=doubt, in_view=in_view)


def key(x_mm):
    return f"{x_mm / 1000},0.2"


def followed(tables, *corrections, joined=()):
    pictures = [
        Picture(id=str(n), name=f"{n}.jpg", sha256=f"hash-{n}", file="originals/a.jpg", joins=n in joined)
        for n in range(1, len(tables) + 1)
    ]
    read = {one.id: PictureReading(blocks=blocks) for one, blocks in zip(pictures, tables, strict=True)}
    album = Album(pictures=pictures, corrections=[Correction(**one) for one in corrections])
    return follow(album, Readings(basis="", map=SHEET, pictures=read), KIT.pieces)


def story(game, unit, tell=lambda one: (one.block.place.x_mm, one.block.mark, one.link)):
    return [next((tell(one) for one in turn.positions if one.unit == unit), None) for turn in game.turns]


def test_a_covered_block_is_carried_over_from_the_picture_that_showed_it():
    game = followed([[block("a", 100)], [block("a", 100, in_view=False)], [block("a", 100)]])
    assert story(game, "red-1") == [(100, "seen", None), (100, "carried over", "guessed"), (100, "seen", "certain")]
    assert story(game, "red-1", lambda one: one.block.picture.sha256) == ["hash-1", "hash-1", "hash-3"]


def test_a_march_is_certain_only_if_no_like_block_could_be_taken_for_it():
    game = followed(
        [[block("a", 100), block("b", 200)], [block("a", 130), block("b", 200)], [block("a", 160), block("b", 230)]]
    )
    assert story(game, "red-1", lambda one: one.link) == [None, "certain", "guessed"]


def test_pictures_of_one_moment_make_one_turn_and_each_block_names_its_own():
    game = followed([[block("a", 100)], [block("a", 100, in_view=False), block("b", 900)]], joined=[2])
    [turn] = game.turns
    assert [(one.block.mark, one.block.picture.name) for one in turn.positions] == [
        ("seen", "1.jpg"),
        ("seen", "2.jpg"),
    ]


def test_markers_are_no_units_and_each_side_is_numbered_apart():
    pieces = {**KIT.pieces, "arrow": KIT.pieces[RED].but(name="arrow", kind="arrow")}
    picture = Picture(id="1", name="1.jpg", sha256="", file="originals/a.jpg")
    blocks = [block("a", 1), block("m", 50, "arrow"), block("b", 100, BLUE), block("c", 200)]
    readings = Readings(basis="", map=SHEET, pictures={"1": PictureReading(blocks=blocks)})
    [turn] = follow(Album(pictures=[picture]), readings, pieces).turns
    assert [one.unit for one in turn.positions] == ["red-1", "blue-1", "red-2"]


def test_a_corrected_type_holds_through_later_marches():
    tables = [[block("a", 100, doubt="which type?")], [block("a", 100, doubt="which type?")], [block("a", 150)]]
    game = followed(tables, {"picture": "1", "block": key(100), "piece": HORSE})
    assert story(game, "red-1", lambda one: (one.block.piece, one.block.doubt)) == [(HORSE, None)] * 3


def test_a_corrected_place_holds_until_the_block_moves():
    tables = [[block("a", 100)], [block("a", 100.5)], [block("a", 150)]]
    game = followed(tables, {"picture": "1", "block": key(100), "at": (0.104, 0.2)})
    assert [one[:2] for one in story(game, "red-1")] == [(104, "placed by hand"), (104, "carried over"), (150, "seen")]


def test_a_ghost_that_is_struck_out_stays_out():
    game = followed([[block("a", 100)]] * 3, {"picture": "2", "block": key(100), "gone": True})
    assert [len(turn.positions) for turn in game.turns] == [1, 0, 0]


def test_a_piece_placed_by_hand_is_carried_over_until_the_camera_finds_it():
    game = followed([[], [], [block("a", 101)], [block("a", 150)]], {"picture": "1", "piece": RED, "at": (0.1, 0.2)})
    assert [one[:2] for one in story(game, "red-1")] == [
        *((100, "placed by hand"), (100, "carried over"), (101, "seen"), (150, "seen"))
    ]
    assert all(len(turn.positions) == 1 for turn in game.turns)


def test_a_whole_game_can_be_placed_by_hand():
    game = followed(
        [[], [], []],
        {"picture": "1", "piece": RED, "at": (0.1, 0.2)},
        {"picture": "2", "block": "hand-0", "at": (0.3, 0.2)},
        {"picture": "3", "block": "hand-0", "gone": True},
        {"picture": "1", "block": "hand-0", "at": (0.15, 0.2)},
    )
    assert story(game, "red-1") == [(150, "placed by hand", None), (300, "placed by hand", "certain"), None]


def test_two_units_that_were_taken_for_each_other_stay_changed_back():
    tables = [
        [block("a", 100), block("b", 200)],
        [block("a", 140), block("b", 160)],
        [block("a", 190), block("b", 110)],
    ]
    game = followed(tables, {"picture": "2", "block": key(160), "was": Anchor(picture="1", block=key(100))})
    assert [one[0] for one in story(game, "red-1")] == [100, 160, 110]
    assert [one[0] for one in story(game, "red-2")] == [200, 140, 190]
    assert story(game, "red-1")[1][2] == "certain"


def test_a_unit_that_was_lost_and_found_as_a_new_one_is_joined_up():
    tables = [[block("a", 100)], [], [block("b", 300)], [block("b", 330)]]
    game = followed(tables, {"picture": "3", "block": key(300), "was": Anchor(picture="1", block=key(100))})
    assert [one and one[0] for one in story(game, "red-1")] == [100, None, 300, 330]


def test_a_unit_that_she_says_is_still_there_is_not_doubled_when_the_camera_finds_it_again():
    still_there = {"picture": "2", "piece": RED, "at": (0.1, 0.2), "was": Anchor(picture="1", block=key(100))}
    game = followed([[block("a", 100)], [], [block("a", 100)], [block("a", 140)]], still_there)
    assert [[one.unit for one in turn.positions] for turn in game.turns] == [["red-1"]] * 4


def test_a_name_holds_in_every_turn_and_settles_no_doubt():
    tables = [[block("a", 100)], [block("a", 150, doubt="which way?")]]
    game = followed(tables, {"picture": "2", "block": key(150), "name": "Guards"})
    assert story(game, "red-1", lambda one: (one.name, one.block.doubt)) == [("Guards", None), ("Guards", "which way?")]


def test_a_correction_outlasts_a_new_reading_and_one_that_finds_no_block_is_counted():
    corrections = [{"picture": "1", "block": key(x_mm), "piece": HORSE} for x_mm in (100, 700)]
    game = followed([[block("another id", 101)]], *corrections)
    assert (story(game, "red-1", lambda one: one.block.piece), game.lapsed) == ([HORSE], 1)


@pytest.mark.parametrize("file", ["../owner.token", "/etc/hostname", "originals/../../x", "originals/.."])
def test_an_album_names_no_file_outside_its_folder(file):
    with pytest.raises(ValidationError):
        Album(map=file)
