"""The one way from the truth to a seat's knowledge of troops and of the game."""

from collections.abc import Collection, Iterator, Mapping
from itertools import count

from companion.game.field.bodies import lineage
from companion.game.field.units import ALIAS_MARK, PATROL, Unit
from companion.game.knowing.fog.masks import listed
from companion.game.knowing.fog.stations import superior, with_her
from companion.game.knowing.fog.vantage import Vantage, vantage
from companion.game.knowing.knowledge import Contact, Knowledge, Report, Situation
from companion.game.knowing.learning import all_learnt
from companion.game.seats import Seat
from companion.game.setup import Game
from companion.game.truth import events as e
from companion.game.truth.state import Dispatch, State
from companion.game.truth.world import Clock, World


def in_sight(game: Game, state: State, seat: Seat) -> set[str]:
    """The units that she can see, but for those of her own side."""
    return set(vantage(game.rules, state.world).in_sight(seat).others)


def post_for(state: State, seat: Seat) -> list[Dispatch]:
    return [one for one in state.outbox if one.side in (None, seat.side) and (not one.seats or seat.name in one.seats)]


def brief(game: Game, state: State, seat: Seat, shown: Collection[str], post: list[Dispatch]) -> list[e.SeatEvent]:
    """The events that bring a seat up to date, given the enemies that she is shown and the reports that she gets."""
    withdrawals = list(_withdrawals(state, seat.name)) if state.undone else []
    known = all_learnt(state.knowledge[seat.name], withdrawals)
    reports = [
        e.Delivered(seat=seat.name, report=Report(n=n, text=one.text, minute=one.minute, basis=one.basis))
        for n, one in enumerate(post, known.next_report())
    ]
    return [*withdrawals, *_sightings(game, state, seat, known, shown), *_situation(game, state, seat), *reports]


def as_she_sees(
    view: Vantage, seat: Seat, known: Knowledge, shown: Collection[str] | None = None
) -> dict[str, tuple[Unit, str]]:
    """Each unit in her sight, masked and in words."""
    sight, units = view.in_sight(seat), view.world.units
    now = {unit.id: view.as_owned(unit) for unit in sight.own}
    # New aliases go by place on the map, since the order of the enemy's roster is his secret.
    numbers = count(len(known.aliases) + 1)
    for key in sorted(sight.others if shown is None else shown, key=lambda key: _look(units[key])):
        alias = (known.aliases.get(key) or f"enemy{ALIAS_MARK}{next(numbers)}") if seat.side else key
        now[key] = view.as_seen(key, alias, sight.others[key])
    return now


def _withdrawals(state: State, seat: str) -> Iterator[e.SeatEvent]:
    known = state.knowledge[seat]
    for unit_id, trail in known.trails.items():
        for basis in (contact.basis for contact in trail if contact.basis in state.undone):
            yield e.SightingWithdrawn(seat=seat, unit=unit_id, basis=basis)
    for report in known.reports:
        if report.basis in state.undone and not report.withdrawn:
            yield e.ReportWithdrawn(seat=seat, n=report.n)


def _sightings(game: Game, state: State, seat: Seat, known: Knowledge, shown: Collection[str]) -> Iterator[e.SeatEvent]:
    world, view, before = state.world, vantage(game.rules, state.world), known.in_sight()
    now = as_she_sees(view, seat, known, shown)
    basis = state.basis
    for unit_id, (unit, condition) in now.items():
        was = before.get(unit_id)
        if was is None or was.condition != condition or not _same(was.unit, unit):
            yield e.Sighted(seat=seat.name, unit=unit_id, contact=view.contact(unit, condition, basis))
    minute = min(known.situation.clock.minute, world.clock.minute)
    for key in (key for key in before if key not in now):
        # Her own troops that fall, march off or are disbanded before her eyes are not merely out of sight.
        hers = view.apart and before[key].unit.side == seat.side and _went_before_her_eyes(view, state, seat, key)
        if (still := world.units.get(key)) and hers:
            unit, condition = view.as_owned(still)
            yield e.Sighted(seat=seat.name, unit=key, contact=Contact(unit=unit, condition=condition, basis=basis))
        yield e.LostSight(seat=seat.name, unit=key, minute=minute, struck_off=hers and still is None)
    if view.apart:
        yield from _order_of_battle(view, state, seat, known, now)


def _went_before_her_eyes(view: Vantage, state: State, seat: Seat, unit_id: str) -> bool:
    """Whether it is off the map, and she can see where it last stood."""
    if (unit := view.world.units.get(unit_id)) and unit.place:
        return False
    earlier = (step.before.units.get(unit_id) for step in reversed(state.steps))
    last = next((one for one in earlier if one and one.place), None)
    return last is not None and bool(view.enemies_seen(view.eyes(seat), [last]))


def _order_of_battle(
    view: Vantage, state: State, seat: Seat, known: Knowledge, in_sight: Collection[str]
) -> Iterator[e.SeatEvent]:
    """She is told where her side stands when the game begins, and where troops stand when they are given to her."""
    world, contacts = view.world, known.contacts()
    given = world.commands.get(seat.side, {}).get(seat.name, ())
    new = [one for one in given if one.kind != PATROL and not _believed_hers(world, seat, contacts, one)]
    told = (
        world.units.values()
        if state.seq == 1
        else {up.id: up for one in new for up in lineage(world.units, one)}.values()
    )
    for one in told:
        if one.side == seat.side and one.id not in in_sight:
            unit, condition = view.as_owned(one)
            contact = Contact(unit=unit, condition=condition, last_seen_minute=world.clock.minute, basis=state.basis)
            yield e.Sighted(seat=seat.name, unit=one.id, contact=contact)
    if not known.situation.apart:  # Until now she knew of all that was disbanded.
        gone = (key for key, one in contacts.items() if one.unit.side == seat.side and key not in world.units)
        yield from (e.LostSight(seat=seat.name, unit=key, minute=world.clock.minute, struck_off=True) for key in gone)


def _believed_hers(world: World, seat: Seat, contacts: Mapping[str, Contact], unit: Unit) -> bool:
    """By the tree as it is, or as she knows it."""
    above = [one.id for one in lineage(world.units, unit)]
    for key in above:  # It grows as it is walked.
        if (contact := contacts.get(key)) and contact.unit.parent and contact.unit.parent not in above:
            above.append(contact.unit.parent)
    return any(contacts[key].unit.seat == seat.name for key in above if key in contacts)


def _situation(game: Game, state: State, seat: Seat) -> Iterator[e.SeatEvent]:
    known, world, info = state.knowledge[seat.name], state.world, game.rules.info
    view, company = vantage(game.rules, world), game.company(seat)
    situation = Situation(
        clock=world.clock if info.sight is None else Clock(minute=world.clock.minute),
        attrs=listed(world.attrs, info, ("all",)),
        question=state.pending.question if state.pending and _is_asked(game, state, seat) else None,
        place=view.place(seat),
        block=escort[0].id if view.apart and len(escort := with_her(world, seat.name, seat.side)) == 1 else None,
        apart=view.apart,
        company=None if company == game.unseated().company(seat) else company,
    )
    if situation != known.situation:
        yield e.Told(seat=seat.name, situation=situation)
    if (briefing := game.briefing(world, seat.name)) != known.briefing:
        yield e.Briefed(seat=seat.name, briefing=briefing)
    if known.ready and situation.clock != known.situation.clock:
        yield e.Readied(seat=seat.name, ready=False)


def _is_asked(game: Game, state: State, seat: Seat) -> bool:
    pending, world = state.pending, state.world
    if not (pending and pending.question and seat.side and pending.question.side == seat.side):
        return False
    engaged = [world.units[key] for key in (*pending.units, *pending.targets) if key in world.units]
    view, ours = vantage(game.rules, world), [one for one in engaged if one.side == seat.side]
    if not (view.apart and ours):
        return True
    # For troops that she cannot see, the umpire answers.
    return any(
        superior(world, game.seats.values(), one) == seat.name and one in view.in_sight(seat).own for one in ours
    )


def _same(one: Unit, other: Unit) -> bool:
    """As `==`, but several times as fast."""
    if one is other:
        return True
    if one.place and other.place:
        return vars(one.place) == vars(other.place) and vars(one) | {"place": None} == vars(other) | {"place": None}
    return one == other


def _look(unit: Unit) -> tuple[object, ...]:
    return (*unit.position.xy, unit.position.facing_deg, unit.side, unit.kind, unit.size_mm)
