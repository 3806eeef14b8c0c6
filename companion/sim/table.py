"""A simulated table, which renders the frames that an overhead camera would take of any map and kit."""

from collections.abc import Iterable
from pathlib import Path

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.errors import BadInput
from companion.files.kit import Kit
from companion.files.pictures import read_face, read_picture
from companion.game.field.geometry import Place
from companion.game.values import hint
from companion.sim.table_blocks import Block, Model, draw_blocks
from companion.sim.table_camera import TableCamera
from companion.sim.table_top import empty_table, lamplight

LENS_BLUR_PX = 0.65
NOISE_LEVELS = 2.2
JPEG_QUALITY = 90
_NOISE_SLACK_PX = 64


class SimulatedTable:
    """The seed settles the camera's pose, the planks and the lamp. Only the sensor's noise differs between frames."""

    def __init__(
        self, map_path: Path, map_width_mm: float, kit: Kit, seed: int = 0, frame_px: tuple[int, int] = (2304, 1296)
    ) -> None:
        self._random = np.random.default_rng(seed)
        scan = read_picture(map_path, longest_px=2 * max(frame_px))
        sheet_mm = map_width_mm, map_width_mm * scan.shape[0] / scan.shape[1]
        self.camera = TableCamera.over(sheet_mm, frame_px, self._random)
        self._empty = empty_table(scan, sheet_mm, self.camera, self._random)
        self._light = lamplight(frame_px, self._random)
        self._models = {
            name: Model.of(piece, read_face(kit.faces[name]), self.camera.px_per_mm)
            for name, piece in kit.pieces.items()
        }
        # Fresh noise would cost more than the rest of a frame, so each frame takes another window on one field.
        noise_shape = frame_px[1] + _NOISE_SLACK_PX, frame_px[0] + _NOISE_SLACK_PX, 3
        self._noise = np.round(self._random.standard_normal(noise_shape, np.float32) * NOISE_LEVELS).astype(np.int8)

    def frame(self, blocks: Iterable[tuple[str, Place]]) -> NDArray[np.uint8]:
        """The table in BGR, with a block for each piece's name and place."""
        scene = self._empty.copy()
        draw_blocks(scene, [Block(self._model(name), place) for name, place in blocks], self.camera)
        lit = cv2.multiply(scene, self._light, dtype=cv2.CV_8U)
        blurred = cv2.GaussianBlur(lit, (0, 0), LENS_BLUR_PX)
        top, left = self._random.integers(_NOISE_SLACK_PX, size=2)
        noise = self._noise[top : top + scene.shape[0], left : left + scene.shape[1]]
        return np.asarray(cv2.add(blurred, noise, dtype=cv2.CV_8U), np.uint8)

    def photograph(self, blocks: Iterable[tuple[str, Place]]) -> bytes:
        """The frame as a JPEG."""
        _, encoded = cv2.imencode(".jpg", self.frame(blocks), [cv2.IMWRITE_JPEG_QUALITY, JPEG_QUALITY])
        return encoded.tobytes()

    def _model(self, name: str) -> Model:
        if name not in self._models:
            raise BadInput(f"The kit has no piece called `{name}`: {hint(name, list(self._models))}")
        return self._models[name]
