"""Reading only what has changed must give what a fresh reading gives."""

import math

import numpy as np
import pytest

from benchmarks.recognition_kits import draw_up, write_kit
from companion.files.kit import read_kit
from companion.sim.table import SimulatedTable
from companion.vision.finding.faces import load_faces
from companion.vision.finding.survey import survey
from companion.vision.placing.registration import register
from companion.vision.placing.sheet import Sheet
from companion.vision.preparing.scene import make_scene
from companion.vision.raster import Grid
from tests.vision.tables import FRAME_PX, HEIGHT_MM, WIDTH_MM, at, printed_map, saved

WATCHED = "ochre-foot-3", at(30, 30)


@pytest.fixture(scope="module")
def surveys(tmp_path_factory):
    """Of twelve blocks that stay and the watched one, and then of those twelve and some others."""
    folder = tmp_path_factory.mktemp("survey")
    map_path, kit = saved(printed_map(), folder / "map.png"), read_kit(write_kit("meadow", folder))
    table, sheet = SimulatedTable(map_path, WIDTH_MM, kit, frame_px=FRAME_PX), Sheet(map_path, WIDTH_MM)
    warp, faces = register(table.frame([]), sheet).warp, load_faces(kit)
    first = draw_up(kit, (WIDTH_MM, HEIGHT_MM), 13, np.random.default_rng(3), [WATCHED])

    def before_and_after(others, light=1.0):
        scene = make_scene(warp.straighten(table.frame(first)), warp, sheet)
        before = survey(scene, faces, {}, None)
        frame = (table.frame([*first[1:], *others]) * light).astype(np.uint8)
        return before, survey(make_scene(warp.straighten(frame), warp, sheet, scene), faces, {}, before)

    return before_and_after


def new_finds(before, after):
    return [(f.fit.face.piece.name, *f.fit.foot[:2].round()) for f in after.finds if f not in before.finds]


def test_only_the_block_that_moved_is_fitted_again(surveys):
    before, after = surveys([("ochre-foot-3", at(390, 20))])
    assert new_finds(before, after) == [("ochre-foot-3", 390, 20)]
    assert len(after.finds) == len(before.finds) == 13


def test_one_score_mark_fewer_in_the_same_place_is_noticed(surveys):
    before, after = surveys([("ochre-foot-2", WATCHED[1])])
    assert new_finds(before, after) == [("ochre-foot-2", 30, 30)]
    assert len(after.finds) == 13


def test_a_block_that_is_taken_away_as_the_light_dims_is_gone(surveys):
    _, after = surveys([], light=0.6)
    assert len(after.finds) == 12
    assert min(math.dist(find.fit.foot[:2], WATCHED[1].xy) for find in after.finds) > 5


@pytest.mark.parametrize("shape", [(1, 40_000), (40_000, 1)])
def test_a_picture_is_sampled_at_more_places_than_opencv_can_count(shape):
    x_mm = np.linspace(1, 9, 40_000).reshape(shape)
    ramp = np.tile(np.arange(10, dtype=np.float32) + 0.5, (2, 10, 1))
    assert np.allclose(Grid(0, 0, 10, 10, 1).sample(ramp, x_mm, x_mm), x_mm, atol=0.04)
