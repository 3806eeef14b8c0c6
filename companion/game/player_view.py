"""A seat's view, made from its knowledge alone. This module is never handed the true state, and cannot import it."""

import zlib

from companion.game.geometry import Place
from companion.game.knowledge import Contact, Knowledge, Report
from companion.game.seats import Seat
from companion.game.setup import Game
from companion.game.units import BODY, Unit
from companion.game.values import Json
from companion.game.world import time_of_day


def player_view(game: Game, seat: Seat, known: Knowledge) -> dict[str, Json]:
    info, situation = game.rules.info, known.situation
    present = list(known.in_sight().values())
    present.sort(key=lambda contact: contact.unit.side != seat.side)
    # On an open table nothing is merely out of sight: what is not there is gone.
    remembered = [
        unit_fields(contact.unit) | {"time": time_of_day(contact.last_seen_minute)}
        for contact in known.contacts().values()
        if contact.last_seen_minute is not None and contact.unit.side != seat.side and info.sight is not None
    ]
    question, world = situation.question, known.world(game.ground)
    return {
        "seat": seat.name,
        "rules": info.name,
        "time": time_of_day(situation.clock.minute),
        **({"turn": situation.clock.turn, "phase": situation.clock.phase} if info.sight is None else {}),
        "units": [_contact_fields(contact, seat) for contact in present if contact.unit.kind != BODY],
        "bodies": [body_fields(contact.unit) for contact in present if contact.unit.kind == BODY],
        "sightings": remembered,
        "reports": [report_fields(report) for report in known.reports],
        "ready": known.ready,
        "edition": edition(known.briefing),
        "facts": situation.attrs,
        "question": question and {"prompt": question.prompt, "options": question.options},
        "actions": game.rules.actions(world, seat),
        "panels": game.rules.panels(world, seat),
    }


def edition(*parts: object) -> int:
    """It changes with these parts of the seat's set-up, which is too large to go with every view."""
    return zlib.crc32(ascii(parts).encode())


def unit_fields(unit: Unit) -> dict[str, Json]:
    place = unit.place.plain() if unit.place else dict.fromkeys(Place.model_fields)
    return {"id": unit.id, "side": unit.side, "kind": unit.kind, **place, "size_mm": unit.size_mm, "attrs": unit.attrs}


def body_fields(body: Unit) -> dict[str, Json]:
    return {"id": body.id, "name": body.name, "side": body.side, "parent": body.parent, "seat": body.seat}


def report_fields(report: Report) -> dict[str, Json]:
    return {
        "n": report.n,
        "text": report.text,
        "time": time_of_day(report.minute),
        "kind": report.kind,
        "from": report.author,
        "to": report.to,
        "withdrawn": report.withdrawn,
    }


def _contact_fields(contact: Contact, seat: Seat) -> dict[str, Json]:
    unit = contact.unit
    if seat.side not in (None, unit.side):
        return unit_fields(unit)
    own = {"name": unit.name, "parent": unit.parent, "seat": unit.seat, "condition": contact.condition}
    return unit_fields(unit) | own
