from io import BytesIO

from PIL import Image
from playwright.sync_api import expect

from docs.screenshots.studio import JPEG_QUALITY, SETTLE_MS
from tests.browser.room import PHONE, press, region

HEIGHT_PX, GAP_PX = 800, 16
TABLE = {"viewport": {"width": 1100, "height": HEIGHT_PX}}
HAND = PHONE | {"viewport": {"width": 390, "height": HEIGHT_PX}}


def take(studio):
    with studio.room("the-narrows") as room:
        _side_by_side(studio, "pratt", *_firing(room))
    with studio.room("border-fort") as room:
        _side_by_side(studio, "hellwig", *_marching(room))


def _firing(room):
    server = room.server
    server.do("table", type="advance", phase="first-half")
    for seat, ship, x_mm, y_mm in (
        *(("red", "r1", 110, 190), ("red", "r2", 160, 150), ("red", "r3", 165, 260)),
        *(("blue", "b1", 490, 240), ("blue", "b2", 460, 215), ("blue", "b3", 450, 305)),
    ):
        server.do(seat, type="steam", unit=ship, x_mm=x_mm, y_mm=y_mm)
    server.do("table", type="advance", phase="fire")
    table, red = room.join("table", TABLE), room.join("red", HAND)
    press(red, "Fire at her middle")
    expect(region(table, "Latest ruling")).to_be_visible()
    press(table, "Start")
    return table, red


def _marching(room):
    server = room.server
    for side in ("red", "blue"):
        server.do(side, type="deployed")
    server.do("red", type="march-corps", corps="8:4-10:3", to="8:6")
    server.do("blue", type="march", unit="b9", to="6:11")
    table, red = room.join("table", TABLE), room.join("red", HAND)
    for square in ("16:4", "15:5"):
        red.get_by_label("Square, or two corners").fill(square)
        red.get_by_role("button", name="Choose", exact=True).tap()
    expect(red.locator("button.next")).to_contain_text("March to 15:5")
    return table, red


def _side_by_side(studio, name, table, phone):
    table.wait_for_timeout(2 * SETTLE_MS)
    left, right = (Image.open(BytesIO(page.screenshot())) for page in (table, phone))
    sheet = Image.new("RGB", (left.width + GAP_PX + right.width, HEIGHT_PX), "white")
    sheet.paste(left)
    sheet.paste(right, (left.width + GAP_PX, 0))
    sheet.save(studio.path(name), quality=JPEG_QUALITY)
