"""Notes between seats, which arrive at once even in a held turn."""

from collections.abc import Sequence

from companion.errors import Forbidden
from companion.game.knowing.knowledge import Knowledge, NoteKind, Report
from companion.game.seats import Seat
from companion.game.setup import Game
from companion.game.truth.events import Delivered
from companion.game.truth.state import State


def addressed(game: Game, author: Seat, names: Sequence[str]) -> list[Seat]:
    others = [name for name in dict.fromkeys(names) if name != author.name]
    if author.role == "player" and any(name != game.keeper.name or not game.rules.info.umpired for name in others):
        raise Forbidden(
            "A player's note goes only to the umpire, if the game has one. Change `to`, or send a `dispatch`."
        )
    return [game.seat(name) for name in others]


def delivery(state: State, author: Seat, readers: Sequence[Seat], text: str, kind: NoteKind) -> list[Delivered]:
    events = []
    # All umpires read from the first one's tray.
    first = next(seat for seat in state.seats.values() if seat.role != "player")
    trays = {first.name if seat.role == "umpire" else seat.name: seat for seat in (*readers, author)}
    for tray, seat in sorted(trays.items(), key=lambda one: one[1] is not author):
        known = state.knowledge[tray]
        # A copy bears the time that its reader knows, and does not say who else got one.
        clock = state.world.clock if seat.role == "umpire" else known.situation.clock
        to = tuple(reader.name for reader in readers) if seat is author else (seat.name,)
        report = Report(n=known.next_report(), text=text, minute=clock.minute, kind=kind, author=author.name, to=to)
        events.append(Delivered(seat=tray, report=report))
    return events


def awaits_reply(known: Knowledge, seat: Seat) -> bool:
    """Whether she has asked a question, and had no note since."""
    for report in reversed(known.reports):
        if report.author not in (None, seat.name) and report.paper is None:
            return False
        if report.kind == "question" and report.to:
            return True
    return False
