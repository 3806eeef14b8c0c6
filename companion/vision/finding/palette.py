"""The kit as one camera shows it under one light."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

import numpy as np

from companion.vision.finding.faces import LONGEST_SIDE_MM, Face
from companion.vision.finding.fitting import Fit, Trials
from companion.vision.finding.poses import each_placed, foot_of, placed
from companion.vision.finding.templates import FULL_POINTS, SKETCH_POINTS, Pattern, Templates
from companion.vision.finding.turns import Turns
from companion.vision.preparing.colour import NOISE, fit_tone, toned
from companion.vision.preparing.focus import Optics, Zone
from companion.vision.preparing.scene import Scene
from companion.vision.raster import Array, dot

_TONE_OF_THE_MAP = 0.25
"""The map's pale inks predict strong paint badly, so only this much of their change of tone is a first guess."""

FEWEST_TO_LEARN_FROM = 5
_TWINS_DIFFER_BY = 3.3 * NOISE


@dataclass(frozen=True)
class Entry:
    """One face in one zone of focus."""

    zone: Zone
    pattern: Pattern
    turns: Turns
    has_twin: bool
    """The search could not tell it from an earlier face, whose finds will serve for both."""


@dataclass(frozen=True)
class Palette:
    entries: list[Entry]
    tone: Array
    eye_height_mm: float

    @classmethod
    def guessed(cls, faces: Sequence[Face], scene: Scene) -> "Palette":
        entries = []
        for zone in scene.zones:
            searched: list[Pattern] = []
            for face in faces:
                pattern, turns = _prepared(face, zone.optics)
                has_twin = any(_twins(pattern, other) for other in searched)
                searched += [] if has_twin else [pattern]
                entries.append(Entry(zone, pattern, turns, has_twin))
        return cls(entries, scene.light.tone * np.float32(_TONE_OF_THE_MAP), float(scene.eye_mm[2]))

    @cached_property
    def patterns(self) -> list[Pattern]:
        return [entry.pattern for entry in self.entries]

    @cached_property
    def sketches(self) -> Templates:
        """With few points, for a first look at many poses."""
        return Templates.of(self.patterns, self.tone, self.eye_height_mm, SKETCH_POINTS)

    @cached_property
    def templates(self) -> Templates:
        return Templates.of(self.patterns, self.tone, self.eye_height_mm, FULL_POINTS)

    @cached_property
    def periods(self) -> Array:
        """The turn after which each looks the same. The print on a round piece has a direction, though it has none."""
        return np.radians([pattern.face.piece.symmetry or 360 for pattern in self.patterns])

    def trials(self, scene: Scene, poses: Mapping[Face, Sequence[Array]]) -> Trials:
        parts = []
        for kind, entry in enumerate(self.entries):
            if len(poses.get(entry.pattern.face, ())):
                trials = Trials.of(kind, poses[entry.pattern.face])
                parts.append(trials.where(entry.zone.holds(scene.grid, trials.poses[:, :2])))
        return Trials.joined(*parts)

    def fits(self, scene: Scene, trials: Trials) -> list[Fit]:
        """The trials that stand on the map, the best first."""
        fits = []
        for kind in np.unique(trials.kinds).tolist():
            pattern, some = self.patterns[kind], trials.where(trials.kinds == kind)
            feet = foot_of(some.poses, pattern.face, scene.eye_mm)
            column, row = (np.rint(mm).astype(np.int32) for mm in placed(feet, pattern.core))
            on_the_map = np.asarray((feet[:, :2] > 0) & (feet[:, :2] < scene.map_size_mm), bool).prod(1)
            parts = zip(
                some.poses,
                feet,
                some.scores.tolist(),
                row * round(scene.map_size_mm[0] + LONGEST_SIDE_MM) + column,
                strict=True,
            )
            fits += [Fit(kind, pattern.face, pattern.marked, *p) for p, on in zip(parts, on_the_map, strict=True) if on]
        return sorted(fits, key=lambda fit: -fit.score)

    def learned_from(self, scene: Scene, fits: Sequence[Fit]) -> "Palette":
        """With the colours that the pieces found so far really have."""
        if len(fits) < FEWEST_TO_LEARN_FROM:
            return self
        untoned = Templates.of(self.patterns, np.zeros_like(self.tone), self.eye_height_mm, SKETCH_POINTS)
        laid = untoned.rows(np.array([fit.kind for fit in fits]))
        places = each_placed(np.array([fit.top for fit in fits]), laid.points)
        painted, seen = laid.colours.reshape(3, -1), scene.grid.sample(scene.picture, *places).reshape(3, -1)
        say = (laid.inner * np.array([[max(fit.score, 0.01)] for fit in fits])).ravel()
        unexplained = seen - toned(painted, self.tone)
        tone = self.tone
        for _ in range(3):
            miss = seen - toned(painted, tone)
            weight = say / (1 + dot(miss, miss) / (3 * NOISE) ** 2)
            tone = self.tone + fit_tone(painted, painted + unexplained, weight, stiffness=20)
        return replace(self, tone=tone)


@lru_cache(maxsize=256)
def _prepared(face: Face, optics: Optics) -> tuple[Pattern, Turns]:
    pattern = Pattern(face, optics)
    return pattern, Turns(pattern)


def _twins(one: Pattern, other: Pattern) -> bool:
    """Faces such as those that differ only by a score mark. Each is tried wherever the other is found."""
    piece, same_points = one.face.piece, np.array_equal(one.points, other.points)
    if not (same_points and one.marked and other.marked and 0 < piece.symmetry == other.face.piece.symmetry):
        return False
    difference = one.colours - other.colours
    same_paint = math.dist(one.paint, other.paint) < NOISE
    return bool(same_paint and np.average(dot(difference, difference), weights=one.weight) < _TWINS_DIFFER_BY**2)
