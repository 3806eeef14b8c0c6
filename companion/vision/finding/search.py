"""Try every face at every angle, coarsely, on the ground that is not bare map."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from companion.vision.finding.evidence import MOST_HIDDEN
from companion.vision.finding.fitting import Trials
from companion.vision.finding.palette import Entry, Palette
from companion.vision.finding.turns import SEARCH_PX_PER_MM
from companion.vision.preparing.colour import NOISE, toned
from companion.vision.preparing.scene import MOST_ODDNESS, Scene
from companion.vision.raster import Array, Grid, blur, correlation, disc, dot, resize, shrink

_PLAIN_ODDNESS = 0.4 * MOST_ODDNESS
_FAINTEST_ODDNESS = 0.23 * MOST_ODDNESS
_HOPELESS = -0.15
_HOPELESS_IF_MARKED = 0.1
"""A plain face is allowed more, since a real one has gloss and moulding that its picture lacks."""

_OFF_THE_PEAK = 0.24
"""Bold marks fit badly one pixel from their place, and that pixel may be one that was passed over."""

_PRICE_OF_HIDING = 0.3
_GAINS = 0.75, 1.25
_HUB_TOLERANCE = 4.5 * NOISE
_MISS_OF_A_FIT = 2.2 * NOISE
_LEAST_VARIANCE = 0.15
"""Of that of the face. An arm or a shadow may have a face's mean colour, but has not its marks."""

_LEAST_CORRELATION = 0.15
_BEHIND_BEST_FACE = 0.5
_BEHIND_BEST_ANGLE = 0.25
_POINTS_AT_ONCE = 30_000
_ENERGY, _ODDNESS, _SHARE = 3, 4, 5
"""The layers that follow the three of colour."""


@dataclass(frozen=True)
class _Scores:
    places: Array
    """Indices into the layers."""
    by_angle: Array
    best: Array


class Search:
    def __init__(self, scene: Scene, palette: Palette, ground: Array | None) -> None:
        """`ground` is a mask, at any scale, of where to search."""
        fine = scene.grid
        margin = 4 + math.ceil(max(pattern.face.reach_mm for pattern in palette.patterns) * SEARCH_PX_PER_MM)
        columns, rows = (round(side * SEARCH_PX_PER_MM / fine.px_per_mm) for side in fine.size)
        inner = Grid(fine.left_mm, fine.top_mm, columns, rows, SEARCH_PX_PER_MM)
        self._grid = inner.part(-margin, -margin, columns + 2 * margin, rows + 2 * margin)
        self._layers = np.zeros((6, *self._grid.shape), np.float32)
        layers = self._layers[:, *self._grid.window(inner)]
        layers[:3] = [resize(blur(plane, 0.5), inner.size, cv2.INTER_LINEAR) for plane in scene.halved]
        layers[_ENERGY] = dot(layers[:3], layers[:3])
        layers[_ODDNESS] = resize(shrink(scene.oddness, 2), inner.size, cv2.INTER_LINEAR)
        layers[_SHARE] = 1
        layers *= resize(scene.skyline_mm, inner.size, cv2.INTER_NEAREST) == 0
        self._ground = (
            True if ground is None else np.pad(resize(ground.view(np.uint8), inner.size, cv2.INTER_NEAREST), margin) > 0
        )
        zones = {entry.zone for entry in palette.entries}
        self._zones = {zone: np.pad(zone.mask(inner), margin).ravel() for zone in zones}
        self._marks_mm = _distance_to_an_edge(self._layers[:3]).ravel()
        self._scratch = np.full(self._grid.rows * self._grid.columns, _HOPELESS, np.float32)

    def give_up(self, hulls_mm: Sequence[Array]) -> None:
        """This ground is taken from now on, and may hide part of a piece."""
        taken = np.zeros(self._grid.shape, np.uint8)
        for corners_mm in hulls_mm:
            self._grid.fill(taken, corners_mm, 1)
        self._layers.reshape(6, -1)[:, np.flatnonzero(taken.view(bool))] = 0

    def propose(self, palette: Palette, thorough: bool) -> Trials:
        """The poses that deserve a fit. A quick search leaves out faint ground and sprawling faces."""
        odd = cv2.blur(self._layers[_ODDNESS], (3, 3)) > (_FAINTEST_ODDNESS if thorough else _PLAIN_ODDNESS)
        places = np.flatnonzero(odd & (self._layers[_SHARE] > 0) & self._ground)
        # Every other pixel will do, since fitting draws a pose in from a millimetre away.
        places = places[sum(np.divmod(places, self._grid.columns)) % 2 == 0]
        entries = {k: e for k, e in enumerate(palette.entries) if not e.has_twin and (thorough or not e.turns.sprawls)}
        hubs = {radius: self._hubs(places, radius) for radius in {entry.turns.hub_px for entry in entries.values()}}
        scores = {}
        for kind, entry in entries.items():
            hopeful = self._zones[entry.zone][places] & _hub_fits(hubs[entry.turns.hub_px], entry, palette.tone)
            if entry.pattern.marked:
                hopeful &= self._marks_mm[places] < entry.turns.inset_mm + 1
            if hopeful.any():
                allowance = _OFF_THE_PEAK if thorough and entry.pattern.marked else 0
                scores[kind] = self._score(places[hopeful], entry, palette.tone, allowance)
                if thorough:
                    scores[kind] = self._filled_in(scores[kind], entry, palette.tone)
        best_of_all = self._scratch.copy()
        for score in scores.values():
            best_of_all[score.places] = np.maximum(best_of_all[score.places], score.best)
        return Trials.joined(*(self._peaks(kind, entries[kind], score, best_of_all) for kind, score in scores.items()))

    def _peaks(self, kind: int, entry: Entry, score: _Scores, best_of_all: Array) -> Trials:
        peaks = self._is_peak(score)
        peaks &= score.best > best_of_all[score.places + self._offsets(disc(1))].max(0) - _BEHIND_BEST_FACE
        peak, angle = np.nonzero(_likely_angles(score.by_angle[peaks], entry))
        places = score.places[peaks][peak]
        if entry.pattern.marked:
            shown = self._shows_marks(places, angle, entry)
            places, angle = places[shown], angle[shown]
        centres_mm = self._grid.to_mm(np.stack(np.divmod(places, self._grid.columns)[::-1], 1))
        return Trials.of(kind, np.c_[centres_mm, entry.turns.angles[angle]])

    def _is_peak(self, score: _Scores) -> Array:
        self._scratch[score.places] = score.best
        peaks = score.best >= self._scratch[score.places + self._offsets(disc(2))].max(0)
        self._scratch[score.places] = _HOPELESS
        return np.asarray(peaks)

    def _filled_in(self, score: _Scores, entry: Entry, tone: Array) -> _Scores:
        """Only the peaks and the pixels beside them, which were passed over."""
        return self._score((score.places[self._is_peak(score)] + self._offsets(disc(1))).ravel(), entry, tone)

    def _shows_marks(self, places: Array, angles: Array, entry: Entry) -> Array:
        turns = entry.turns
        layers = self._layers.reshape(6, -1)
        points = places[:, None] + turns.down * self._grid.columns + turns.across
        weight = turns.weight[angles] * layers[_SHARE].take(points)
        weight /= weight.sum(1, keepdims=True) + 1e-6
        alike, seen2, wanted2 = correlation(layers[:3].take(points, 1), turns.colours[:, angles], weight)
        # Fine marks leave nothing at this scale to correlate.
        faint = (wanted2 < NOISE**2) | (not entry.pattern.face.piece.symmetry)
        return np.asarray((seen2 > _LEAST_VARIANCE * wanted2) & (faint | (alike > _LEAST_CORRELATION)))

    def _offsets(self, shape: Array) -> Array:
        down, across = np.array(np.nonzero(shape)) - len(shape) // 2
        return np.asarray(down * self._grid.columns + across)[:, None]

    def _hubs(self, places: Array, radius_px: int) -> Array:
        """The mean of each layer over a square about each place."""
        square = np.indices((2 * radius_px + 1,) * 2).sum(0) % (2 if radius_px > 1 else 1) == 0
        sums = self._layers.reshape(6, -1).take(places + self._offsets(square), axis=1).sum(1)
        return np.asarray(sums / sums[_SHARE])

    def _score(self, places: Array, entry: Entry, tone: Array, allowance: float = 0) -> _Scores:
        """How much better the face explains each place than bare map does; only the places where there is hope."""
        turns, layers = entry.turns, self._layers.reshape(6, -1)
        colours, offsets = toned(turns.colours, tone), turns.down * self._grid.columns + turns.across
        weighted, power = (colours * turns.weight).transpose(0, 2, 1), (dot(colours, colours) * turns.weight).T
        by_angle = np.empty((len(places), len(turns.angles)), np.float32)
        step = 1 + _POINTS_AT_ONCE // len(offsets)
        for first in range(0, len(places), step):
            seen = layers.take(places[first : first + step, None] + offsets, axis=1, mode="clip")
            cross, shown_power = (seen[:3] @ weighted).sum(0), seen[_SHARE] @ power + 1
            energy, oddness, share = seen[_ENERGY:] @ turns.weight.T + 1e-6
            gain = (cross / shown_power).clip(*_GAINS)
            miss2 = np.maximum(energy - 2 * gain * cross + gain**2 * shown_power, 0) / share
            score = oddness - share * np.log(1 + miss2 / _MISS_OF_A_FIT**2) - _PRICE_OF_HIDING * (1 - share)
            by_angle[first : first + step] = np.where(share > 1 - MOST_HIDDEN, score, _HOPELESS)
        best = by_angle.max(1)
        hopeful = best > _hopeless(entry) - allowance
        return _Scores(places[hopeful], by_angle[hopeful], best[hopeful])


def _hopeless(entry: Entry) -> float:
    return _HOPELESS_IF_MARKED if entry.pattern.marked else _HOPELESS


def _distance_to_an_edge(colours: Array) -> Array:
    steps = [cv2.morphologyEx(plane, cv2.MORPH_GRADIENT, np.ones((2, 2), np.uint8)) for plane in colours]
    flat = np.maximum.reduce(steps) < NOISE
    return np.asarray(cv2.distanceTransform(flat.view(np.uint8), cv2.DIST_L2, 3) / SEARCH_PX_PER_MM)


def _hub_fits(hubs: Array, entry: Entry, tone: Array) -> Array:
    """Whether the middle of each place has about the colour of the middle of the face, and is not bare map."""
    seen, colour = hubs[:3], toned(entry.turns.hub_colours, tone).mean(1)
    miss = seen - (colour @ seen / (colour @ colour + 1)).clip(*_GAINS) * colour[:, None]
    miss2 = dot(miss, miss)
    unlike_map = hubs[_ODDNESS] - _HOPELESS > 0.4 + np.log(1 + miss2 / _MISS_OF_A_FIT**2)
    return np.asarray((miss2 < _HUB_TOLERANCE**2) & unlike_map)


def _likely_angles(by_angle: Array, entry: Entry) -> Array:
    if not entry.pattern.face.piece.symmetry:
        # The search is too coarse for the print on a round piece. Sliding will turn it.
        return np.asarray(by_angle >= by_angle.max(1, keepdims=True))
    peaks = (by_angle >= np.roll(by_angle, 1, 1)) & (by_angle >= np.roll(by_angle, -1, 1))
    return np.asarray(peaks & (by_angle > by_angle.max(1, keepdims=True) - _BEHIND_BEST_ANGLE))
