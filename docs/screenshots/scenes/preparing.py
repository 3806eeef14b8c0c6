"""The owner's pages: teaching, the quick start, digitising and the list of games."""

from contextlib import closing

from playwright.sync_api import expect

from companion.game.field.geometry import Place
from companion.sim.table import SimulatedTable
from tests.browser.quick_start import Umpire
from tests.browser.room import LAPTOP, Room, press, region
from tests.machine.home_server import HomeServer
from tests.vision.teaching import MAP, MAP_WIDTH_MM, jpeg, laid_out, prussian, sheet_table

MAP_HEIGHT_MM = 420
UPRIGHT = {"viewport": {"width": 840, "height": 1060}}
TYPES = ["red-half-battalion", "blue-half-battalion", "red-squadron", "blue-squadron"]
FILES = [
    ("red-half-battalion", 6, 150, 110, 90),
    ("red-squadron", 4, 170, 290, 90),
    ("blue-half-battalion", 6, 440, 100, 270),
    ("blue-squadron", 3, 430, 290, 270),
]
"""Each has its piece, how many there are, where the first stands, and which way they face."""
HUSSARS = [(150, 290), (170, 268), (192, 290), (192, 360), (170, 380), (150, 360)]


def take(studio):
    table = SimulatedTable(MAP, MAP_WIDTH_MM, prussian())
    photos = [_file(f"Turn {n + 1}.jpg", table.photograph(_armies(30 * n))) for n in range(3)]
    with HomeServer() as server, closing(Room(studio.browser, server)) as room:
        _teach(studio, room)
        _start(studio, room, photos[0])
        _digitise(studio, room, photos)
        server.play("the-crossing")
        page = _owners_page(room, "games", {"viewport": {"width": 700, "height": 860}})
        expect(page.get_by_role("list", name="Seats")).to_be_visible()
        studio.shoot(page, "games")
        assert not room.faults, room.faults


def _teach(studio, room):
    page = _owners_page(room, "teach", UPRIGHT)
    sheet = jpeg(sheet_table(studio.scratch, prussian()).frame(laid_out(TYPES * 2, columns=4)))
    page.get_by_label("Choose a file").set_input_files(_file("sheet.jpg", sheet))
    press(page, "Find the pieces")
    expect(region(page, "Piece 4")).to_be_attached()
    studio.shoot(page, "teaching")


def _start(studio, room, photo):
    umpire = Umpire(room, LAPTOP)
    umpire.give("Choose a scan or PDF", MAP)
    umpire.fill("Printed width", str(MAP_WIDTH_MM))
    umpire.fill("Or the scale", "8000")
    umpire.press("Approve it for the players")
    umpire.give("Photograph the blocks", photo)
    expect(region(umpire.page, "Commands")).to_be_visible()
    umpire.ring([(x_mm / MAP_WIDTH_MM, y_mm / MAP_HEIGHT_MM) for x_mm, y_mm in HUSSARS])
    umpire.press("A new player")
    expect(region(umpire.page, "Commands")).to_contain_text("Red 2")
    studio.shoot(umpire.page, "quick-start")


def _digitise(studio, room, photos):
    page = _owners_page(room, "digitise", LAPTOP)
    page.get_by_label("Name of the game").fill("A club night")
    press(page, "Begin")
    page.get_by_label("Add photos or a video").set_input_files(photos)
    press(page, "On to the map")
    page.get_by_label("Choose a scan").set_input_files(MAP)
    expect(region(page, "The map")).to_contain_text("The scan is")
    page.get_by_label("Printed width").fill(str(MAP_WIDTH_MM))
    page.keyboard.press("Tab")
    page.get_by_label("Kit").select_option("prussian")
    press(page, "Read the pictures")
    press(page, "Next")
    expect(page.get_by_text("Turn 2.jpg, straightened")).to_be_visible()
    region(page, "Pieces").get_by_role("button", name="Red infantry 3").click()
    studio.shoot(page, "digitising")
    press(page, "Save the game")
    expect(region(page, "Next step")).to_contain_text("The game is saved")


def _armies(marched_mm):
    return [
        (piece, Place(x_mm=x_mm + (marched_mm if facing == 90 else -marched_mm), y_mm=y_mm + 23 * n, facing_deg=facing))
        for piece, count, x_mm, y_mm, facing in FILES
        for n in range(count)
    ]


def _file(name, data):
    return {"name": name, "mimeType": "image/jpeg", "buffer": data}


def _owners_page(room, name, kind):
    page = room.device(kind).new_page()
    page.goto(f"{room.origin}/{name}#{room.server.token('owner')}")
    return page
