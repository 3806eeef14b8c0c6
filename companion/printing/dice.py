"""The faces of Reisswitz's five dice, from the figures that the rules use."""

from collections.abc import Iterator
from functools import partial

from companion.game.ruling.tables import Figure, Tables
from companion.game.ruling.working import number
from companion.printing.document import Document
from companion.printing.flow import Flow
from companion.printing.lettering import width_mm
from companion.printing.pen import BLACK, GREY, SMALL_MM, WHITE, Align, Box, Pen
from companion.rules.reisswitz.dice import BLANK, DICE, LETTERS

FACE_MM = 25
"""A face is laid out at this size, and scaled to the die."""
BANDS = range(1, 5)
SIGNS = {"sourced": "", "derived": "†", "reconstructed": "*"}
DOUBT_SIGN = "?"
_COLUMNS = {
    "I": {"half-battalion": "a half-battalion", "skirmishers": "skirmishers in the open"},
    "II": {"jaegers-in-cover": "jägers in cover", "skirmishers-in-cover": "skirmishers in cover"},
    "III": {"12-pounder.good": "12-pounders, good effect", "6-pounder.good": "6-pounders, good effect"},
    "IV": {},
    "V": {"12-pounder.bad": "12-pounders, bad effect", "6-pounder.bad": "6-pounders, bad effect"},
}
_COLUMN_MM = 6.2
_FLAME = [
    (-1.5, 0),
    (-2.1, -1.5),
    (-1.5, -3),
    (-0.9, -1.8),
    (0.1, -3.9),
    (0.8, -1.8),
    (1.6, -2.9),
    (2.1, -1.4),
    (1.5, 0),
]
_FLAME_COLOUR = "#d9480f"


def print_dice(document: Document, tables: Tables, die_mm: float) -> None:
    flow = Flow(document, f"Reisswitz's dice, {die_mm:g} mm")
    for die in DICE:
        firers = "; ".join(map(": ".join, zip(("Left", "right"), _COLUMNS[die].values(), strict=False)))
        faces = [partial(_draw_face, document.pen, tables, die, face, die_mm) for face in range(1, 7)]
        caption = f"Die {die}, odds {tables[f'odds.{die}'].value}. {firers or 'Close combat only'}."
        flow.cutouts(caption, (die_mm, die_mm), faces)
    for paragraph in (*_key(tables), *_provenance(tables)):
        flow.paragraph(document.name(paragraph), SMALL_MM)


def _draw_face(pen: Pen, tables: Tables, die: str, face: int, die_mm: float) -> None:
    middle = FACE_MM / 2
    pen.outline(Box(0, 0, die_mm, die_mm).corners)
    with pen.at(0, 0, die_mm / FACE_MM):
        pen.text(die, (1.5, 3.6), 2.4, colour=GREY, bold=True)
        pen.text(str(face), (FACE_MM - 1.5, 3.6), 2.4, "right", GREY)
        sides: tuple[tuple[float, Align], ...] = ((1.5, "left"), (FACE_MM - 1.5, "right"))
        for firer, (x_mm, align) in zip(_COLUMNS[die], sides, strict=False):
            for band in BANDS:
                path = f"fire.{firer}.band-{band}"
                row, doubts = tables[path], tables.get(f"doubtful.{path}")
                doubt = DOUBT_SIGN if doubts and face in doubts.value and row.source == doubts.source else ""
                _figure(pen, number(row.value[face - 1]) + SIGNS[row.mark] + doubt, x_mm, 4.2 + 4.5 * band, align)
        if (flames := tables.get(f"flames.{die}")) and flames.value[face - 1]:
            with pen.at(middle, 10.6):
                pen.fill(_FLAME, colour=_FLAME_COLOUR)
                pen.text(SIGNS[flames.mark], (2.2, -1.5), SMALL_MM)
        faces = tables[f"faces.{die}"]
        if faces.value[face - 1] == BLANK:
            pen.text(SIGNS[faces.mark], (middle, 15), align="centre")
            return
        colour, letter = faces.value[face - 1].split()
        ground, ink = (WHITE, BLACK) if colour == "white" else (BLACK, WHITE)
        pen.circle((middle, 13.8), 7.6, ground, 0.3)
        pen.text(letter + SIGNS[faces.mark], (middle, 15.2), 3.8, "centre", ink, bold=True)
        for arm, y_mm in (("infantry", 5.8), ("cavalry", 21.8)):
            loss = tables[f"beaten.{arm}.{LETTERS[letter]}"]
            _figure(pen, number(loss.value) + SIGNS[loss.mark], middle, y_mm, "centre", bold=True)


def _figure(pen: Pen, text: str, x_mm: float, y_mm: float, align: Align, bold: bool = False) -> None:
    """A club's long figure is set smaller, and never over its neighbour."""
    pen.text(text, (x_mm, y_mm), min(3.1, _COLUMN_MM / width_mm(text, 1, bold)), align, bold=bold)


def _key(tables: Tables) -> Iterator[str]:
    bands = "; ".join(
        f"{firer.replace('small-', 'small ')} {', '.join(map(number, tables[f'fire.{firer}.bands'].value))}"
        + SIGNS[tables[f"fire.{firer}.bands"].mark]
        for firer in ("small-arms", "12-pounder", "6-pounder")
    )
    yield (
        f"Fire: a column gives the points scored in a move, nearest band first. The bands end at, in paces: {bands}. "
        "Skirmishers and jägers count as two platoons, and guns as a battery of eight. "
        "A flame opens a breach or lights a building."
    )
    yield (
        "Close combat: R is repulsed, D defeated, T totally defeated; with no circle, throw again. White beats the "
        "side that the odds are against, and black the other; on Die I white beats the attacker. Above the circle "
        "are the points lost by each beaten half-battalion, and below it by each squadron."
    )
    yield (
        f"A plain figure is sourced. {SIGNS['derived']} is derived, {SIGNS['reconstructed']} is reconstructed or a "
        f"house rule, and {DOUBT_SIGN} may have been miscopied. The corners give the die and the number of the face, "
        "to enter in a ruling. They, the drawing and the order of the guns' columns are reconstructed."
    )


def _provenance(tables: Tables) -> Iterator[str]:
    """One line for each source, with what is taken from it."""
    taken: dict[str, list[str]] = {}
    for what, figure in _figures(tables):
        caveat = f" ({figure.caveat})" if figure.caveat else ""
        taken.setdefault(f"{figure.mark.capitalize()}{caveat}, from {figure.source}", []).append(what)
    for source, whats in taken.items():
        yield f"{source}: {', '.join(dict.fromkeys(whats))}."


def _figures(tables: Tables) -> Iterator[tuple[str, Figure]]:
    for die in DICE:
        yield f"circles of {die}", tables[f"faces.{die}"]
    for die in DICE:
        for firer in _COLUMNS[die]:
            yield from ((f"fire of {die}", tables[f"fire.{firer}.band-{band}"]) for band in BANDS)
    yield from (("flames", tables[f"flames.{die}"]) for die in DICE if f"flames.{die}" in tables)
    for arm in ("infantry", "cavalry"):
        yield from (("losses", tables[f"beaten.{arm}.{fate}"]) for fate in LETTERS.values())
