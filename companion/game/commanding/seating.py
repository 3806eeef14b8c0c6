"""Seats that are added, handed over and revoked in mid-game. Undo leaves these, as it does their tokens."""

from typing import Literal

from companion.errors import BadInput, Refused
from companion.game.commanding.decision import Decision
from companion.game.commanding.editing import Edit
from companion.game.field.roster import Title, Word
from companion.game.ruleset import Name
from companion.game.seats import Seat
from companion.game.setup import Game
from companion.game.truth.events import SeatSet
from companion.game.truth.world import World
from companion.game.values import hint

MOST_SEATS = 60


class AddSeat(Edit):
    type = "add-seat"
    name: Word
    role: Literal["player", "umpire", "spectator"] = "player"
    side: Word | None = None
    title: Title | None = None

    def decide(self, game: Game, world: World) -> Decision:
        sides = sorted({seat.side for seat in game.seats.values() if seat.side})
        if self.name in game.seats:
            raise Refused(f"There is a seat called `{self.name}` already. Choose another name, or hand that one over.")
        if len(game.seats) >= MOST_SEATS:
            raise Refused(f"A game has at most {MOST_SEATS} seats. Hand over one that is revoked.")
        if self.role == "player" and self.side not in sides:
            raise BadInput(f"A player needs a `side`; {hint(self.side or '', sides)}")
        if self.role != "player" and self.side:
            raise BadInput("Only a player has a side. Leave out `side`.")
        seat = Seat(name=self.name, role=self.role, side=self.side, title=self.title or self.name.capitalize())
        return Decision([SeatSet(seat=seat, new_token=True)])


class HandOverSeat(Edit):
    """Its old link stops working, and whoever gets the new one has all that the seat knew."""

    type = "hand-over-seat"
    seat: Name

    def decide(self, game: Game, world: World) -> Decision:
        return Decision([SeatSet(seat=game.seat(self.seat).but(revoked=False), new_token=True)])


class RevokeSeat(Edit):
    type = "revoke-seat"
    seat: Name

    def decide(self, game: Game, world: World) -> Decision:
        seat = game.seat(self.seat)
        if seat == game.keeper:
            raise Refused("A game cannot be without its first umpire. Hand that seat over instead.")
        return Decision([SeatSet(seat=seat.but(revoked=True), new_token=False)])


class SetScreen(Edit):
    type = "screen"
    seat: Name
    shows: Literal["nothing", "seen", "everything", "commander"]
    commander: Name | None = None

    def decide(self, game: Game, world: World) -> Decision:
        seat = game.seat(self.seat)
        if seat.role != "spectator":
            raise Refused(f"`{seat.name}` is no spectator. Add a seat with that role.")
        watches = game.commander(self.commander or "").name if self.shows == "commander" else None
        return Decision([SeatSet(seat=seat.but(shows=self.shows, watches=watches), new_token=False)])


COMMANDS = (AddSeat, HandOverSeat, RevokeSeat, SetScreen)
