"""For Pratt's game: each ship's target, as large as the rules take it to be, and the salvo pattern."""

from functools import partial

from companion.errors import BadInput
from companion.printing.document import MOST_PAGES, Document
from companion.printing.flow import Flow
from companion.printing.pen import BLACK, GREY, PALE, SMALL_MM, WHITE, Box, Pen
from companion.printing.ship_cards import title_of
from companion.rules.pratt.fleet.sheet import Sheet
from companion.rules.pratt.fleet.ships import fleet
from companion.rules.pratt.guns.target import View, outline
from companion.rules.pratt.sea import Sea

SHADES = {"waterline": PALE, "gun": GREY, "hull": WHITE, "upperworks": WHITE}
MIDDLES: dict[View, tuple[float, float]] = {
    "broadside": (0.5, 0.27),
    "deck": (0.5, 0.53),
    "bow": (0.25, 0.91),
    "stern": (0.75, 0.91),
}
"""Where each outline's middle stands on its line, in shares of the page."""
HOLE_MM = 2.0


def print_ship_targets(document: Document, sea: Sea) -> None:
    if len(ships := fleet(sea.world)) >= MOST_PAGES:
        raise BadInput(f"That is over the limit of {MOST_PAGES} pages. Print fewer ships at a time.")
    for ship in ships:
        room = document.page(f"Target: {title_of(document, ship)}", landscape=True)
        for view, (across, down) in MIDDLES.items():
            with document.pen.at(room.left + across * room.width, room.top + down * room.height):
                _draw(document.pen, sea.sheet(ship), view, room.width / 2)
    flow = Flow(document, "Salvo pattern")
    flow.paragraph(
        f"Glue it to card and punch the holes. Lay hole {sea.terms.hole} on the puncture, upright, and use one hole "
        "for each gun, in order. The outlines and the pattern are reconstructed."
    )
    holes = sea.figure("pattern.holes")
    half_mm = [max(abs(hole[axis]) for hole in holes) + 8 for axis in (0, 1)]
    card = Box(-half_mm[0], -half_mm[1], 2 * half_mm[0], 2 * half_mm[1])
    if not flow.holds((card.width, card.height)):
        raise BadInput("The salvo pattern is too large for a page. Check `pattern.holes` in the club's tables.")
    flow.cutouts("", (card.width, card.height), [partial(_pattern, document.pen, card, holes)] * 2)


def _draw(pen: Pen, sheet: Sheet, view: View, room_mm: float) -> None:
    zones = outline(sheet.kind, sheet.built.mounts(), view, sheet.tables)
    xs, ys = zip(*(point for zone in zones for point in zone.points), strict=True)
    if max(map(abs, xs)) > room_mm:
        raise BadInput(f"A {sheet.kind}'s outline is too long for a page. Check `outline` in the club's tables.")
    for zone in reversed(zones):
        pen.fill(zone.points, colour=SHADES[zone.part])
        pen.outline(zone.points, BLACK)
    if view != "deck":
        pen.line((min(xs) - 4, 0), (max(xs) + 4, 0), width_mm=0.4)
    says = "every hit is a fire" if view == "deck" else "fires above the line, leaks on or below it"
    pen.text(f"{view.capitalize()}: {says}", (0, max(ys) + 5), SMALL_MM, "centre")


def _pattern(pen: Pen, card: Box, holes: list[list[float]]) -> None:
    with pen.at(-card.left, -card.top):
        pen.outline(card.corners)
        for n, (x_mm, y_mm) in enumerate(holes, 1):
            pen.circle((x_mm, y_mm), HOLE_MM)
            pen.text(str(n), (x_mm + HOLE_MM, y_mm + 0.8), SMALL_MM)
