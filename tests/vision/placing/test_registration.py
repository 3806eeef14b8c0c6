import cv2
import numpy as np
import pytest

from companion.errors import BadInput
from companion.game.proposing.readings import Expected
from companion.vision.placing.registration import register
from companion.vision.placing.sheet import Sheet
from companion.vision.reader import TableReader
from tests.vision.tables import KIT, SCAN_PX_PER_MM, WIDTH_MM, Sheets, at, printed_map, saved, table_of

FOOT = "red-half-battalion"
FOUR_SHEETS = Sheets([190], [160], [(-2, -1.5, 0.3), (1.5, -2.5, -0.4), (-1, 2, -0.3), (2.5, 1, 0.4)])


@pytest.fixture(scope="module")
def map_path(tmp_path_factory):
    return saved(printed_map(), tmp_path_factory.mktemp("map") / "map.png")


@pytest.fixture(scope="module")
def sheet(map_path):
    return Sheet(map_path, WIDTH_MM)


@pytest.fixture(scope="module")
def table(map_path):
    return table_of(map_path)


def table_with(sheets, folder):
    return table_of(saved(sheets.picture(printed_map()), folder / "laid.png"))


def test_one_sheet_is_placed_to_a_fraction_of_a_millimetre(sheet, table):
    found = register(table.frame([]), sheet)
    places_mm = np.random.default_rng(0).uniform((0, 0), sheet.size_mm, (50, 2))
    misses_px = found.warp.to_frame(places_mm) - (table.camera.project(places_mm) + 0.5)
    assert np.abs(misses_px).max() / table.camera.px_per_mm < 0.3
    assert found.layout.seams == ((), ())


def test_each_of_two_unmoved_cameras_keeps_its_registration(map_path, sheet, table):
    tables = table, table_of(map_path, seed=1)
    earlier = [register(one.frame([]), sheet) for one in tables]
    assert [register(one.frame([(FOOT, at(90, 90))]), sheet, earlier) for one in tables] == earlier


@pytest.mark.parametrize("spoil", [np.fliplr, np.zeros_like, lambda frame: np.ascontiguousarray(frame[:70, :70])])
def test_a_frame_that_does_not_show_the_map_is_refused(sheet, table, spoil):
    with pytest.raises(BadInput, match="map was not found"):
        register(spoil(table.frame([])), sheet)


def test_another_map_with_the_same_title_corner_is_refused(sheet, tmp_path):
    other = np.fliplr(printed_map()).copy()
    other[:300, :450] = printed_map()[:300, :450]
    with pytest.raises(BadInput, match="map was not found"):
        register(table_of(saved(other, tmp_path / "other.png")).frame([]), sheet)


def test_blocks_beside_and_astride_the_seams_of_four_sheets_have_their_places_on_the_map(map_path, tmp_path):
    places = [at(183, 40, 0), at(197, 80, 0), at(183, 230), at(197, 270), at(60, 153), at(300, 167), at(380, 40)]
    frame = table_with(FOUR_SHEETS, tmp_path).frame([(FOOT, FOUR_SHEETS.on_table(place)) for place in places])
    seen = TableReader(map_path, WIDTH_MM, KIT).read(frame, []).reading.seen
    assert [block.doubt for block in seen] == [None] * len(places)
    assert max(min(place.distance_mm(block.place) for block in seen) for place in places) < 0.6


def test_a_sheet_that_is_nudged_with_its_blocks_makes_no_move(map_path, table, tmp_path):
    expected = [Expected(f"r{n}", FOOT, at(50 + 80 * n, 100)) for n in range(5)]
    reader, nudged = TableReader(map_path, WIDTH_MM, KIT), Sheets([330], [], [(0, 0, 0), (2.5, -2, 0)])
    reader.read(table.frame([(FOOT, block.place) for block in expected]), expected)
    frame = table_with(nudged, tmp_path).frame([(FOOT, nudged.on_table(block.place)) for block in expected])
    places = {block.id: block.place for block in reader.read(frame, expected).reading.seen}
    assert max(block.place.distance_mm(places[block.id]) for block in expected) < 0.6


def test_no_block_is_sure_on_a_sheet_that_lies_upside_down(map_path, sheet, tmp_path):
    laid, seam_px = printed_map(), 280 * SCAN_PX_PER_MM
    laid[:, seam_px:] = cv2.rotate(laid[:, seam_px:], cv2.ROTATE_180)
    frame = table_of(saved(laid, tmp_path / "laid.png")).frame([(FOOT, at(100, 100)), (FOOT, at(360, 100))])
    seen = TableReader(map_path, WIDTH_MM, KIT).read(frame, []).reading.seen
    assert [round(block.place.x_mm) for block in seen if not block.doubt] == [100]
    assert register(frame, sheet).vouches_for(np.array([(100, 100), (360, 100)])).tolist() == [True, False]
