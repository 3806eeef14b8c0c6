"""A seat's view as one picture, to be pasted into a chat."""

from collections.abc import Sequence

from PIL import Image, ImageDraw

from companion.history.entries import Entry
from companion.history.past import jpeg, opened
from companion.history.plan import INK, SHEET, draw_troops
from companion.history.scripts import inked
from companion.printing.pen import Box, Point

LONGEST_PX = 2400
NARROWEST_PX = 1200
_FINER = 1.5
"""It is drawn this much larger and then reduced, which smooths its lines."""
_LABEL_PX, _HEAD_PX, _MARGIN_PX = 46, 190, 36
_LONGEST_TITLE = 60
_KEY = "Solid: there now. Hollow: remembered or reported, at the time beside it."


def picture_of(view: Entry, setup: Entry, map_jpeg: bytes) -> bytes:
    """A JPEG, from the JSON that the seat's own page gets."""
    width_mm, height_mm = setup["map"]["width_mm"], setup["map"]["height_mm"]
    px_per_mm = LONGEST_PX * _FINER / max(width_mm, height_mm)
    sheet = opened(map_jpeg).resize((max(1, round(width_mm * px_per_mm)), max(1, round(height_mm * px_per_mm))))
    draw_troops(_Brush(sheet, px_per_mm), view, Box(0, 0, width_mm, height_mm))
    picture = Image.new("RGB", (max(sheet.width, round(NARROWEST_PX * _FINER)), sheet.height + _HEAD_PX), INK)
    picture.paste(sheet, ((picture.width - sheet.width) // 2, _HEAD_PX))
    name = f"{view['time']}  ·  {(setup['title'] or view['seat'].capitalize())[:_LONGEST_TITLE]}"
    picture.paste(SHEET, (_MARGIN_PX, _MARGIN_PX), inked(name, 68))
    dated = any("time" in one for one in (*view["units"], *view["sightings"]))
    small_print = f"{setup['name'][:_LONGEST_TITLE]}  ·  {_KEY}" if dated else setup["name"]
    picture.paste(SHEET, (_MARGIN_PX, _HEAD_PX - _MARGIN_PX - 30), inked(small_print[:200], 36))
    return jpeg(picture.resize((round(picture.width / _FINER), round(picture.height / _FINER))))


class _Brush:
    def __init__(self, picture: Image.Image, px_per_mm: float) -> None:
        self._picture, self._draw, self._px_per_mm = picture, ImageDraw.Draw(picture), px_per_mm
        self.label_mm = _LABEL_PX / px_per_mm

    def fill(self, corners: Sequence[Point], colour: str) -> None:
        self._draw.polygon(self._px(corners), colour)

    def line(self, points: Sequence[Point], colour: str, width_mm: float) -> None:
        self._draw.line(self._px(points), colour, max(1, round(width_mm * self._px_per_mm)), "curve")

    def label_width_mm(self, text: str) -> float:
        return (self._ink(text).width + _LABEL_PX / 2) / self._px_per_mm

    def label(self, text: str, top_left: Point, colour: str) -> None:
        ink, [(left, top)] = self._ink(text), self._px([top_left])
        plate = (left, top, left + ink.width + _LABEL_PX / 2, top + _LABEL_PX)
        self._draw.rounded_rectangle(plate, _LABEL_PX // 4, SHEET, colour, 2)
        self._picture.paste(colour, (round(left + _LABEL_PX / 4), round(top + (_LABEL_PX - ink.height) / 2)), ink)

    def _ink(self, text: str) -> Image.Image:
        return inked(text, round(_LABEL_PX * 0.66))

    def _px(self, points: Sequence[Point]) -> list[Point]:
        return [(x * self._px_per_mm, y * self._px_per_mm) for x, y in points]
