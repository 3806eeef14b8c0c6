"""The one way from the truth to a seat's knowledge. Whatever is not copied here by name stays secret."""

from collections.abc import Collection, Iterator, Mapping
from itertools import count

from companion.game import events as e
from companion.game.knowledge import Contact, Knowledge, Report, Situation
from companion.game.learning import learnt
from companion.game.ruleset import RuleInfo
from companion.game.seats import Seat
from companion.game.setup import Game
from companion.game.sight import seen_by
from companion.game.state import Dispatch, State
from companion.game.units import BODY, Unit
from companion.game.values import Json
from companion.game.world import Clock

ALIAS_MARK = "#"
"""No unit's own id may hold this, so an alias is never mistaken for one."""


def in_sight(game: Game, state: State, seat: Seat) -> set[str]:
    return seen_by(state.world, seat.side, game.rules.info.sight)


def post_for(state: State, seat: Seat) -> list[Dispatch]:
    return [one for one in state.outbox if one.side in (None, seat.side) and (not one.seats or seat.name in one.seats)]


def brief(game: Game, state: State, seat: Seat, shown: Collection[str], post: list[Dispatch]) -> list[e.SeatEvent]:
    """The events that bring a seat up to date, given the enemies that she is shown and the reports that she gets."""
    known = state.knowledge[seat.name]
    withdrawals = list(_withdrawals(state, seat.name))
    for event in withdrawals:
        known = learnt(known, event)
    reports = [
        e.Delivered(seat=seat.name, report=Report(n=n, text=one.text, minute=one.minute, basis=one.basis))
        for n, one in enumerate(post, known.next_report())
    ]
    return [*withdrawals, *_sightings(game, state, seat, known, shown), *_situation(game, state, seat), *reports]


def _withdrawals(state: State, seat: str) -> Iterator[e.SeatEvent]:
    known = state.knowledge[seat]
    for unit_id, trail in known.trails.items():
        yield from (e.SightingWithdrawn(seat=seat, unit=unit_id) for contact in trail if contact.basis in state.undone)
    for report in known.reports:
        if report.basis in state.undone and not report.withdrawn:
            yield e.ReportWithdrawn(seat=seat, n=report.n)


def _sightings(game: Game, state: State, seat: Seat, known: Knowledge, shown: Collection[str]) -> Iterator[e.SeatEvent]:
    world, info, before = state.world, game.rules.info, known.in_sight()
    now: dict[str, tuple[Unit, str]] = {}
    for unit in world.units.values():
        if unit.side == seat.side:
            now[unit.id] = _as_owned(unit, info), "" if unit.kind == BODY else game.rules.describe(world, unit)
    # New aliases go by place on the map, since the order of the enemy's roster is his secret.
    numbers = count(len(known.aliases) + 1)
    for unit in sorted((unit for unit in world.units.values() if unit.id in shown), key=_look):
        if seat.side is None:
            now[unit.id] = _as_seen(unit, unit.id, info).but(name=unit.name), ""
        else:
            now[unit.id] = _as_seen(unit, known.aliases.get(unit.id) or f"enemy{ALIAS_MARK}{next(numbers)}", info), ""
    for unit_id, (unit, condition) in now.items():
        if unit_id not in before or (before[unit_id].unit, before[unit_id].condition) != (unit, condition):
            yield e.Sighted(
                seat=seat.name, unit=unit_id, contact=Contact(unit=unit, condition=condition, basis=state.basis)
            )
    last_minute = min(known.situation.clock.minute, world.clock.minute)
    yield from (e.LostSight(seat=seat.name, unit=gone, minute=last_minute) for gone in before if gone not in now)


def _situation(game: Game, state: State, seat: Seat) -> Iterator[e.SeatEvent]:
    known, world, info = state.knowledge[seat.name], state.world, game.rules.info
    question = state.pending.question if state.pending else None
    situation = Situation(
        clock=world.clock if info.sight is None else Clock(minute=world.clock.minute),
        attrs=_listed(world.attrs, info, ("all",)),
        question=question if question and question.side is not None and question.side == seat.side else None,
    )
    if situation != known.situation:
        yield e.Told(seat=seat.name, situation=situation)
    if (briefing := game.briefing(world, seat.name)) != known.briefing:
        yield e.Briefed(seat=seat.name, briefing=briefing)
    if known.ready and situation.clock != known.situation.clock:
        yield e.Readied(seat=seat.name, ready=False)


def _as_seen(unit: Unit, shown_id: str, info: RuleInfo) -> Unit:
    attrs = _listed(unit.attrs, info, ("all",))
    return Unit(
        id=shown_id, name="", side=unit.side, kind=unit.kind, size_mm=unit.size_mm, place=unit.place, attrs=attrs
    )


def _as_owned(unit: Unit, info: RuleInfo) -> Unit:
    attrs = _listed(unit.attrs, info, ("all", "owner"))
    own = {"name": unit.name, "parent": unit.parent, "seat": unit.seat, "secret": unit.secret}
    return _as_seen(unit, unit.id, info).but(**own, attrs=attrs)


def _listed(attrs: Mapping[str, Json], info: RuleInfo, audiences: Collection[str]) -> dict[str, Json]:
    return {key: attrs[key] for key, audience in info.known_to.items() if audience in audiences and key in attrs}


def _look(unit: Unit) -> tuple[object, ...]:
    return (*unit.position.xy, unit.position.facing_deg, unit.side, unit.kind, unit.size_mm)
