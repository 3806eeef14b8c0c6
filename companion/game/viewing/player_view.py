"""A seat's view, made from its knowledge alone. This module is never handed the true state, and cannot import it."""

import zlib
from collections.abc import Iterator
from functools import lru_cache

from companion.game.field.units import BODY, Unit
from companion.game.identity import Very
from companion.game.knowing.fog.masks import SIZE_OF_TROOPS_MM
from companion.game.knowing.fog.words import groups
from companion.game.knowing.knowledge import Contact, Knowledge, Report
from companion.game.post.letter import Paper
from companion.game.seats import Seat
from companion.game.setup import Game
from companion.game.truth.world import Ground, time_of_day
from companion.game.values import Json

REPORTS_ON_THE_MAP = 12
GROUPINGS_REMEMBERED = 256


def player_view(game: Game, seat: Seat, known: Knowledge) -> dict[str, Json]:
    info, situation = game.rules.info, known.situation
    contacts = [one for one in known.contacts().values() if not one.struck_off]
    own = [one for one in contacts if one.unit.side == seat.side and (situation.apart or one.last_seen_minute is None)]
    others = [one for one in contacts if one.unit.side != seat.side]
    present = [one for one in others if one.last_seen_minute is None]
    # On an open table nothing is merely out of sight: what is not there is gone.
    remembered = [one for one in others if one.last_seen_minute is not None and info.sight is not None]
    parents = {one.unit.parent for one in own}
    question, world = situation.question, known.world(game.ground)
    return {
        "seat": seat.name,
        "rules": info.name,
        "time": time_of_day(situation.clock.minute),
        **({"turn": situation.clock.turn, "phase": situation.clock.phase} if info.sight is None else {}),
        "place": situation.place,
        "apart": situation.apart,
        "units": [_contact_fields(one, seat) for one in own + present if one.unit.kind != BODY],
        "bodies": [body_fields(one.unit) for one in own if one.unit.kind == BODY and _stands(one, parents)],
        "groups": list(_groups(game, present + remembered)) if info.sight else [],
        "sightings": [*(_contact_fields(one, seat) for one in remembered), *_reported(known)],
        "reports": [report_fields(report) for report in known.reports],
        "marks": known.marks,
        "ready": known.ready,
        "edition": edition(known.briefing, *situation.company or ()),
        "facts": situation.attrs,
        "question": question and {"prompt": question.prompt, "options": question.options},
        "actions": game.rules.actions(world, seat),
        "panels": game.rules.panels(world, seat),
    }


def edition(*parts: object) -> int:
    """It changes with these parts of the seat's set-up, which is too large to go with every view."""
    return zlib.crc32(ascii(parts).encode())


def unit_fields(unit: Unit) -> dict[str, Json]:
    place = unit.place
    return {
        "id": unit.id,
        "side": unit.side,
        "kind": unit.kind,
        "x_mm": place and place.x_mm,
        "y_mm": place and place.y_mm,
        "facing_deg": place and place.facing_deg,
        "size_mm": unit.size_mm,
        "attrs": unit.attrs,
    }


def body_fields(body: Unit) -> dict[str, Json]:
    return {"id": body.id, "name": body.name, "side": body.side, "parent": body.parent, "seat": body.seat}


def report_fields(report: Report) -> dict[str, Json]:
    received = None if report.received_minute is None else time_of_day(report.received_minute)
    return {
        "n": report.n,
        "text": report.text,
        "time": time_of_day(report.minute),
        "kind": report.kind,
        "from": report.author,
        "to": report.to,
        "withdrawn": report.withdrawn,
        **(paper_fields(report.paper) if report.paper else {}),
        **_given(received=received, seal=report.seal),
    }


def paper_fields(paper: Paper) -> dict[str, Json]:
    """Only what is there, so that a planted report with none of it has the very bytes of a ruling's."""
    opens = None if paper.opens_minute is None else time_of_day(paper.opens_minute)
    written = _given(writer=paper.writer, addressee=paper.addressee, place=paper.place, near=paper.near, opens=opens)
    return written | _given(sketch=paper.sketch, troops=paper.troops, photo=paper.photo, paper=paper.by_hand)


def _given(**fields: object) -> dict[str, Json]:
    return {name: value for name, value in fields.items() if value}


def _contact_fields(contact: Contact, seat: Seat) -> dict[str, Json]:
    unit, fields = contact.unit, unit_fields(contact.unit)
    if unit.side == seat.side or (seat.side is None and unit.name):
        fields |= {"name": unit.name, "parent": unit.parent, "seat": unit.seat, "condition": contact.condition}
    if contact.last_seen_minute is not None:
        fields |= _given(time=time_of_day(contact.last_seen_minute), source=contact.source)
    return fields


def _stands(body: Contact, parents: set[str | None]) -> bool:
    """A body that is out of sight is believed in for as long as she believes that anything belongs to it."""
    return body.last_seen_minute is None or body.unit.id in parents


def _groups(game: Game, others: list[Contact]) -> Iterator[dict[str, Json]]:
    """Nameless troops that stand together and were seen together, in words."""
    by_time: dict[float | None, list[Contact]] = {}
    for one in (one for one in others if not one.unit.name):
        by_time.setdefault(one.last_seen_minute, []).append(one)
    for seen in by_time.values():
        yield from _seen_together(
            Very([game.ground]), Very(one.unit for one in seen), tuple(one.condition for one in seen)
        )


@lru_cache(GROUPINGS_REMEMBERED)
def _seen_together(ground: Very[Ground], units: Very[Unit], looks: tuple[str, ...]) -> list[dict[str, Json]]:
    found = groups(ground.objects[0], zip(units.objects, looks, strict=True))
    return [{"text": one.words, "units": one.units} for one in found]


def _reported(known: Knowledge) -> Iterator[dict[str, Json]]:
    """The troops that the latest reports tell of. The older ones are still on their dispatches."""
    telling = [(one, one.paper) for one in known.reports if one.paper and one.paper.troops and not one.withdrawn]
    for report, paper in telling[-REPORTS_ON_THE_MAP:]:
        for n, one in enumerate(paper.troops, 1):
            yield {
                "id": f"report#{report.n}.{n}",
                "side": one.side,
                "kind": one.kind,
                "x_mm": one.x_mm,
                "y_mm": one.y_mm,
                "facing_deg": 0.0,
                "size_mm": SIZE_OF_TROOPS_MM,
                "attrs": {},
                "words": one.words,
                "time": time_of_day(report.minute),
                "report": report.n,
                "source": paper.writer,
            }
