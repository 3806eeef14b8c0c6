"""`companion doctor`"""

import json
from dataclasses import asdict

import typer

from companion.cli.options import AsJson, Cameras, DiceCamera, Ports
from companion.files.devices import devices_path
from companion.host.wired.wiring import Wiring
from companion.machine.doctor import Finding, Status, examine

COLOURS: dict[Status, str | None] = {"ok": "green", "note": None, "warning": "yellow", "fault": "red"}
STATUS_WIDTH, CHECK_WIDTH = 9, 13


def run(cameras: Cameras = None, ports: Ports = None, dice_camera: DiceCamera = None, as_json: AsJson = False) -> None:
    """Test this machine and its devices.

    It tries the disk, permissions, network, cameras, ports and pins. The status is 1 if there is a fault.
    """
    findings = []
    for finding in examine(Wiring(cameras or (), ports or (), dice_camera=dice_camera, approved_in=devices_path())):
        findings.append(finding)
        if not as_json:
            _show(finding)
    if as_json:
        print(json.dumps([asdict(finding) for finding in findings]))
    if any(finding.status == "fault" for finding in findings):
        raise typer.Exit(1)


def _show(finding: Finding) -> None:
    status = typer.style(finding.status.ljust(STATUS_WIDTH), COLOURS[finding.status])
    typer.echo(f"{status}{finding.check.ljust(CHECK_WIDTH)}{finding.detail}")
    if finding.cure:
        typer.echo(f"{' ' * (STATUS_WIDTH + CHECK_WIDTH)}{finding.cure}")
