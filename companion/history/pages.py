"""The pages of a report: text in any script, set one paragraph after another."""

import textwrap
from collections.abc import Iterator
from typing import IO, Final

from PIL import Image
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from companion.history.plan import INK
from companion.history.scripts import inked
from companion.printing.document import Paper
from companion.printing.lettering import can_letter, lettered, width_mm
from companion.printing.pen import GREY, SMALL_MM, TEXT_MM, WHITE, Box, Pen, Point

MARGIN_MM = 16
LEADING = 1.45
_INK_PX_PER_MM = 16
_LETTERS_A_PICTURE = 400
_INVISIBLE: Final = 3


class Pages:
    def __init__(self, file: IO[bytes], title: str) -> None:
        self.canvas = Canvas(file, invariant=True, pageCompression=1)
        self.canvas.setTitle("".join(filter(str.isprintable, title[:200])))
        self.canvas.setCreator("Kriegsspiel Companion")
        self.pen, self._title = Pen(self.canvas), title
        width, height = Paper.A4.size_mm()
        self.room = Box(MARGIN_MM, MARGIN_MM, width - 2 * MARGIN_MM, height - 2 * MARGIN_MM - 2)
        self._begin()

    def save(self) -> None:
        self.canvas.save()

    def keep(self, height_mm: float) -> None:
        """Turns the page unless so much is left of it."""
        if self._y_mm + height_mm > self.room.bottom and self._y_mm > self.room.top:
            self.canvas.showPage()
            self._begin()

    def take(self, height_mm: float) -> Box:
        self.keep(height_mm)
        self._y_mm += height_mm
        return Box(self.room.left, self._y_mm - height_mm, self.room.width, height_mm)

    def heading(self, text: str, size_mm: float = 4.2, with_mm: float = 12) -> None:
        """It stays on one page `with_mm` of what follows."""
        self.keep(size_mm * (1 + LEADING) + with_mm)
        self.take(size_mm * 0.7)
        self.paragraph(text, size_mm, bold=True)

    def paragraph(self, text: str, size_mm: float = TEXT_MM, *, bold: bool = False, colour: str = INK) -> None:
        if can_letter(text):
            for line in _lines(text, size_mm, self.room.width, bold):
                row = self.take(size_mm * LEADING)
                self.pen.text(line, (row.left, row.top + size_mm), size_mm, colour=colour, bold=bold)
        else:
            for part in textwrap.wrap(text, _LETTERS_A_PICTURE):
                ink = inked(part, round(size_mm * _INK_PX_PER_MM), round(self.room.width * _INK_PX_PER_MM))
                row = self.take(ink.height / _INK_PX_PER_MM + size_mm / 2)
                self._stamp(part, ink, (row.left, row.top + size_mm / 4), colour, WHITE)
        self._y_mm += size_mm * 0.3

    def width_mm(self, text: str, size_mm: float) -> float:
        if can_letter(text):
            return width_mm(text, size_mm)
        return inked(text, round(size_mm * _INK_PX_PER_MM)).width / _INK_PX_PER_MM

    def words(self, text: str, left_middle: Point, size_mm: float, colour: str = INK, paper: str = WHITE) -> None:
        """One line, anywhere."""
        x_mm, y_mm = left_middle
        if can_letter(text):
            self.pen.text(text, (x_mm, y_mm + size_mm * 0.35), size_mm, colour=colour)
        else:
            ink = inked(text, round(size_mm * _INK_PX_PER_MM))
            self._stamp(text, ink, (x_mm, y_mm - ink.height / _INK_PX_PER_MM / 2), colour, paper)

    def _stamp(self, text: str, ink: Image.Image, top_left: Point, colour: str, paper: str) -> None:
        """A picture of the words, over an unseen letter that stands for them when the PDF is searched."""
        picture = Image.new("RGB", ink.size, paper)
        picture.paste(colour, mask=ink)
        self.pen.picture(picture, Box(*top_left, ink.width / _INK_PX_PER_MM, ink.height / _INK_PX_PER_MM))
        with self.pen.at(top_left[0], top_left[1] + TEXT_MM):
            self.canvas.scale(1, -1)
            self.canvas.addLiteral(f"/Span <</ActualText <FEFF{text.encode('utf-16-be', 'replace').hex()}>>> BDC")
            self.canvas.setFont(lettered("x")[0].fontName, TEXT_MM)
            self.canvas.drawString(0, 0, "x", mode=_INVISIBLE)
            self.canvas.addLiteral("EMC")

    def _begin(self) -> None:
        self._y_mm = self.room.top
        self.canvas.transform(mm, 0, 0, -mm, 0, Paper.A4.size_mm()[1] * mm)
        foot_mm = self.room.bottom + 7
        self.words(self._title[:70], (self.room.left, foot_mm), SMALL_MM, GREY)
        self.pen.text(str(self.canvas.getPageNumber()), (self.room.right, foot_mm + 0.8), SMALL_MM, "right", GREY)


def _lines(text: str, size_mm: float, room_mm: float, bold: bool) -> Iterator[str]:
    """A word that is longer than a line is broken, and never cut short."""
    font, words = lettered(text, bold)
    start, space, used_mm = 0, -1, 0.0
    for at, letter in enumerate(words):
        space = at if letter == " " else space
        used_mm += font.stringWidth(letter, size_mm)
        if used_mm > room_mm:
            yield words[start : space if space > start else at]
            start = space + 1 if space > start else at
            used_mm = font.stringWidth(words[start : at + 1], size_mm)
    if words[start:]:
        yield words[start:]
