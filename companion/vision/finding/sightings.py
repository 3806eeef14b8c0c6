"""From what the finder fitted on the table to blocks on the map, with their doubts."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from companion.game.field.geometry import Place
from companion.game.proposing.readings import FAINT, Seen
from companion.vision.finding.choice import Find
from companion.vision.finding.fitting import Fit
from companion.vision.naming.identity import Sighting
from companion.vision.placing.registration import Registration

MAP_ASTRAY = "the map round it is covered or out of place"
_OVERHANG_MM = 1


def sightings(finds: Sequence[Find], registration: Registration, known: Sequence[Place]) -> list[Sighting]:
    """A block whose middle is beside the map is a spare, and is left out."""

    def seen(fit: Fit, confidence: float, doubt: str | None) -> Seen:
        (x_mm, y_mm, facing), piece = fit.foot.tolist(), fit.face.piece
        place = registration.layout.on_map(Place(x_mm=x_mm, y_mm=y_mm, facing_deg=math.degrees(facing)), known)
        facing_deg = round(place.facing_deg, 1) % piece.symmetry if piece.symmetry else 0.0
        place = Place(x_mm=round(place.x_mm, 2), y_mm=round(place.y_mm, 2), facing_deg=facing_deg)
        return Seen(None, piece.name, place, confidence, doubt)

    found = []
    doubt: str | None
    for find, vouched in zip(finds, registration.vouches_for(np.array([f.fit.foot[:2] for f in finds])), strict=True):
        if replace(find, rival=None).doubt:
            fits, doubt = [find.fit], FAINT
        elif registration.doubt or not vouched:
            fits, doubt = [find.fit], registration.doubt or MAP_ASTRAY
        else:
            fits, doubt = [find.fit, find.rival] if find.doubt and find.rival else [find.fit], find.doubt
        found.append(Sighting(tuple(seen(fit, find.confidence, doubt) for fit in fits)))
    return [one for one in found if _is_on_map(one.readings[0].place, registration.sheet.size_mm)]


def _is_on_map(place: Place, size_mm: tuple[float, float]) -> bool:
    return all(-_OVERHANG_MM <= mm <= side + _OVERHANG_MM for mm, side in zip(place.xy, size_mm, strict=True))
