"""A ship's paper target: four outlines, in millimetres right of their middle and below the line."""

from dataclasses import dataclass
from typing import Literal, get_args

from shapely import Point, Polygon

from companion.game.field.terrain import XY
from companion.game.ruling.tables import Tables
from companion.rules.pratt.fleet.particulars import SECTIONS, Mount, Section

View = Literal["broadside", "bow", "stern", "deck"]
VIEWS: tuple[View, ...] = get_args(View)
Part = Literal["waterline", "gun", "hull", "upperworks"]

SPANS: dict[Section, XY] = {"forward": (0.2, 0.5), "amidships": (-0.2, 0.2), "aft": (-0.5, -0.2)}
"""Each section's stretch of her length. The bow is to the right."""
DRAUGHT_MM, GUN_MM = 5.0, 5.0


@dataclass(frozen=True)
class Zone:
    part: Part
    section: Section
    points: tuple[XY, ...]
    mount: int | None = None


def section_at(share: float) -> Section:
    """`share` is of her length, forward of her middle."""
    return "forward" if share > SPANS["amidships"][1] else "aft" if share < SPANS["amidships"][0] else "amidships"


def stations(mounts: list[Mount]) -> list[XY]:
    """Each gun position's middle and width, as shares of her length."""
    found = []
    for n, mount in enumerate(mounts):
        mates = [k for k, one in enumerate(mounts) if one.section == mount.section]
        start, end = {"forward": (0.22, 0.4), "amidships": (-0.19, 0.19), "aft": (-0.4, -0.22)}[mount.section]
        berth = (end - start) / len(mates)
        found.append((start + berth * (mates.index(n) + 0.5), min(0.055, berth * 0.8)))
    return found


def view_from(off_the_bow_deg: float, yards: float, tables: Tables) -> View:
    end_on_deg = tables["target.end-on-degrees"].value
    if yards >= tables["target.deck-from-yards"].value:
        return "deck"
    return "bow" if off_the_bow_deg < end_on_deg else "stern" if off_the_bow_deg > 180 - end_on_deg else "broadside"


def outline(ship: str, mounts: list[Mount], view: View, tables: Tables) -> list[Zone]:
    """Where zones overlap or meet, the earlier is hit."""
    size = tables[f"outline.{ship}"].value
    if view == "broadside":
        return _broadside(mounts, size["length"], size["hull"], size["upperworks"])
    if view == "deck":
        return _deck(mounts, size["length"], size["beam"] / 2)
    return _end_on(mounts, "forward" if view == "bow" else "aft", size["beam"] / 2, size["hull"], size["upperworks"])


def zone_at(zones: list[Zone], point: XY) -> Zone | None:
    return next((zone for zone in zones if Polygon(zone.points).intersects(Point(point))), None)


def point_of_aim(ship: str, view: View, tables: Tables) -> XY:
    """The middle of what there is to hit."""
    size = tables[f"outline.{ship}"].value
    return 0, 0 if view == "deck" else -size["hull"] / 2


def _box(left: float, top: float, right: float, bottom: float) -> tuple[XY, ...]:
    return _fine((left, top), (right, top), (right, bottom), (left, bottom))


def _fine(*points: XY) -> tuple[XY, ...]:
    return tuple((round(x, 1), round(y, 1)) for x, y in points)


def _broadside(mounts: list[Mount], length: float, hull: float, upperworks: float) -> list[Zone]:
    def side(section: Section, top: float, bottom: float) -> tuple[XY, ...]:
        left, right = (share * length for share in SPANS[section])
        bow, stern = 0.7 * (section == "forward"), 0.35 * (section == "aft")
        top_in, bottom_in = top + hull, bottom + hull
        return _fine(
            *((left + stern * top_in, top), (right - bow * top_in, top)),
            *((right - bow * bottom_in, bottom), (left + stern * bottom_in, bottom)),
        )

    skyline = (-0.19, 0.55), (-0.13, 0.55), (-0.13, 1), (-0.08, 1), (-0.08, 0.55), (-0.02, 0.55), (-0.02, 1)
    bridge = (0.03, 1), (0.03, 0.55), (0.08, 0.55), (0.09, 1.2), (0.15, 1.2), (0.19, 0.55), (0.19, 0), (-0.19, 0)
    above = _fine(*((along * length, -hull - up * upperworks) for along, up in (*skyline, *bridge)))
    return [
        *(Zone("waterline", section, side(section, 0, DRAUGHT_MM)) for section in SECTIONS),
        *(
            Zone(
                "gun", mount.section, _box((at - wide / 2) * length, -hull - GUN_MM, (at + wide / 2) * length, -hull), n
            )
            for n, (mount, (at, wide)) in enumerate(zip(mounts, stations(mounts), strict=True))
        ),
        *(Zone("hull", section, side(section, -hull, 0)) for section in SECTIONS),
        Zone("upperworks", "amidships", above),
    ]


def _deck(mounts: list[Mount], length: float, half: float) -> list[Zone]:
    def plan(*edge: XY) -> tuple[XY, ...]:
        port = [(along * length, -out * half) for along, out in edge]
        return _fine(*port, *((x, -y) for x, y in reversed(port)))

    return [
        *(
            Zone("gun", mount.section, _box((at - wide / 2) * length, -half / 3, (at + wide / 2) * length, half / 3), n)
            for n, (mount, (at, wide)) in enumerate(zip(mounts, stations(mounts), strict=True))
        ),
        Zone("upperworks", "forward", plan((0.2, 1), (0.38, 0.7), (0.5, 0.05))),
        Zone("upperworks", "amidships", plan((-0.2, 1), (0.2, 1))),
        Zone("upperworks", "aft", plan((-0.5, 0.35), (-0.42, 0.8), (-0.2, 1))),
    ]


def _end_on(mounts: list[Mount], section: Section, half: float, hull: float, upperworks: float) -> list[Zone]:
    there = [n for n, mount in enumerate(mounts) if mount.section == section]
    nearest = there[-1:] if section == "forward" else there[:1]
    line, keel = half * 0.9, half * 0.6
    return [
        Zone("waterline", section, _fine((-line, 0), (line, 0), (keel, DRAUGHT_MM), (-keel, DRAUGHT_MM))),
        *(Zone("gun", section, _box(-half / 3, -hull - GUN_MM, half / 3, -hull), n) for n in nearest),
        Zone("hull", section, _fine((-half, -hull), (half, -hull), (line, 0), (-line, 0))),
        Zone("upperworks", "amidships", _box(-keel, -hull - 1.2 * upperworks, keel, -hull)),
    ]
