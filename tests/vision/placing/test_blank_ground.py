"""A cloth with four printed markers at its corners."""

import cv2
import numpy as np
import pytest

from companion.errors import BadInput
from companion.game.proposing.readings import Expected
from companion.vision.reader import TableReader
from companion.vision.targets import CORNER_DICTIONARY, MARKER_CELLS, Corner, marker_cells, marker_corners_mm
from tests.vision.tables import HEIGHT_MM, KIT, WIDTH_MM, at, saved, table_of

PX_PER_MM, MARKER_MM, BESIDE_MM, ABOVE_MM = 2, 42, 70, 10
BAIZE_BGR = (70, 140, 90)
BLOCKS = [("red-half-battalion", at(30, 40)), ("blue-battery", at(210, 150, 20)), ("red-squadron", at(390, 270, 200))]


def cloth(folder, laid=tuple(Corner)):
    """`laid` is the marker at each corner, or None."""
    picture = np.full(((HEIGHT_MM + 2 * ABOVE_MM) * PX_PER_MM, (WIDTH_MM + 2 * BESIDE_MM) * PX_PER_MM, 3), BAIZE_BGR)
    for corner, marker in zip(Corner, laid, strict=True):
        if marker:
            black = np.pad(marker_cells(CORNER_DICTIONARY, marker), 1)
            cell_px = MARKER_MM * PX_PER_MM // MARKER_CELLS
            paper = np.kron(np.where(black, 15, 245), np.ones((cell_px, cell_px)))
            top_left_mm = marker_corners_mm(corner, WIDTH_MM, HEIGHT_MM, MARKER_MM)[0] + (BESIDE_MM, ABOVE_MM)
            left, top = (top_left_mm * PX_PER_MM).round().astype(int) - cell_px
            picture[top : top + len(paper), left : left + len(paper)] = paper[..., None]
    return table_of(saved(picture.astype(np.uint8), folder / "cloth.png"), WIDTH_MM + 2 * BESIDE_MM)


def frame_of(table, blocks=BLOCKS):
    return table.frame((piece, at(on.x_mm + BESIDE_MM, on.y_mm + ABOVE_MM, on.facing_deg)) for piece, on in blocks)


def reader_of(folder, grain=0, height_mm=HEIGHT_MM):
    picture = np.random.default_rng(0).normal(220, grain, (height_mm, WIDTH_MM)).astype(np.uint8)
    return TableReader(saved(picture, folder / "map.png"), WIDTH_MM, KIT)


@pytest.mark.parametrize("grain", [0, 5])
def test_four_markers_place_a_blank_or_featureless_map(tmp_path, grain):
    seen = reader_of(tmp_path, grain).read(frame_of(cloth(tmp_path)), []).reading.seen
    assert sorted((block.piece, block.doubt) for block in seen) == sorted((piece, None) for piece, _ in BLOCKS)
    assert max(block.place.distance_mm(dict(BLOCKS)[block.piece]) for block in seen) < 0.8


def test_an_arm_over_a_marker_and_a_block_loses_neither(tmp_path):
    table, reader = cloth(tmp_path), reader_of(tmp_path)
    expected = [Expected(piece, piece, place) for piece, place in BLOCKS]
    reader.read(frame_of(table), expected)
    frame = frame_of(table, BLOCKS[:2])
    elbow, hand = table.camera.project([(0, 10), (BESIDE_MM + 35, ABOVE_MM + 45)]).astype(int).tolist()
    reading = reader.read(cv2.line(frame, elbow, hand, (125, 155, 205), 150), expected).reading
    assert ([block.id for block in reading.seen], reading.missing) == (["blue-battery"], ("red-squadron",))


@pytest.mark.parametrize(
    ("laid", "words"),
    [
        ([None] * 4, "shows no corner markers"),
        ([*list(Corner)[:3], None], "marker at the bottom left"),
        ([Corner.TOP_RIGHT, Corner.TOP_LEFT, Corner.BOTTOM_LEFT, Corner.BOTTOM_RIGHT], "out of order"),
        ([Corner.TOP_RIGHT, Corner.TOP_LEFT, Corner.BOTTOM_RIGHT, Corner.BOTTOM_LEFT], "out of order"),
    ],
)
def test_markers_that_are_absent_or_out_of_order_are_refused(tmp_path, laid, words):
    with pytest.raises(BadInput, match=words):
        reader_of(tmp_path).read(frame_of(cloth(tmp_path, laid)), [])


def test_markers_round_ground_of_another_shape_are_refused(tmp_path):
    with pytest.raises(BadInput, match="420 by 380 mm"):
        reader_of(tmp_path, height_mm=380).read(frame_of(cloth(tmp_path)), [])
