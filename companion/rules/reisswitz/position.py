"""What troops have around them and before them: cover, walls, water and field works."""

from dataclasses import dataclass
from typing import Literal, get_args

from shapely import Point

from companion.game.field.terrain import COVER, XY, Feature
from companion.rules.reisswitz.survey import in_paces, line, shape
from companion.rules.reisswitz.troops import Troops

Defences = Literal["none", "light", "solid", "fortified"]
STRENGTHS: tuple[Defences, ...] = get_args(Defences)

USUAL: dict[str, Defences] = {
    "wood": "light",
    "village": "light",
    "stream": "light",
    "bridge": "light",
    "water": "solid",
    "wall": "solid",
}
FIELD_WORKS: dict[str, Defences] = {"hasty-trench": "solid", "trench": "fortified", "barricade": "fortified"}
BREACHES = "breaches"
"""Attribute of the game: the points at which a fortification has been breached."""


@dataclass(frozen=True)
class Protection:
    kind: str
    defences: Defences

    @property
    def is_cover(self) -> bool:
        return self.kind in (*COVER, "wall", *FIELD_WORKS)


def protections(troops: Troops, enemy_xy: XY) -> list[Protection]:
    """What protects troops from an enemy at that point, the strongest first."""
    ground, here = troops.world.ground, troops.unit.position.xy
    held = shape(troops.unit).buffer(ground.mm(troops.tables["target.works-paces"].value))
    approach = line(here, enemy_xy).intersection(held)
    features = ground.terrain.at(here, COVER)
    if not approach.is_empty:
        crossed = ground.terrain.touching(approach, set(USUAL) - COVER)
        bridged = any(feature.kind == "bridge" for feature in crossed)
        features += [feature for feature in crossed if not (bridged and feature.kind in ("water", "stream"))]
    found = [Protection(feature.kind, _strength(feature, troops)) for feature in features]
    works = [unit for unit in troops.world.on_map() if unit.kind in FIELD_WORKS and held.intersects(shape(unit))]
    found += [Protection(unit.kind, FIELD_WORKS[unit.kind]) for unit in works]
    return sorted(found, key=lambda one: -STRENGTHS.index(one.defences))


def breached(troops: Troops) -> bool:
    reach_mm = troops.world.ground.mm(troops.tables["target.works-paces"].value)
    return any(shape(troops.unit).distance(Point(xy)) <= reach_mm for xy in troops.world.attrs.get(BREACHES, ()))


def _strength(feature: Feature, troops: Troops) -> Defences:
    named = next((one for one in STRENGTHS if one == feature.properties.get("defences")), None)
    length_paces = in_paces(troops.world.ground, feature.shape.length)
    long_bridge = feature.kind == "bridge" and length_paces > troops.tables["defences.bridge-paces"].value
    return named or ("solid" if long_bridge else USUAL[feature.kind])
