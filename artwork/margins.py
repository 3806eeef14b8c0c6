"""What is not ground: the border, the cartouche, the scale and the north point."""

import numpy as np
import shapely
from shapely import LineString, Point, box

from artwork.curves import stations
from artwork.frame import Frame
from artwork.ground import Label, Margins
from artwork.lettering import draw_labels
from artwork.plate import XY, Plate
from artwork.sheet import CROPS, HIGHWAY, SEPIA, Sheet

CARTOUCHE_MM = (120, 62)
SCALE_PARTS = 20


def draw_margins(sheet: Sheet, margins: Margins) -> None:
    frame, size = sheet.frame, margins.ornament_size
    width_mm, height_mm = frame.size_mm
    sheet.blank(box(-1, -1, width_mm + 1, height_mm + 1) - frame.neatline)
    labels = [*_draw_cartouche(sheet, margins)]
    with sheet.engraving(SEPIA) as plate:
        _draw_border(plate, frame, margins.scale_paces / SCALE_PARTS / _steps_per_mm(frame, margins))
        labels += _draw_scale(plate, frame, margins)
        labels += _draw_north_point(plate, margins.north_point)
    labels += [
        _line("Kriegsspiel Companion", (40 * size, height_mm - 11), 4.0 * size),
        _line(margins.wording.footnote, (width_mm - 40 * size, height_mm - 11), 4.0 * size),
    ]
    draw_labels(sheet, labels)


def _steps_per_mm(frame: Frame, margins: Margins) -> float:
    return frame.metres_per_mm / margins.wording.metres_a_step


def _line(text: str, middle: XY, size_mm: float, style: str = "500-italic", spacing_mm: float = 0.1) -> Label:
    x, y = middle
    return Label(text, LineString([(x - 200, y), (x + 200, y)]), size_mm, style, spacing_mm)


def _draw_border(plate: Plate, frame: Frame, step_mm: float) -> None:
    """The band between its inner rules is chequered as the scale is."""
    neatline = frame.neatline
    for outset_mm, width_mm in ((0, 0.2), (1.1, 0.2), (3.0, 0.9), (4.2, 0.15)):
        plate.trace(neatline.buffer(outset_mm, join_style="mitre"), width_mm)
    band = neatline.buffer(1.1, join_style="mitre") - neatline
    left, top, right, bottom = neatline.bounds
    for x in np.arange(left, right, 2 * step_mm).tolist():
        plate.fill(band & box(x, 0, min(x + step_mm, right), frame.size_mm[1]), 150)
    for y in np.arange(top, bottom, 2 * step_mm).tolist():
        plate.fill(band & box(0, y, frame.size_mm[0], min(y + step_mm, bottom)), 150)


def _draw_cartouche(sheet: Sheet, margins: Margins) -> list[Label]:
    (left, top), size = margins.cartouche, margins.ornament_size
    oblong = box(left, top, left + CARTOUCHE_MM[0] * size, top + CARTOUCHE_MM[1] * size)
    panel = oblong - shapely.extract_unique_points(oblong).buffer(6 * size)
    sheet.blank(panel.buffer(0.8))
    sheet.wash(panel, CROPS[0], rim_mm=3)
    sheet.wash(panel - panel.buffer(-2.4 * size), HIGHWAY)
    x, rule_y = oblong.centroid.x, top + 41.5 * size
    with sheet.engraving(SEPIA) as plate:
        plate.trace(panel, 0.6 * size)
        plate.trace(panel.buffer(-2.4 * size), 0.18)
        for bead in stations(panel.buffer(-1.3 * size).boundary, 1.6 * size):
            plate.disc(bead.at(0, 0), 0.3 * size)
        plate.polygon([(x - 26 * size, rule_y), (x, rule_y - 0.4), (x + 26 * size, rule_y), (x, rule_y + 0.4)])
        plate.fill(Point(x, rule_y).buffer(1.2 * size, quad_segs=1))
    lines = (
        ("PLAN", 15, 9.5, "600-normal", 3.5),
        (margins.subject, 23.5, 5.6, "500-italic", 0.1),
        (margins.place, 36, 11.5, "600-normal", 1.8),
        (f"{margins.wording.purpose} 1 : {sheet.frame.scale}", 49, 4.5, "500-italic", 0.1),
        ("INVENTED GROUND: NO SUCH PLACE EXISTS", 55.4, 3.2, "600-normal", 0.5),
    )
    return [
        _line(text, (x, top + down_mm * size), size_mm * size, style, spacing_mm * size)
        for text, down_mm, size_mm, style, spacing_mm in lines
    ]


def _draw_scale(plate: Plate, frame: Frame, margins: Margins) -> list[Label]:
    (width_mm, height_mm), size, step_paces = frame.size_mm, margins.ornament_size, margins.scale_paces // SCALE_PARTS
    left, y = (width_mm - margins.scale_paces / _steps_per_mm(frame, margins)) / 2, height_mm - 14
    right = width_mm - left
    plate.trace(box(left, y, right, y + 1.6), 0.18)
    labels = [
        _line(margins.wording.before_scale, (left - 17 * size, y + 2.2), 4.6 * size),
        _line(margins.wording.after_scale, (right + 18 * size, y + 2.2), 4.6 * size),
    ]
    for paces in range(0, margins.scale_paces + 1, 2 * step_paces):
        x = left + paces / _steps_per_mm(frame, margins)
        plate.fill(box(x, y, min(x + step_paces / _steps_per_mm(frame, margins), right), y + 1.6))
        plate.line([(x, y), (x, y + 2.8)], 0.15)
        labels.append(_line(str(paces), (x, y + 6.2), 3.6 * size, "500-normal"))
    return labels


def _draw_north_point(plate: Plate, middle: XY) -> list[Label]:
    x, y = middle
    for radius_mm in (6.0, 6.7):
        plate.trace(Point(x, y).buffer(radius_mm), 0.14)
    for eighth in (1, 3, 5, 7, 0, 2, 4, 6):
        angle = eighth * np.pi / 4
        tip, left, right = (
            (x + reach_mm * np.sin(angle + turn), y - reach_mm * np.cos(angle + turn))
            for reach_mm, turn in ((6 if eighth % 2 else 11, 0), (2.2, -np.pi / 4), (2.2, np.pi / 4))
        )
        plate.polygon([middle, left, tip], 0)
        plate.polygon([middle, right, tip])
        plate.line([middle, left, tip], 0.14)
    return [_line("N", (x, y - 12.2), 4.6, "600-normal")]
