"""A terrain file: GeoJSON in map millimetres."""

import math
from collections.abc import Iterator
from pathlib import Path

import shapely
from shapely.errors import ShapelyError
from shapely.geometry import mapping, shape
from shapely.geometry.base import BaseGeometry

from companion.errors import BadInput
from companion.files.text import read_json
from companion.game.field.terrain import AREAS, LINES, MOST_FEATURES, mended
from companion.game.ruling import cells
from companion.game.values import Json, hint

MOST_POINTS = 500_000
MOST_OFF_THE_MAP = 0.25
"""A larger share of the terrain beyond the map's edge means that it was drawn for another crop, or in other units."""
LEAST_EXTENT_MM = 1.0


def read_terrain(path: Path, width_mm: float, height_mm: float) -> tuple[dict[str, Json], ...]:
    """The file's features, each valid and of one known kind."""
    entries = _entries(read_json(path), path)
    found = [one for n, entry in enumerate(entries, 1) for one in _feature(entry, f"{path}, feature {n}")]
    points = shapely.get_coordinates([geometry for geometry, _ in found])
    if len(points) > MOST_POINTS:
        raise BadInput(f"{path} has more than {MOST_POINTS:,} points. Simplify its outlines.")
    if found:
        _check_fit(path, [geometry for geometry, _ in found], width_mm, height_mm)
    return tuple({"type": "Feature", "properties": props, "geometry": mapping(geometry)} for geometry, props in found)


def _entries(document: Json, path: Path) -> list[Json]:
    document = _lower_keys(document)
    if str(document.get("type")).strip().lower() == "feature":
        return [document]
    features = document.get("features")
    if not isinstance(features, list):
        raise BadInput(f"{path} is not a GeoJSON FeatureCollection. Export it as one, with a `kind` on each feature.")
    if len(features) > MOST_FEATURES:
        raise BadInput(f"{path} has more than {MOST_FEATURES:,} features. Merge or drop the small ones.")
    return features


def _feature(entry: Json, where: str) -> Iterator[tuple[BaseGeometry, dict[str, Json]]]:
    if not isinstance(entry, dict):
        raise BadInput(f"{where} is not a GeoJSON Feature. Remove it.")
    entry = _lower_keys(entry)
    if entry.get("geometry") is None:
        return
    properties = _properties(entry.get("properties"), where)
    try:
        geometry = shapely.force_2d(shape(_lower_keys(entry["geometry"])))
    except (
        ShapelyError,
        ValueError,
        TypeError,
        KeyError,
        AttributeError,
        IndexError,
        RecursionError,
        OverflowError,
    ) as error:
        raise BadInput(f"{where} has a faulty geometry ({error}). Draw it again.") from None
    if not all(map(math.isfinite, shapely.get_coordinates(geometry).flat)):
        raise BadInput(f"{where} has a coordinate that is not a number. Draw it again.")
    if geometry.is_empty:
        return
    yield mended(properties["kind"], geometry, where), properties


def _properties(given: Json, where: str) -> dict[str, Json]:
    given = _lower_keys(given)
    kind = str(given.get("kind") or "").strip().lower()
    if kind not in AREAS | LINES:
        fault = f"has the unknown kind {kind[:40]!r}" if kind else "has no `kind` among its properties"
        raise BadInput(f"{where} {fault}; {hint(kind, sorted(AREAS | LINES))}")
    properties: dict[str, Json] = {"kind": kind}
    if isinstance(given.get("name"), str):
        properties["name"] = given["name"][:200].encode(errors="replace").decode()
    if str(given.get("dense")).lower() in ("true", "yes", "1"):
        properties["dense"] = True
    if kind == "contour":
        typed = str(given.get("height_m")).strip().removesuffix("m").strip()
        height_m = cells.number(typed)
        if height_m is None or ("," in typed and height_m != cells.number(typed, whole=True)):
            raise BadInput(f"{where} is a contour, and needs `height_m`: a number such as 12.5.")
        properties["height_m"] = height_m
    return properties


def _lower_keys(given: Json) -> dict[str, Json]:
    return {key.lower(): value for key, value in given.items()} if isinstance(given, dict) else {}


def _check_fit(path: Path, geometries: list[BaseGeometry], width_mm: float, height_mm: float) -> None:
    cure = f"Give it in millimetres from the top left of this map, which is {width_mm:g} by {height_mm:.0f} mm."
    outside = sum(~shapely.intersects(geometries, shapely.box(0, 0, width_mm, height_mm))) / len(geometries)
    if outside > MOST_OFF_THE_MAP:
        raise BadInput(f"{outside:.0%} of the features in {path} lie off the map. {cure}")
    left, top, right, bottom = shapely.total_bounds(geometries)
    if max(right - left, bottom - top) < LEAST_EXTENT_MM:
        raise BadInput(f"All of {path} fits within one millimetre, so it is probably in degrees. {cure}")
