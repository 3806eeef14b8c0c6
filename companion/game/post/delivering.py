"""Dispatches that have fallen due, and what their readers learn of them."""

from collections.abc import Iterator

from companion.game.knowing.knowledge import Contact, Report
from companion.game.post.letter import Letter, Paper
from companion.game.post.rides import next_due
from companion.game.setup import Game
from companion.game.truth import events as e
from companion.game.truth.state import State
from companion.game.truth.world import World

A_HAIR_MINUTES = 1e-6


def fallen_due(game: Game, world: World, to_seats: bool, reader: str | None = None) -> list[tuple[float, Letter]]:
    """Those for commanders, or else those for troops, in the order of their arrival."""
    riding = (one for one in world.letters.values() if one.on_its_way and bool(one.reader) == to_seats)
    timed = ((next_due(game.rules, world, one), one) for one in riding if reader in (None, one.reader))
    due = [
        (minute, one) for minute, one in timed if minute is not None and minute <= world.clock.minute + A_HAIR_MINUTES
    ]
    # Which was logged first would tell a reader which the umpire wrote.
    return sorted(due, key=lambda one: (one[0], one[1].minute, one[1].paper.writer or ""))


def brought_back(world: World) -> Iterator[e.LetterSet]:
    """If the clock has been set back, a courier who set out in what is now the future sets out now."""
    now = world.clock.minute
    for one in (one for one in world.letters.values() if one.stage == "riding" and one.minute > now):
        due = None if one.due_minute is None else one.due_minute - (one.minute - now)
        yield e.LetterSet(letter=one.but(minute=now, due_minute=due))


def basis_of(state: State, letter: Letter, due_minute: float) -> int | None:
    """The step without which it would not have arrived. Undoing any later one must leave it be."""
    if state.basis == state.seq:
        return state.seq
    due = max(due_minute, min(letter.paper.opens_minute or due_minute, state.world.clock.minute)) - A_HAIR_MINUTES
    clock_step = next((step.seq for step in reversed(state.steps) if step.before.clock.minute < due), 0)
    return max(clock_step, letter.touched_at) or None


def handed(state: State, letter: Letter, minute: float, now: float, basis: int | None) -> Iterator[e.Event]:
    opens = letter.paper.opens_minute
    sealed = opens is not None and opens > now + A_HAIR_MINUTES and not letter.captor
    arrived = letter.arrived_minute if letter.stage == "sealed" else minute
    yield e.LetterSet(letter=letter.but(stage="sealed" if sealed else "read", arrived_minute=arrived), basis=basis)
    if letter.reader is None:
        return
    known, paper = state.knowledge[letter.reader], letter.paper
    if sealed:
        paper = Paper(writer=paper.writer, place=paper.place, near=paper.near, opens_minute=opens)
    elif letter.captor:
        paper = paper.but(writer=None, addressee=None, troops=())
    report = Report(
        n=known.next_report(),
        text="" if sealed else letter.text,
        minute=letter.minute,
        kind=letter.kind,
        author=None if letter.captor else letter.author,
        to=(letter.reader,) if paper.writer else (),
        basis=basis,
        paper=paper,
        received_minute=minute if paper.writer or paper.place else None,
        seal="whole" if sealed else "captured" if letter.captor else None,
    )
    yield e.Delivered(seat=letter.reader, report=report)
    if not (sealed or letter.captor) and known.situation.apart:
        yield from _news_of_her_side(state, letter, letter.reader, basis)


def _news_of_her_side(state: State, letter: Letter, reader: str, basis: int | None) -> Iterator[e.Sighted]:
    contacts = state.knowledge[reader].contacts()
    for one in letter.own:
        was = contacts.get(one.unit.id)
        if was is None or (was.last_seen_minute is not None and was.last_seen_minute <= letter.minute):
            # What the umpire has made up must not be belied by the truth on the same paper.
            as_before = was if letter.false or letter.altered else None
            contact = Contact(
                unit=as_before.unit.but(place=one.unit.place or as_before.unit.place) if as_before else one.unit,
                condition=as_before.condition if as_before else one.condition,
                last_seen_minute=letter.minute,
                source=letter.paper.writer,
                basis=basis or 0,
            )
            yield e.Sighted(seat=reader, unit=one.unit.id, contact=contact)
