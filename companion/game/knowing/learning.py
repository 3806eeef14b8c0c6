"""How an event changes what a seat knows."""

from collections.abc import Iterable
from dataclasses import replace
from functools import reduce
from itertools import groupby
from typing import assert_never, cast

from companion.game.knowing.knowledge import Contact, Knowledge
from companion.game.truth import events as e
from companion.game.truth.world import LIST_LENGTH

TRAIL_LENGTH = 8

Trail = tuple[Contact, ...]


def learnt(known: Knowledge, event: e.SeatEvent) -> Knowledge:
    return all_learnt(known, [event])


def all_learnt(known: Knowledge, events: Iterable[e.SeatEvent]) -> Knowledge:
    """Sightings come by the hundred, so a run of them copies the trails once."""
    for sightings, run in groupby(events, lambda event: isinstance(event, e.OfOneUnit)):
        if sightings:
            known = _seen(known, cast(Iterable[e.OfOneUnit], run))
        else:
            known = reduce(_told, cast(Iterable[e.OfTheRest], run), known)
    return known


def _seen(known: Knowledge, events: Iterable[e.OfOneUnit]) -> Knowledge:
    trails, aliases = dict(known.trails), dict(known.aliases)
    for event in events:
        trails[event.unit] = _followed(trails.get(event.unit, ()), event)
        if isinstance(event, e.Sighted) and event.contact.unit.id != event.unit:
            aliases[event.unit] = event.contact.unit.id
    return replace(known, trails=trails, aliases=aliases)


def _followed(trail: Trail, event: e.OfOneUnit) -> Trail:
    if isinstance(event, e.Sighted):
        return (*trail, event.contact)[-TRAIL_LENGTH:]
    if isinstance(event, e.LostSight):
        return (*trail[:-1], trail[-1].but(last_seen_minute=event.minute, struck_off=event.struck_off))
    void = max(n for n, contact in enumerate(trail) if event.basis in (None, contact.basis))
    return trail[:void] + trail[void + 1 :]


def _told(known: Knowledge, event: e.OfTheRest) -> Knowledge:
    match event:
        case e.SightingsUpheld():
            kept = {
                key: tuple(
                    one.but(basis=event.basis) if one.basis == event.undone else one for one in known.trails[key]
                )
                for key in event.units
            }
            return replace(known, trails={**known.trails, **kept})
        case e.Told():
            return replace(known, situation=event.situation)
        case e.Briefed():
            return replace(known, briefing=event.briefing)
        case e.Delivered():
            return replace(known, reports=(*known.reports, event.report)[-LIST_LENGTH:])
        case e.ReportWithdrawn():
            reports = (report.but(withdrawn=True) if report.n == event.n else report for report in known.reports)
            return replace(known, reports=tuple(reports))
        case e.Withheld():
            return replace(known, withheld=frozenset(event.units))
        case e.Readied():
            return replace(known, ready=event.ready)
        case e.Marked():
            others = tuple(one for one in known.marks if one.n != event.n)
            return replace(known, marks=(*others, event.mark) if event.mark else others)
        case _:
            assert_never(event)
