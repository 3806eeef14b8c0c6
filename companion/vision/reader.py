"""The camera's reading of the table: a frame and the expected blocks in, a reading out."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from companion.errors import BadInput
from companion.files.kit import Kit
from companion.game.proposing.readings import Expected, PictureQuality, TableReading
from companion.vision import drawing
from companion.vision.finding.choice import Find
from companion.vision.finding.faces import Face, load_faces
from companion.vision.finding.poses import top_of
from companion.vision.finding.sightings import sightings
from companion.vision.finding.survey import Survey, survey
from companion.vision.naming.ground import Ground
from companion.vision.naming.identity import identify
from companion.vision.placing.registration import USUAL_MAP_PX, Registration, register
from companion.vision.placing.sheet import Sheet
from companion.vision.preparing.empty_table import EmptyTable
from companion.vision.preparing.scene import Scene, make_scene
from companion.vision.quality import judge_picture
from companion.vision.raster import Array

SHORTEST_FRAME_PX = 64
LONGEST_FRAME_PX = 16_000
_MOST_VIEWPOINTS = 3


@dataclass(frozen=True)
class TableLook:
    """A reading. Its pictures and quality are worked out only if they are asked for."""

    reading: TableReading
    _frame: NDArray[np.uint8] = field(repr=False)
    _straight: Array = field(repr=False)
    _registration: Registration = field(repr=False)
    _faces: Mapping[str, Face] = field(repr=False)
    _judge: Callable[[], PictureQuality] = field(repr=False)

    @cached_property
    def quality(self) -> PictureQuality:
        return self._judge()

    def straightened_jpeg(self) -> bytes:
        """The frame warped to exactly the map's rectangle, grey where it does not reach."""
        return drawing.jpeg(drawing.on_the_map(self._straight, self._registration))

    def overlay_jpeg(self) -> bytes:
        """The frame with the map's outline and each block's type, front and doubt drawn on it."""
        return drawing.jpeg(drawing.overlay(self._frame, self._registration, self.reading.seen, self._faces))


@dataclass(frozen=True)
class _Viewpoint:
    """What is kept of a camera's last frame."""

    registration: Registration
    survey: Survey | None


class TableReader:
    """Reads frames of one map and one kit, from any cameras. It is not safe to share between threads."""

    def __init__(self, map_path: Path, map_width_mm: float, kit: Kit) -> None:
        self.pieces = kit.pieces
        self._faces = {face.piece.name: face for face in load_faces(kit)}
        self.sheet = Sheet(map_path, map_width_mm)
        self.sheet.landmarks(USUAL_MAP_PX)
        self._viewpoints: list[_Viewpoint] = []
        self._scene: Scene | None = None
        self._empty: EmptyTable | None = None

    def learn_empty_table(self, frame: NDArray[np.uint8]) -> None:
        """Whatever passes for a piece before any is set out, such as a stain, is not reported afterwards."""
        check_frame(frame)
        registration = register(frame, self.sheet, [one.registration for one in self._viewpoints])
        self._empty = EmptyTable(registration.warp.straighten(frame), registration.warp.grid)
        self._viewpoints = [_Viewpoint(registration, None)]

    def read(self, frame: NDArray[np.uint8], expected: Sequence[Expected]) -> TableLook:
        """Read a BGR frame. Expected blocks of a type that the kit lacks cannot be seen, and are passed over."""
        check_frame(frame)
        registration = register(frame, self.sheet, [one.registration for one in self._viewpoints])
        return self.read_placed(frame, registration, expected)

    def read_placed(
        self, frame: NDArray[np.uint8], registration: Registration, expected: Sequence[Expected]
    ) -> TableLook:
        """Read a frame in which this reader's `sheet` has already been found."""
        expected = [block for block in expected if block.piece in self.pieces]
        straight = registration.warp.straighten(frame)
        scene, finds = self._survey(straight, registration, expected)
        if self._empty:
            finds = [find for find in finds if not self._empty.had(find.fit, straight, scene.grid)]
        ground = Ground(scene, finds)
        # What shows of a half-covered block can pass for another, and the rim of a mug for a block.
        finds = [find for find in finds if not (find.doubt and ground.is_covered(find.fit.face, find.fit.top))]
        reading = identify(
            sightings(finds, registration, [block.place for block in expected]),
            expected,
            self.pieces,
            lambda block: ground.shows(self._faces[block.piece], registration.layout.on_table(block.place)),
        )
        reading = replace(reading, shown=registration.warp.outline_mm(self.sheet.size_mm))
        judge = partial(judge_picture, straight, registration, scene.zones, self.pieces.values())
        return TableLook(reading, frame, straight, registration, self._faces, judge)

    def _survey(
        self, straight: Array, registration: Registration, expected: Sequence[Expected]
    ) -> tuple[Scene, Sequence[Find]]:
        warp = registration.warp
        last = next((one for one in self._viewpoints if one.registration.warp.camera.is_near(warp.camera)), None)
        scene = self._scene = make_scene(straight, warp, registration.sheet, self._scene)
        hints: dict[Face, list[Array]] = {face: [] for face in self._faces.values()}
        for block in expected:
            face = self._faces[block.piece]
            hints[face].append(top_of(registration.layout.on_table(block.place), face, scene.eye_mm))
        found = survey(scene, list(hints), hints, last.survey if last else None)
        others = (one for one in self._viewpoints if one is not last)
        self._viewpoints = [_Viewpoint(registration, found), *others][:_MOST_VIEWPOINTS]
        return scene, found.finds


def check_frame(frame: NDArray[np.uint8]) -> None:
    if frame.dtype != np.uint8 or frame.ndim != 3 or frame.shape[2] != 3:
        raise BadInput("The frame is not a colour picture. Give three channels of bytes: blue, green and red.")
    if not SHORTEST_FRAME_PX <= min(frame.shape[:2]) <= max(frame.shape[:2]) <= LONGEST_FRAME_PX:
        raise BadInput(
            f"The picture is {frame.shape[1]} by {frame.shape[0]} pixels. "
            f"Give one of {SHORTEST_FRAME_PX} to {LONGEST_FRAME_PX} pixels a side."
        )
