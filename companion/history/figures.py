"""A report's maps and charts."""

from collections.abc import Iterator, Mapping, Sequence

from companion.history.chronicle import Chronicle
from companion.history.entries import Entry
from companion.history.pages import Pages
from companion.history.past import jpeg, opened
from companion.history.plan import INK, SHEET, colour_of, draw_troops
from companion.printing.pen import GREY, PALE, SMALL_MM, Box, Point

MAP_PX = 2200
TALLEST_MAP_MM = 118
_MARGIN_SHARE = 0.07
_LEAST_SHARE = 0.35
_LABEL_MM = 3.1
_CHART_MM, _AXIS_MM = 42, 16


class Maps:
    """All show the same ground: as much as the troops ever stood on. The PDF holds its picture once."""

    def __init__(self, pages: Pages, record: Chronicle, map_jpeg: bytes) -> None:
        self._pages, self._never_bare = pages, record["map"]["never_bare"]
        self._frame = frame = _ground_fought_over(record)
        sheet = opened(map_jpeg)
        across, down = sheet.width / record["map"]["width_mm"], sheet.height / record["map"]["height_mm"]
        left, top = int(frame.left * across), int(frame.top * down)
        crop = left, top, max(left + 1, round(frame.right * across)), max(top + 1, round(frame.bottom * down))
        pages.canvas.beginForm("ground", 0, 0, frame.right, frame.bottom)
        pages.pen.picture(jpeg(sheet.crop(crop), MAP_PX), frame)
        pages.canvas.endForm()

    def height_mm(self, width_mm: float) -> float:
        return min(TALLEST_MAP_MM, width_mm * self._frame.height / self._frame.width)

    def draw(self, shown: Entry, room: Box, *, small: bool = False) -> None:
        pen, frame = self._pages.pen, self._frame
        scale = min(room.width / frame.width, room.height / frame.height)
        with pen.at(room.left, room.top), pen.within(Box(0, 0, frame.width * scale, frame.height * scale)):
            with pen.at(-frame.left * scale, -frame.top * scale, scale):
                self._pages.canvas.doForm("ground")
                for outline in self._never_bare:
                    pen.line(*outline, outline[0], colour=INK, width_mm=0.15 / scale, dashed=True)
                draw_troops(_Brush(self._pages, scale), shown, frame, small=small)
            pen.outline(Box(0, 0, frame.width * scale, frame.height * scale).corners)


class _Brush:
    def __init__(self, pages: Pages, scale: float) -> None:
        self._pages, self._pen, self._scale = pages, pages.pen, scale
        self.label_mm = _LABEL_MM / scale

    def fill(self, corners: Sequence[Point], colour: str) -> None:
        self._pen.fill(corners, colour=colour)

    def line(self, points: Sequence[Point], colour: str, width_mm: float) -> None:
        self._pen.line(*points, colour=colour, width_mm=width_mm)

    def label_width_mm(self, text: str) -> float:
        return (self._pages.width_mm(text, SMALL_MM) + _LABEL_MM / 2) / self._scale

    def label(self, text: str, top_left: Point, colour: str) -> None:
        with self._pen.at(*top_left, 1 / self._scale):
            self._pen.fill(Box(0, 0, self.label_width_mm(text) * self._scale, _LABEL_MM).corners, colour=SHEET)
            self._pages.words(text, (_LABEL_MM / 4, _LABEL_MM / 2), SMALL_MM, colour, SHEET)


def _ground_fought_over(record: Chronicle) -> Box:
    entries = [record["opening"], *record["turns"]]
    entries += [belief for entry in entries for belief in entry.get("beliefs", {}).values()]
    troops = [one for entry in entries for one in (*entry["units"], *entry["sightings"])]
    left, right = _span([one["x_mm"] for one in troops], record["map"]["width_mm"])
    top, bottom = _span([one["y_mm"] for one in troops], record["map"]["height_mm"])
    return Box(left, top, right - left, bottom - top)


def _span(values: Sequence[float], whole_mm: float) -> tuple[float, float]:
    low, high = (min(values), max(values)) if values else (0, whole_mm)
    length = min(whole_mm, max(high - low + 2 * _MARGIN_SHARE * whole_mm, _LEAST_SHARE * whole_mm))
    start = min(max(0, (low + high - length) / 2), whole_mm - length)
    return start, start + length


def strength_chart(pages: Pages, entries: Sequence[Entry], lines: Mapping[str, Sequence[float]], title: str) -> None:
    """A line for each side. Nothing is drawn if no side has that measure."""
    if not (most := max((max(values) for values in lines.values()), default=0)):
        return
    pages.heading(title, 3.2, _CHART_MM)
    room, pen = pages.take(_CHART_MM), pages.pen
    plot = Box(room.left + _AXIS_MM, room.top + 2, room.width - _AXIS_MM - 34, room.height - 8)
    for share in (0, 1):
        y_mm = plot.bottom - share * plot.height
        pen.line((plot.left, y_mm), (plot.right, y_mm), colour=PALE if share else GREY)
        pen.text(f"{share * most:,.0f}", (plot.left - 2, y_mm + 0.8), SMALL_MM, "right", GREY)
    pen.text(entries[0]["time"], (plot.left, plot.bottom + 4), SMALL_MM, colour=GREY)
    pen.text(entries[-1]["time"], (plot.right, plot.bottom + 4), SMALL_MM, "right", GREY)
    for number, (side, values) in enumerate(lines.items()):
        key_mm, dashed = plot.top + 1 + 4 * number, number % 2 == 1
        pen.line(*_points(values, most, plot), colour=colour_of(side), width_mm=0.5, dashed=dashed)
        pen.line(
            (plot.right + 3, key_mm), (plot.right + 8, key_mm), colour=colour_of(side), width_mm=0.5, dashed=dashed
        )
        pages.words(f"{side.capitalize()[:12]} {values[-1]:,.0f}", (plot.right + 9, key_mm), SMALL_MM)


def _points(values: Sequence[float], most: float, plot: Box) -> Iterator[Point]:
    for n, value in enumerate(values):
        yield plot.left + plot.width * n / max(1, len(values) - 1), plot.bottom - plot.height * value / most
