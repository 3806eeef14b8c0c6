import signal
import sys
from contextlib import closing
from pathlib import Path

import pytest
from playwright.sync_api import expect

from companion import api
from companion.files.devices import devices_path
from companion.sim.pegboard import SimulatedPegboard
from tests.browser.audit import audit
from tests.browser.room import LAPTOP, Room, draw_up, open_paper, press, region
from tests.served import Served, wait_for

# `companion`, with mock pins. A signal holds down a button: SIGUSR1 the one on GPIO 5, and SIGUSR2 that on 22.
WITH_PINS = """
import signal, gpiozero, companion.cli
signal.signal(signal.SIGUSR1, lambda *_: gpiozero.Device.pin_factory.pin(5).drive_low())
signal.signal(signal.SIGUSR2, lambda *_: gpiozero.Device.pin_factory.pin(22).drive_low())
companion.cli.main()
"""


@pytest.fixture
def pegboard():
    with closing(SimulatedPegboard()) as board:
        board.start()
        yield board


def hole(page, name):
    return page.get_by_role("button", name=name, exact=True)


def test_with_no_hardware_the_boards_give_a_range_and_the_time(skirmish):
    umpire = skirmish.join("umpire")
    open_paper(umpire, "Boards")
    firing, sounding = region(umpire, "Firing Board"), region(umpire, "Sounding Board")
    expect(hole(firing, "Hour 9")).to_have_attribute("data-light", "green")
    for name in ("Computing table 27", "Computing table 14", "×10", "×2", "Hour 9", "Twenties 20", "Minutes 11"):
        press(firing, name)
    expect(firing.get_by_label("Value")).to_have_text("270")
    for name in ("×10", "×10", "One click on"):
        press(sounding, name)
    expect(sounding.get_by_label("Value")).to_have_text("112")
    assert umpire.evaluate("document.querySelector('.leaf').scrollWidth") <= umpire.viewport_size["width"]

    press(firing, "Set the clock to 09:31")
    expect(firing).to_contain_text("The clock agrees")
    assert (skirmish.server.get("umpire")["time"], skirmish.server.get("red")["time"]) == ("09:31", "09:00")

    card = draw_up(skirmish.join("umpire", LAPTOP), "Fire", "r1", "b1")
    field = card.get_by_role("textbox", name="Range in paces")
    field.click()
    press(card, "Dial 112")
    expect(field).to_have_value("112")
    assert field.bounding_box()["width"] > 100
    press(card, "Peg 270")
    press(card, "Keypad")
    press(card, "5")
    assert 270 in wait_for(lambda: skirmish.server.get("umpire")["rulings"])[0]["args"].values()


def test_a_port_is_approved_with_a_tap_and_its_board_mirrored(browser, skirmish_file, pegboard, tmp_path):
    api.new_game(skirmish_file, tmp_path / "game")
    command = [sys.executable, "-P", str(Path(__file__).parents[1] / "devices" / "plugged.py"), pegboard.port]
    with Served(tmp_path / "game", command=command) as server, closing(Room(browser, server)) as room:
        umpire = room.join("umpire", LAPTOP)
        open_paper(umpire, "Devices")
        press(umpire, "Use")
        pegboard.peg([(4, 7), (4, 8), (8, 10), (0, 11), (5, 12)])
        press(umpire, "All papers")
        press(umpire, "Boards")
        firing = region(umpire, "Firing Board")
        expect(firing).to_contain_text("More than one peg: computing table")
        expect(firing.get_by_label("Value")).to_have_text("–")
        pegboard.peg([(4, 7), (8, 10), (0, 11), (5, 12)])
        expect(firing.get_by_label("Value")).to_have_text("2.2")
        press(firing, "×2")
        wait_for(lambda: pegboard.lit == {(5, 3): "white", (0, 12): "green"})
        expect(hole(firing, "Computing table 4.5")).to_have_attribute("data-light", "white")

        press(umpire, "All papers")
        press(umpire, "Devices")
        expect(umpire.get_by_text("In use", exact=True)).to_be_visible()
        audit(umpire, "phone")
        press(umpire, "Forget")
        expect(umpire.get_by_text("None is attached")).to_be_visible()
        assert room.faults == []


def test_a_push_of_the_dial_fills_the_number_and_the_button_says_why_it_read_nothing(
    browser, skirmish_file, tmp_path, monkeypatch
):
    monkeypatch.setenv("GPIOZERO_PIN_FACTORY", "mock")
    api.new_game(skirmish_file, tmp_path / "game")
    devices_path().parent.mkdir(exist_ok=True)
    devices_path().write_text("[pins]\nturn_button = 5\ndial_button = 22")
    with (
        Served(tmp_path / "game", command=[sys.executable, "-c", WITH_PINS]) as server,
        closing(Room(browser, server)) as room,
    ):
        wait_for(lambda: server.get("umpire")["devices"])
        server.ask("umpire", "/api/boards", {"pin": 47})
        umpire = room.join("umpire", LAPTOP)
        field = draw_up(umpire, "Fire", "r1", "b1").get_by_role("textbox", name="Range in paces")
        field.click()
        server.process.send_signal(signal.SIGUSR2)
        expect(field).to_have_value("224")
        server.process.send_signal(signal.SIGUSR1)
        expect(umpire.get_by_text("The button read nothing. There is no camera.")).to_be_attached()
        assert room.faults == []


def test_a_peg_moved_in_the_demo_reaches_the_umpire_over_the_serial_port(open_room):
    room = open_room()
    page = room.watch_demo()
    press(page, "Pegboard")
    board = region(page, "The simulated pegboard")
    expect(board.locator('[data-light="green"]')).to_have_count(3)
    press(board, "Computing table 2.2")
    reading = wait_for(lambda: (shown := room.server.get("umpire")["firing_board"])["pegs"] and shown)
    assert (reading["real"], reading["value"]) == (True, 2.2)
