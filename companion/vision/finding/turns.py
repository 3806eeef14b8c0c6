"""A face drawn on the search's coarse pixels, at each of its angles."""

import math

import numpy as np

from companion.vision.finding.templates import Pattern

SEARCH_PX_PER_MM = 0.75
_PREBLUR_MM = 0.4
_ANGLES_OF_A_ROUND_FACE = 12
_AMPLE_PIXELS = 60
"""A larger face is drawn on every other pixel, or fewer."""

_SPRAWL = 5
"""The ratio of the disc that a face sweeps to its area, above which it is costly to search for."""


class Turns:
    def __init__(self, pattern: Pattern) -> None:
        face, optics = pattern.face, pattern.optics
        period_deg = face.piece.symmetry or 360
        in_circle = np.clip(2.6 * max(face.width_mm, face.depth_mm) * SEARCH_PX_PER_MM, 24, 48)
        count = round(in_circle * period_deg / 360) if face.piece.symmetry else _ANGLES_OF_A_ROUND_FACE
        self.angles = np.radians(np.arange(count, dtype=np.float32) * period_deg / count)
        self.sprawls = math.pi * face.reach_mm**2 > _SPRAWL * face.area_mm2
        reach = math.ceil(face.reach_mm * SEARCH_PX_PER_MM)
        pixels = face.area_mm2 * SEARCH_PX_PER_MM**2
        step = max(1, int(math.sqrt(pixels / _AMPLE_PIXELS / 2)))
        down, across = np.mgrid[-(reach // step) : reach // step + 1, -(reach // step) : reach // step + 1].reshape(
            2, -1
        )
        some = ((down + across) % 2 == 0) | (pixels <= _AMPLE_PIXELS)
        down, across = step * down[some], step * across[some]
        x_mm, y_mm = (axis.astype(np.float32) / SEARCH_PX_PER_MM for axis in (across, down))
        cos, sin = np.cos(self.angles)[:, None], np.sin(self.angles)[:, None]
        look = face.look(
            math.sqrt(optics.blur_mm**2 + _PREBLUR_MM**2 + 0.15 / SEARCH_PX_PER_MM**2), optics.colour_blur_mm
        )
        colours, cover = look.at(cos * x_mm + sin * y_mm, cos * y_mm - sin * x_mm)
        weight = np.clip((cover / cover.max() - 0.55) / 0.4, 0, 1)
        used = weight.any(0)
        self.down, self.across, self.colours = down[used], across[used], colours[..., used]
        self.weight = weight[:, used] / weight.sum(1, keepdims=True)

        # The square of pixels that the face covers at every angle gives a test that needs no angle.
        self.inset_mm = float(face.inset_mm(np.zeros((2, 1, 1)))[0, 0])
        self.hub_px = int(np.clip(0.6 * self.inset_mm * SEARCH_PX_PER_MM, 0, 2))
        hub_mm = np.mgrid[-self.hub_px : self.hub_px + 1, -self.hub_px : self.hub_px + 1] / SEARCH_PX_PER_MM
        self.hub_colours = look.at(*hub_mm)[0].reshape(3, -1)
