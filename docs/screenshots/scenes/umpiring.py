from io import BytesIO

from PIL import Image
from playwright.sync_api import expect

from docs.screenshots.studio import JPEG_QUALITY, SETTLE_MS
from tests.browser.room import LAPTOP, draw_up, label, press, read_dispatches, region

GAP_PX = 24
ADVANCE_MM = {
    "Fusilier Battalion": (88, 0),
    "Hussar Regiment": (125, -20),
    "Guard Battalion": (-88, 6),
    "Horse Battery": (-70, -22),
}


def take(studio):
    with studio.room("tutorial") as room:
        page = room.join("umpire", LAPTOP)
        press(page, "Zoom in")
        studio.shoot(page, "tutorial")
    with studio.room("the-crossing") as room:
        _bring_to_blows(room.server)
        _fire(studio, room)
        _phone(studio, room)
    with studio.room("the-convoy") as room:
        _free_ruling(studio, room)


def _shift(server, name, dx_mm, dy_mm):
    view = server.get("umpire")
    body = next(one["id"] for one in view["bodies"] if one["name"] == name)
    units = [one["id"] for one in view["units"] if one["parent"] == body]
    server.do("umpire", type="shift", units=units, dx_mm=dx_mm, dy_mm=dy_mm)


def _bring_to_blows(server):
    server.do("umpire", type="clear-table", screens=True)
    server.do("red", type="note", kind="order", to=["umpire"], text="Fusiliers over the bridge. Hussars by the ford.")
    for name, step in ADVANCE_MM.items():
        _shift(server, name, *step)
    server.do("umpire", type="advance", turns=5)


def _fire(studio, room):
    page = room.join("umpire", LAPTOP)
    press(page, "File")
    ids = {one["name"]: one["id"] for one in room.server.get("umpire")["units"]}
    ruling = draw_up(page, "Fire", ids["Horse battery, left half"], ids["Hussars, 1st squadron"])
    expect(ruling).to_contain_text("on average")
    studio.shoot(page, "umpire")
    page.keyboard.press("Escape")
    page.get_by_role("button", name="Who can fire").click()
    expect(page.locator("button.next:enabled")).to_contain_text("Roll")
    studio.shoot(page, "reisswitz")
    page.close()
    room.server.do("umpire", type="rule", procedure="fire", lines="all", dice="auto")


def _phone(studio, room):
    page, shots = room.join("red"), []
    for turn_to in (lambda: press(page, "Map"), lambda: read_dispatches(page), lambda: press(page, "Briefing")):
        turn_to()
        page.wait_for_timeout(SETTLE_MS)
        shots.append(Image.open(BytesIO(page.screenshot())))
    width, height = shots[0].size
    sheet = Image.new("RGB", (len(shots) * (width + GAP_PX) - GAP_PX, height), "white")
    for n, shot in enumerate(shots):
        sheet.paste(shot, (n * (width + GAP_PX), 0))
    sheet.save(studio.path("player"), quality=JPEG_QUALITY)


def _free_ruling(studio, room):
    room.server.do("umpire", type="clear-table", screens=True)
    _shift(room.server, "Hussars", 62, 0)
    room.server.do("umpire", type="advance")
    page = room.join("umpire", LAPTOP)
    press(page, "Close the briefing")
    for name in ("Hussars", "Dragoons"):
        label(page, name).click()
    press(page, "Free ruling")
    expect(region(page, "Ruling")).to_contain_text("numbers are")
    studio.shoot(page, "free")
