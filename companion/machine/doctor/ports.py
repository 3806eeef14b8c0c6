"""Serial ports: each one that is named or approved is greeted, and the rest are only listed."""

import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import closing

from companion.devices.listing import identity, list_ports
from companion.devices.ports import SerialPorts
from companion.errors import Unavailable
from companion.game.proposing.readings import DeviceStatus, Throw
from companion.machine.doctor.finding import Finding, fault

ANSWER_WITHIN_S = 15.0
LISTEN_FOR_S = 1.5
"""A device tells its state each second."""
_NAMES = {"dice": "dice tray"}


def check_ports(ports: Sequence[str]) -> Iterator[Finding]:
    yield from map(_greet, ports)
    known = set(map(identity, ports))
    others = [f"{found.source} ({found.title})" for found in list_ports() if identity(found.source) not in known]
    if others:
        detail = f"Not approved, and so not opened: {'; '.join(others)}."
        yield Finding("ports", "note", detail, "If one is your tray or pegboard, test it with --serial PORT.")
    elif not ports:
        yield Finding("ports", "note", "None is named, approved or plugged in.")


def _greet(port: str) -> Finding:
    heard: list[DeviceStatus] = []
    settled = threading.Event()

    def hear(statuses: Sequence[DeviceStatus]) -> None:
        heard.extend(status for status in statuses if status.connected or status.problem)
        if heard:
            settled.set()

    with closing(SerialPorts(_leave_in_the_tray, hear)) as serial_ports:
        serial_ports.use([port])
        if not settled.wait(ANSWER_WITHIN_S):
            return Finding("ports", "fault", f"{port} does not open.", "Unplug the device, and plug it in again.")
        if not (status := heard[0]).connected:
            return fault("ports", str(status.problem))
        from_the_bootloader = serial_ports.dropped_lines[port]
        time.sleep(LISTEN_FOR_S)
        damaged = serial_ports.dropped_lines[port] - from_the_bootloader
    device = f"{port}: {_NAMES.get(status.kind, status.kind)} {status.id} answers"
    if damaged or not all(later.connected for later in heard):
        return Finding("ports", "warning", f"{device}, but unsteadily.", "Try a shorter cable, or a powered hub.")
    return Finding("ports", "ok", f"{device}.")


def _leave_in_the_tray(throw: Throw) -> None:
    """A roll that is taken without error is acknowledged, and the tray then forgets it."""
    raise Unavailable(f"Roll {throw.number} is for a game.")
