"""Tests of the machine and its devices. Only devices that the user has named or approved are opened."""

from collections.abc import Iterator
from dataclasses import replace

from companion.errors import CompanionError
from companion.host.wired.wiring import Wiring
from companion.machine.doctor.cameras import check_cameras
from companion.machine.doctor.disk import check_disk
from companion.machine.doctor.finding import Finding, Status, fault
from companion.machine.doctor.pins import check_pins
from companion.machine.doctor.ports import check_ports
from companion.machine.doctor.system import check_network, check_permissions, check_power, check_service

__all__ = ["Finding", "Status", "examine"]


def examine(named: Wiring) -> Iterator[Finding]:
    """A fault in one thing never keeps the rest from being tested."""
    yield from check_disk()
    yield from check_permissions()
    yield from check_power()
    yield from check_network()
    yield from check_service()
    try:
        wiring = named.with_approved()
    except CompanionError as error:
        yield fault("devices", str(error))
        wiring = replace(named, approved_in=None)
    yield from check_cameras(wiring)
    yield from check_ports(wiring.ports)
    yield from check_pins(wiring.pins)
