"""The panel at its pins, which are gpiozero's mock ones."""

import json
import time
from contextlib import ExitStack, closing

import pytest
from gpiozero import LED, Device
from gpiozero.pins.mock import MockFactory

from companion.devices.panel import Panel, gpio, has_gpio
from companion.errors import Unavailable
from companion.files.devices import Pins
from companion.game.proposing.readings import DeviceStatus
from companion.host.host import Host
from companion.host.wired import panel_link
from companion.host.wired.panel_link import PanelLink
from companion.host.wired.signals import TIME_UP_BEEP_S, WARNING_BEEP_S, Bell
from tests.devices.waiting import until
from tests.tabletop import Tabletop, unit

PINS = Pins(
    turn_button=5, buzzer=12, red_lamp=23, blue_lamp=24, attention_lamp=25, dial_a=17, dial_b=27, dial_button=22
)


@pytest.fixture
def pin(monkeypatch):
    monkeypatch.setenv("GPIOZERO_PIN_FACTORY", "mock")
    monkeypatch.setattr(Device, "pin_factory", MockFactory())
    yield lambda name: Device.pin_factory.pin(getattr(PINS, name))
    Device.pin_factory.close()


class Bench:
    def __init__(self, stack, table, pins):
        self.table, self.readings, self.statuses = table, [], []
        self.host = stack.enter_context(closing(Host(table.session)))
        self.host.start()
        self.link = PanelLink(self.host, pins, lambda: self.readings.append(1), self.statuses.extend)
        stack.callback(self.link.close)
        self.link.start()

    def connected(self):
        until(lambda: self.statuses and self.statuses[-1].connected)
        return self

    def dial(self):
        return json.loads(self.host.board.view("umpire"))["sounding_board"]


@pytest.fixture
def bench():
    with ExitStack() as stack:
        units = [unit("r1", "red", 100, 100), unit("b1", "blue", 700, 100)]
        yield lambda table=None, pins=PINS: Bench(stack, table or Tabletop(units), pins)


def click(first, second):
    for move in (
        first.drive_low,
        first.drive_high,
        first.drive_low,
        second.drive_low,
        first.drive_high,
        second.drive_high,
    ):
        move()


def test_a_knock_does_nothing_and_a_hold_reads_the_table_and_lights_the_lamp(pin, bench):
    bench = bench().connected()
    for _ in range(5):
        pin("turn_button").drive_low()
        pin("turn_button").drive_high()
    time.sleep(0.5)
    assert (bench.readings, pin("attention_lamp").state) == ([], False)
    pin("turn_button").drive_low()
    until(lambda: pin("attention_lamp").state)
    assert (bench.readings, bench.statuses[-1].reading) == ([1], {"next_press": "confirms"})


def test_six_bouncing_clicks_double_and_a_whole_turn_back_divides_by_ten(pin, bench):
    bench = bench().connected()
    for _ in range(6):
        click(pin("dial_a"), pin("dial_b"))
    until(lambda: bench.dial()["value"] == 2)
    for _ in range(20):
        click(pin("dial_b"), pin("dial_a"))
    pin("dial_button").drive_low()
    assert until(lambda: bench.dial()["pushes"] and bench.dial()) == {"pin": -14, "value": 0.2, "pushes": 1}


def test_the_lamps_show_who_is_ready_and_nothing_of_a_held_turn(pin, bench):
    bench = bench().connected()
    seats, lamps = bench.table.game.seats, [pin(name) for name in ("red_lamp", "blue_lamp", "attention_lamp", "buzzer")]
    bench.host.submit(seats["red"], {"type": "ready"})
    until(lambda: pin("red_lamp").state)
    changes = [len(lamp.states) for lamp in lamps]
    for command in (
        {"type": "hold"},
        {"type": "place", "unit": "b1", "x_mm": 120, "y_mm": 100},
        {"type": "advance", "turns": 1},
    ):
        bench.host.submit(seats["umpire"], command)
    time.sleep(4 * panel_link.TICK_S)
    assert [len(lamp.states) for lamp in lamps] == changes and not pin("blue_lamp").state
    bench.host.submit(seats["umpire"], {"type": "release"})
    until(lambda: not pin("red_lamp").state)


def test_the_attention_lamp_blinks_while_a_device_is_lost(pin, bench):
    bench().connected().table.session.devices = [DeviceStatus("tray", "dice", connected=False)]
    until(lambda: pin("attention_lamp").state)
    until(lambda: not pin("attention_lamp").state)


def test_the_buzzer_sounds_when_a_timed_phase_runs_out(pin, bench):
    bench = bench(Tabletop.of("the-narrows")).connected()
    bench.host.submit(bench.table.game.keeper, {"type": "timer", "running": True})
    assert not pin("buzzer").state
    bench.host.call(lambda session: bench.table.wait(240))
    until(lambda: len(pin("buzzer").states) == 3)
    assert [state.state for state in pin("buzzer").states] == [False, True, False]


def test_the_bell_warns_once_rings_once_and_is_silent_for_a_step_by_hand():
    table = Tabletop.of("the-narrows")
    table.do("table", type="timer", running=True)
    bell = Bell(table.session.timer)
    beeps = [table.wait(seconds) or bell.beep_due_s() for seconds in (229, 2, 2, 7, 1)]
    assert beeps == [None, WARNING_BEEP_S, None, TIME_UP_BEEP_S, None]
    table.do("table", type="advance")
    assert bell.beep_due_s() is None


def test_a_pin_in_use_is_named_and_the_panel_comes_up_once_it_is_free(pin, bench, monkeypatch):
    monkeypatch.setattr(panel_link, "RETRY_AFTER_S", 0.05)
    with LED(PINS.blue_lamp):
        bench = bench()
        assert "GPIO 24 cannot be used for `blue_lamp`" in until(lambda: bench.statuses)[0].problem
    bench.connected().link.close()
    Panel(PINS).close()


def test_one_part_alone_is_a_panel(pin, bench):
    bench = bench(pins=Pins(blue_lamp=24)).connected()
    bench.host.submit(bench.table.game.seats["blue"], {"type": "ready"})
    until(lambda: pin("blue_lamp").state)


def test_a_machine_with_no_pins_says_nothing(bench, monkeypatch, tmp_path, recwarn, capfd):
    monkeypatch.delenv("GPIOZERO_PIN_FACTORY", raising=False)
    monkeypatch.setattr(gpio, "MODEL", tmp_path / "absent")
    bench = bench()
    time.sleep(0.2)
    assert (has_gpio(), bench.statuses, recwarn.list, capfd.readouterr().err) == (False, [], [], "")


def test_a_driver_that_does_not_load_is_told_with_its_cure(monkeypatch):
    monkeypatch.setenv("GPIOZERO_PIN_FACTORY", "absent")
    monkeypatch.setattr(Device, "pin_factory", None)
    with pytest.raises(Unavailable, match="python3-lgpio"):
        has_gpio()
