"""Invented kits, unlike the built-in ones in colour, size and marks, and armies of them drawn up at random."""

from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw
from shapely import Polygon

from companion.game.field.geometry import Place

PX_PER_MM = 16

# A mark is a shape, its ink, and its points as shares of the face. `paint` and `ink` stand for the side's colours.
BAND = "rectangle", "ink", (0, 0, 1, 0.2)
SLASH = "line", "ink", (0.1, 0.9, 0.9, 0.3)
BACKSLASH = "line", "ink", (0.1, 0.3, 0.9, 0.9)
BALL = "ellipse", "ink", (0.35, 0.42, 0.65, 0.78)
WEDGE = "polygon", "#b03080", (0, 0, 0.55, 0, 0, 1)
BODY = "rectangle", "paint", (0, 0, 1, 1)
DART = "polygon", "paint", (0.5, 0, 1, 0.3, 0.7, 0.3, 0.7, 0.8, 1, 1, 0, 1, 0.3, 0.8, 0.3, 0.3, 0, 0.3)
DISC = "ellipse", "paint", (0, 0, 1, 1)


def scores(count):
    return [("rectangle", "ink", (0.86 - 0.11 * n, 0.35, 0.91 - 0.11 * n, 0.88)) for n in range(count)]


def rungs(count):
    return [("rectangle", "ink", (0.3, 0.35 + 0.12 * n, 0.7, 0.39 + 0.12 * n)) for n in range(count)]


KITS = {
    "meadow": (
        {"green": ("#2f7d46", "#f0ead8"), "ochre": ("#d9a62e", "#26221e")},
        {
            **{f"foot-{n}": ("infantry", (18, 8, 6), 360, [BODY, BAND, *scores(n)]) for n in (1, 2, 3)},
            "horse": ("cavalry", (13, 13, 6), 360, [BODY, WEDGE]),
            "guns": ("artillery", (11, 15, 6), 360, [BODY, BAND, BALL]),
            "arrow": ("arrow", (9, 32, 1.5), 360, [DART, *rungs(4)]),
            "counter": ("counter", (12, 12, 2), 0, [DISC, SLASH, BACKSLASH]),
        },
    ),
    "slate": (
        {"black": ("#2b2b30", "#e6e2d6"), "white": ("#e9e5da", "#30303a")},
        {
            "foot": ("infantry", (28, 12, 10), 360, [BODY, BAND, SLASH, BACKSLASH]),
            "horse": ("cavalry", (28, 12, 10), 360, [BODY, BAND, SLASH]),
            "guns": ("artillery", (14, 12, 10), 360, [BODY, BAND, BALL]),
            "picket": ("skirmishers", (10, 7, 4), 360, [BODY, BAND]),
        },
    ),
    "timber": (
        {"orange": ("#dd7722", ""), "violet": ("#6a3f94", "")},
        {"foot": ("infantry", (24, 10, 10), 180, [BODY]), "staff": ("commander", (15, 15, 8), 90, [BODY])},
    ),
}


def write_kit(name: str, folder: Path) -> Path:
    folder.mkdir(parents=True, exist_ok=True)
    sides, types = KITS[name]
    lines = [f'name = "{name}"']
    for side, (paint, ink) in sides.items():
        for label, (kind, size_mm, symmetry, marks) in types.items():
            size_px = np.multiply(size_mm[:2], PX_PER_MM).astype(int)
            face = Image.new("RGBA", tuple(size_px), paint + "00")
            for shape, colour, points in marks:
                width = {"width": round(1.2 * PX_PER_MM)} if shape == "line" else {}
                places = (np.reshape(points, (-1, 2)) * size_px).ravel().tolist()
                getattr(ImageDraw.Draw(face), shape)(places, {"paint": paint, "ink": ink}.get(colour, colour), **width)
            face.save(folder / f"{side}-{label}.png")
            lines += ["[[piece]]", f'name = "{side}-{label}"', f'side = "{side}"', f'kind = "{kind}"']
            lines += [f"size_mm = {list(size_mm)}", f'face = "{side}-{label}.png"', f"symmetry = {symmetry}"]
    (folder / "kit.toml").write_text("\n".join(lines) + "\n")
    return folder / "kit.toml"


def draw_up(kit, map_size_mm, count, random, standing=()):
    """Blocks (name and place) in lines and columns that touch, after those already standing."""
    blocks = list(standing)
    taken = [_footprint(kit.pieces[name], place) for name, place in blocks]
    while len(blocks) < count:
        side = random.choice(sorted({piece.side for piece in kit.pieces.values()}))
        names = [name for name, piece in kit.pieces.items() if piece.side == side]
        at, facing_deg = complex(*random.uniform(20, np.subtract(map_size_mm, 20))), random.uniform(0, 360)
        axis, gap_mm = random.integers(2), random.choice([0.3, 0.3, 1, 4])
        onward = np.exp(1j * np.radians(facing_deg + 90 * axis))
        for name in random.choice(names, min(random.integers(1, 6), count - len(blocks))).tolist():
            half = onward * (kit.pieces[name].size_mm[axis] + gap_mm) / 2
            centre, at = at + half, at + 2 * half
            place = Place(x_mm=centre.real, y_mm=centre.imag, facing_deg=(facing_deg + random.normal(0, 0.7)) % 360)
            footprint = _footprint(kit.pieces[name], place)
            on_the_map = (np.abs(place.xy - np.divide(map_size_mm, 2)) < np.divide(map_size_mm, 2) - 20).all()
            if on_the_map and not any(map(footprint.intersects, taken)):
                blocks.append((name, place))
                taken.append(footprint)
    return blocks


def _footprint(piece, place):
    corners = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) * piece.footprint_mm / 2 @ (1, 1j)
    corners = corners * np.exp(1j * np.radians(place.facing_deg)) + complex(*place.xy)
    return Polygon(np.c_[corners.real, corners.imag])
