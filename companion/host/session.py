"""An open game: its state, its log and what the sensors say. One thread at a time may use it."""

import secrets
from collections.abc import Callable, Sequence

from companion.devices.lighting import Light
from companion.errors import Forbidden
from companion.game.commanding import commands as c
from companion.game.proposing.confirming import named
from companion.game.proposing.proposals import Proposal, propose
from companion.game.proposing.readings import DeviceStatus, Expected, PictureQuality, TableReading, Throw
from companion.game.proposing.survey import Survey
from companion.game.proposing.tiebreak import by_allowed_marches
from companion.game.referee import judge
from companion.game.ruleset import Command
from companion.game.ruling.reckoning import Die
from companion.game.seats import Right, Seat
from companion.game.setup import Game
from companion.game.truth.events import BlockSet, Record
from companion.game.truth.state import State, blank, replayed
from companion.game.truth.world import Clock
from companion.game.viewing.table_view import Sensors, hidden_from
from companion.game.viewing.views import view
from companion.host.die import fair_die
from companion.host.spelling import Speller
from companion.host.timer import Timer
from companion.host.wired.boards import Boards
from companion.store.log import Log

TRAY_DIE_SIDES = 6


class Session:
    def __init__(
        self, game: Game, log: Log, die: Die = fair_die, timer: Timer | None = None, state: State | None = None
    ) -> None:
        """`state` is the game at the log's end, if the caller has it."""
        self.state = state or replayed(blank(game), log.records())
        self.game = game.seated(self.state.seats)
        self.tokens = log.tokens()
        self.timer = timer or Timer()
        self.timer.follow(game.rules.due(self.state.world))
        self.devices: Sequence[DeviceStatus] = ()
        self.boards = Boards.printed_by(game.rules.tables)
        self.warning: str | None = None
        """For whoever runs the table: what was lost when the log was restored."""
        self.after_commit: Callable[[Record, State], None] = lambda record, state: None
        self._log, self._die, self._speller = log, die, Speller()
        self._survey = Survey()
        self.proposals: list[Proposal] = []
        self.picture: int | None = None
        self._quality: PictureQuality | None = None

    @property
    def public_clock(self) -> Clock:
        """The clock as the room knows it, which in a held turn is behind the umpire's."""
        state = self.state
        known = (state.knowledge[seat.name].situation.clock for seat in self.game.briefed)
        return next(known, state.world.clock)

    def submit(self, seat: Seat, body: object) -> None:
        """Carries out a command, or raises and changes nothing. When it returns, the command is on disk."""
        if self.game.seats[seat.name].revoked:
            raise Forbidden("This seat has been revoked. Ask the umpire for another.")
        acting, body = self._acting(seat, body)
        command, command_id = c.read_command(body, acting, self.game.rules.commands)
        if command_id is not None and self._log.has_command(seat.name, command_id):
            return
        match command:
            case c.Dismiss():
                self._set_survey(self._survey.denying([one.claim for one in named(self.proposals, command.proposals)]))
            case c.RunTimer(running=True):
                self.timer.start()
            case c.RunTimer():
                self.timer.pause()
            case _:
                self._commit(acting, command, command_id, seat)

    def take_reading(self, reading: TableReading, quality: PictureQuality | None = None) -> None:
        self._quality = quality
        reading = by_allowed_marches(self.game.rules, self.state.world, reading)
        self._set_survey(self._survey.after(reading, self.expected()))
        # It starts anywhere, so that a page which outlives the server does not take a new picture for its old one.
        self.picture = secrets.randbelow(1_000_000) if self.picture is None else self.picture + 1

    def take_throw(self, throw: Throw) -> None:
        if not self._log.has_throw(throw.device, throw.number):
            asked = throw.answers is not None and throw.answers == self.dice_wanted()[0] and not throw.doubtful
            roll = c.TrayRoll(
                device=throw.device, number=throw.number, values=throw.values, asked=asked, doubtful=throw.doubtful
            )
            self._commit(self.game.keeper, roll, None)

    def keep_time(self) -> None:
        """Ends a timed phase whose time has run. If that fails, the timer is left paused."""
        if due := self.timer.expired():
            self.timer.times_run_out += 1
            try:
                self._commit(self.game.keeper, due.command, None)
            finally:
                if self.timer.expired():
                    self.timer.pause()

    def dice_wanted(self) -> tuple[str | None, int]:
        """What to ask of the tray: the request's name, and how many dice."""
        state = self.state
        pending = state.pending
        question = pending.question if pending and state.dice_source in (None, "tray") else None
        if pending and question and question.dice and question.sides == TRAY_DIE_SIDES:
            return str(pending.asked_at), question.dice
        return None, 0

    def expected(self) -> list[Expected]:
        return self._survey.expected(self.state.world, self.state.blocks)

    def view(self, seat: Seat) -> bytes:
        sensors = Sensors(self.proposals, self.devices, self.picture, self._survey, self._quality)
        boards = self.boards.view(self.devices, self._minute_to_light()) if seat.may(Right.JUDGE) else {}
        warning = {"warning": self.warning} if self.warning and seat.may(Right.TABLE) else {}
        return self._speller.spell(view(self.game, self.state, seat, sensors) | boards | warning)

    def shown_proposals(self) -> list[Proposal]:
        """Those on the keeper's page."""
        hidden = hidden_from(self.state.world, self.game.keeper)
        return [one for one in self.proposals if one.unit not in hidden]

    def lights(self) -> list[Light]:
        return self.boards.lights(self.devices, self._minute_to_light())

    def _minute_to_light(self) -> int | None:
        """A player may walk past the pegboard, so it shows no time that has not been released."""
        minute = self.state.world.clock.minute
        return int(minute) if minute == self.public_clock.minute else None

    def _acting(self, seat: Seat, body: object) -> tuple[Seat, object]:
        """An umpire may give a commander's command for her, by naming her seat in `as`."""
        if not (isinstance(body, dict) and "as" in body and seat.may(Right.JUDGE)):
            return seat, body
        return self.game.commander(str(body["as"])[:100]), {key: value for key, value in body.items() if key != "as"}

    def _commit(self, seat: Seat, command: Command, command_id: str | None, author: Seat | None = None) -> None:
        record, state = judge(self.game, self.state, seat, command, self.proposals, self._die)
        if author and author.name != seat.name:
            record = record.but(seat=author.name, command=record.command | {"as": seat.name})
        self._log.append(record, command_id)
        if state.seats is not self.state.seats:
            self.game, self.tokens = self.game.seated(state.seats), self._log.tokens()
        survey = self._survey.without({one.unit: one.block for one in record.events if isinstance(one, BlockSet)})
        if state.world.clock.turn != self.state.world.clock.turn:
            survey = survey.for_a_new_turn()
        self.state = state
        self.after_commit(record, state)
        self._set_survey(survey)
        if isinstance(command, c.Undo):
            self.timer.pause()
        self.timer.follow(self.game.rules.due(state.world))

    def _set_survey(self, survey: Survey) -> None:
        self._survey, self.proposals = survey, propose(self.game.rules, self.state, survey)
