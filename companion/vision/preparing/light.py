"""Divide the light out of a straightened frame, and learn how the print's colours differ from the scan's."""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from companion.vision.placing.sheet import GRID_STEP_PX
from companion.vision.preparing.colour import BGR_TO_YCC, fit_tone, toned, ycc_planes
from companion.vision.raster import PX_PER_MM, Array, Window, blur, dot, resize, shrink

LIGHT_FACTOR = 4
"""The light is judged on a grid this many times coarser than the frame is read on."""

_CELL_PX = 4
_CELL_MM = _CELL_PX * LIGHT_FACTOR / PX_PER_MM
_GAIN_SIGMAS_MM = (60, 40, 25, 14, 12)
_STEPS_WITHOUT_GLARE = 2
_YCC_TO_BGR = np.linalg.inv(BGR_TO_YCC)


@dataclass(frozen=True)
class Light:
    """The frame is `gain * toned(scan) + glare`. Gain (BGR) and glare are smooth, and held in small pictures."""

    gain: Array
    glare: Array
    tone: Array
    trust: Array
    """From 0 to 1: how well each place looks like bare map."""

    def divided_out(self, straight: Array, window: Window) -> Array:
        """Part of a straightened BGR frame as YCC planes, in the brightness of the scan."""
        part = straight[window.slices()]
        boost, veil = (
            resize(cells[window.slices(GRID_STEP_PX)], (part.shape[1], part.shape[0])) for cells in self._by_step
        )
        even = cv2.multiply(part, boost, dtype=cv2.CV_32F)
        even -= veil
        return ycc_planes(even)

    @cached_property
    def _by_step(self) -> tuple[Array, Array]:
        rows, columns = (side * LIGHT_FACTOR // GRID_STEP_PX for side in self.trust.shape)
        return resize(1 / self.gain, (columns, rows)), resize(self.glare / self.gain, (columns, rows))


def estimate_light(straight: Array, scan: Array, in_view: Array) -> Light:
    """Alternate between the light, the tone, and which places are bare map, with an ever more local light."""
    seen: Array = shrink(straight, LIGHT_FACTOR).astype(np.float32)
    model: Array = shrink(scan, LIGHT_FACTOR).astype(np.float32)
    valid = shrink(in_view.view(np.uint8) * np.uint8(255), LIGHT_FACTOR) == 255
    size = valid.shape[1], valid.shape[0]
    scan_ycc, trust = ycc_planes(model), valid.astype(np.float32)
    for step, sigma_mm in enumerate(_GAIN_SIGMAS_MM):
        mean = _LocalMean(trust)
        seen_sum, model_sum = mean.gather(seen), mean.gather(model)
        glare = np.zeros_like(seen_sum)
        if step >= _STEPS_WITHOUT_GLARE:
            rough_gain = mean.of(seen_sum, 20) / (mean.of(model_sum, 20) + 1)
            glare += _glare(seen, resize(rough_gain, size) * model, mean)
        gain = np.maximum(mean.of(seen_sum - glare * mean.weight, sigma_mm) / (mean.of(model_sum, sigma_mm) + 1), 0.02)
        even = (seen - resize(glare, size)) / resize(gain, size)
        trust = _trust(even - model, valid)
        if step < len(_GAIN_SIGMAS_MM) - 1:
            some = np.s_[..., ::3, ::3]
            wanted = ycc_planes(even[::3, ::3]).reshape(3, -1)
            tone = fit_tone(scan_ycc[some].reshape(3, -1), wanted, trust[some].ravel(), stiffness=3)
            model = cv2.transform(cv2.merge(list(toned(scan_ycc, tone))), _YCC_TO_BGR)
    return Light(gain, glare, tone, trust)


class _LocalMean:
    """Weighted means of three-channel pictures over wide neighbourhoods, kept in cells for speed."""

    def __init__(self, trust: Array) -> None:
        self._trust = cv2.merge([trust + 1e-4] * 3)
        self.weight = shrink(self._trust, _CELL_PX)

    def gather(self, picture: Array) -> Array:
        return shrink(picture * self._trust, _CELL_PX)

    def of(self, gathered: Array, sigma_mm: float) -> Array:
        return np.asarray(blur(gathered, sigma_mm / _CELL_MM) / blur(self.weight, sigma_mm / _CELL_MM))


def _glare(seen: Array, lit_model: Array, mean: _LocalMean) -> Array:
    """Glare adds light, and so shows as print with less contrast than it should have."""
    average = np.full((1, 3), 1 / 3)
    model, frame = cv2.transform(lit_model, average), cv2.transform(seen, average)
    model_mean, model_square, product = cv2.split(mean.of(mean.gather(cv2.merge([model, model**2, model * frame])), 25))
    frame_mean = mean.of(mean.gather(seen), 25).mean(2)
    ridge = (0.04 * model_mean) ** 2 + 1e-3
    contrast = (product - model_mean * frame_mean + ridge) / (model_square - model_mean**2 + ridge)
    return blur(frame_mean * (1 - np.clip(contrast, 0.3, 1.1)), 10 / _CELL_MM)[..., None]


def _trust(miss: Array, valid: Array) -> Array:
    planes = miss.transpose(2, 0, 1)
    gap2 = dot(planes, planes)
    usual = 1.5 * float(np.sqrt(np.median(gap2[valid][::7]))) + 4
    return np.asarray(valid / (1 + (gap2 / usual**2) ** 2), np.float32)
