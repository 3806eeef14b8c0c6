import cv2
import numpy as np
import pytest

from companion.errors import BadInput
from companion.files.kit import find_kit, read_kit
from companion.game.field.geometry import Place, turn_deg
from companion.sim.table import SimulatedTable
from companion.store.kits import save_kit
from companion.vision.reader import TableReader
from companion.vision.teach.answers import kit_entry, ready_answers
from companion.vision.teach.groups import group_likes
from companion.vision.teach.sheet import SheetPhoto
from tests.vision.teaching import (
    A4_MM,
    MAP,
    MAP_WIDTH_MM,
    PLAIN_BLOCKS,
    WHITE,
    corners_of,
    laid_out,
    photo_of,
    plain_kit,
    prussian,
    sheet_table,
)

TYPES = ["red-half-battalion", "blue-half-battalion", "red-exchange", "blue-squadron", "red-battery"]


def sheet_of(table, blocks, size_mm=A4_MM):
    photo = photo_of(table.frame(blocks))
    return SheetPhoto(photo, corners_of(table, photo, A4_MM), size_mm)


def entry(group, **changes):
    return kit_entry(group.specimens[0], ready_answers(group.top, group.height_mm).but(**changes))


@pytest.fixture(scope="module")
def table(tmp_path_factory):
    return sheet_table(tmp_path_factory.mktemp("sheet"), prussian(), frame_px=(2800, 2100))


@pytest.fixture(scope="module")
def groups(table):
    facings = [3, 356, 8, 0, 350] * 2 + [100, 200, 290, 45, 180]
    return group_likes(sheet_of(table, laid_out(TYPES * 3, facings, columns=5)).pieces().specimens)


def test_likes_are_found_however_they_are_turned_and_measured_without_their_walls(groups):
    assert [len(group.specimens) for group in groups] == [3] * len(TYPES)
    for group, name in zip(groups, TYPES, strict=True):
        piece, exact = entry(group)[0], prussian().pieces[name]
        assert piece.footprint_mm == pytest.approx(exact.footprint_mm, abs=0.7)
        assert piece.size_mm[2] == pytest.approx(exact.size_mm[2], abs=1.5)
        assert (piece.side, piece.symmetry) == (exact.side, exact.symmetry)


def test_a_taught_kit_reads_its_blocks_on_a_map(groups):
    save_kit("mine", [entry(group, name=name) for group, name in zip(groups, TYPES, strict=True)], replace=False)
    blocks = [(name, Place(x_mm=90 + 80 * n, y_mm=100 + 50 * n, facing_deg=70 * n)) for n, name in enumerate(TYPES)]
    frame = SimulatedTable(MAP, MAP_WIDTH_MM, prussian()).frame(blocks)
    seen = TableReader(MAP, MAP_WIDTH_MM, read_kit(find_kit("mine"))).read(frame, ()).reading.seen
    assert sorted(block.piece for block in seen) == sorted(TYPES)
    for block in seen:
        place = dict(blocks)[block.piece]
        assert block.place.distance_mm(place) < 1
        assert abs(turn_deg(block.place.facing_deg, place.facing_deg, 360)) < 5


def test_a_second_photo_brings_only_the_new_types(table, groups):
    later = sheet_of(table, laid_out(["red-skirmishers", "blue-half-battalion"], columns=2)).pieces().specimens
    assert [group.like for group in group_likes(later, [group.top for group in groups])] == [1, None]


def test_the_named_front_becomes_the_top_of_the_face(groups):
    assert entry(groups[0], front="left")[0].footprint_mm == entry(groups[0])[0].footprint_mm[::-1]


def test_calling_a_marked_block_plain_takes_away_its_front(groups):
    assert entry(groups[0], kind="plain")[0].symmetry == 180


def test_plain_blocks_need_only_a_side_and_a_footprint(tmp_path):
    table = sheet_table(tmp_path, plain_kit(tmp_path / "kit", PLAIN_BLOCKS), WHITE)
    found = group_likes(sheet_of(table, laid_out([*PLAIN_BLOCKS], [90, 5, 30], columns=3)).pieces().specimens)
    pieces = [entry(group)[0] for group in found]
    assert [(one.side, one.kind, one.symmetry) for one in pieces] == [
        ("red", "plain", 180),
        ("blue", "plain", 180),
        ("blue", "plain", 90),
    ]
    sizes_mm = np.array([size_mm[:2] for _, size_mm in PLAIN_BLOCKS.values()])
    assert np.array([one.footprint_mm for one in pieces]) == pytest.approx(sizes_mm, abs=0.7)


def test_a_piece_in_the_phones_shadow_is_like_one_in_the_light(tmp_path):
    table = sheet_table(tmp_path, plain_kit(tmp_path / "kit", PLAIN_BLOCKS), WHITE)
    frame = table.frame(laid_out(["red-long"] * 3, columns=3))
    light = np.ones(frame.shape[:2], np.float32)
    light[450:, 650:1150] = 0.6
    photo = photo_of((frame * cv2.blur(light, (61, 61))[..., None]).astype(np.uint8))
    specimens = SheetPhoto(photo, corners_of(table, photo, A4_MM), A4_MM).pieces().specimens
    assert [len(group.specimens) for group in group_likes(specimens)] == [3]


def test_the_wrong_paper_and_a_piece_on_the_edge_are_remarked_on(tmp_path):
    blocks = [("red-battery", Place(x_mm=150, y_mm=100)), ("red-battery", Place(x_mm=8, y_mm=100))]
    harvest = sheet_of(sheet_table(tmp_path, prussian()), blocks, (279.4, 215.9)).pieces()
    assert len(harvest.specimens) == 1
    assert [remark[:23] for remark in harvest.remarks] == ["The sheet does not look", "Left out, as touching t"]


def test_a_map_is_not_searched_for_pieces_but_a_block_on_it_can_be_outlined():
    table = SimulatedTable(MAP, MAP_WIDTH_MM, prussian())
    photo = photo_of(table.frame([("red-half-battalion", Place(x_mm=100, y_mm=80))]))
    sheet = SheetPhoto(photo, corners_of(table, photo, (594, 420)), (594, 420))
    assert sheet.pieces().specimens == []
    top = (table.camera.project([(90, 75.5), (110, 75.5), (110, 84.5), (90, 84.5)], 5) + 0.5) / photo.original_px
    [group] = group_likes(sheet.outlined([top]).specimens)
    assert group.top.size_mm == pytest.approx((20, 9), abs=0.4)
    assert "guess" in group.doubt
    for bad in (top[[0, 2, 1, 3]], top[[0, 0, 0, 0]], top - top.min(0)):
        with pytest.raises(BadInput, match="Move its corners"):
            sheet.outlined([bad])
