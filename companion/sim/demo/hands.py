"""What people at the demo's table could do: move blocks, throw dice, and send the seats' commands."""

import time
from collections.abc import Callable, Iterator, Sequence

from companion.errors import BadInput
from companion.game.proposing.blocks import near
from companion.game.proposing.proposals import Proposal
from companion.game.ruling.desk import Question
from companion.game.values import hint
from companion.host.host import Host
from companion.host.session import Session
from companion.sim.demo.stage import Stage

TO_LOOK_AGAIN_S, PATIENCE_S = 0.1, 180.0
Steps = Iterator[float]
"""Does one thing at a time, and gives the seconds to wait before the next."""


class Hands:
    def __init__(self, host: Host, stage: Stage, to_read_s: float) -> None:
        self.caption = ""
        self.stage = stage
        self._host, self._to_read_s = host, to_read_s

    @property
    def session(self) -> Session:
        return self._host.session

    @property
    def question(self) -> Question | None:
        pending = self.session.state.pending
        return pending.question if pending else None

    def say(self, caption: str) -> float:
        self.caption = caption
        return self._to_read_s

    def send(self, seat: str | None, body: object) -> None:
        game = self.session.game
        if seat is not None and seat not in game.seats:
            raise BadInput(f"The script names a seat {seat!r}; {hint(seat, list(game.seats))}")
        self._host.submit(game.keeper if seat is None else game.seats[seat], body)

    def keeper(self, command: str, **fields: object) -> None:
        self.send(None, {"type": command, **fields})

    def begin(self, phase: str) -> None:
        if self.session.state.world.clock.phase != phase:
            self.keeper("advance", phase=phase)

    def show_the_camera(self, caption: str, act: Callable[[], bool], proposes: bool = True) -> Steps:
        """Does something to the table, and waits until the camera has read it."""
        if self.session.picture is None and self.session.devices:  # That frame must not be taken for the next.
            self.say("The camera is taking its first look at the table. On a large one that takes a while.")
            yield from self.until(lambda: self.session.picture is not None)
        picture = self.session.picture
        if act():
            yield self.say(caption)
            yield from self.until(lambda: self.session.picture != picture and (self.session.proposals or not proposes))

    def answer_the_camera(self) -> Steps:
        if self.session.proposals:
            yield 1.5 * self.say("The camera proposes what has changed, and it is confirmed.")
            self.keeper("confirm", proposals=[one.id for one in self.session.proposals if self._is_so(one)])
            self.keeper("dismiss", proposals=[one.id for one in self.session.proposals])

    def do_chores(self, caption: str) -> Steps:
        yield from self.show_the_camera(caption, lambda: self.stage.do_chores(self.session.state))
        yield from self.answer_the_camera()
        self.keeper("chores-done")

    def throw(self) -> Steps:
        """The tray throws the dice that it can, and the computer the rest."""
        asked = self.session.state.pending
        yield from self.until(lambda: self.session.dice_wanted()[0] is None or self.session.state.pending is not asked)
        if self.question and self.question.dice:
            self.keeper("roll", values="auto")

    def settle(self, answers: Sequence[str]) -> Steps:
        """Sees the pending ruling through."""
        given = iter(answers)
        while question := self.question:
            yield self.say(question.prompt)
            if self.question is question and question.dice:
                yield from self.throw()
            elif self.question is question:
                self.keeper("answer", choice=next(given, None) or question.options[0])

    def announce(self) -> Steps:
        for ruling in self.session.state.world.rulings[-1:]:
            faces = f"The die shows {' and '.join(map(str, ruling.dice))}. " if 0 < len(ruling.dice) <= 3 else ""
            yield self.say(f"{faces}{ruling.summary.rstrip('.')}.")

    def until(self, condition: Callable[[], object]) -> Steps:
        deadline = time.monotonic() + PATIENCE_S
        while not condition() and time.monotonic() < deadline:
            yield TO_LOOK_AGAIN_S

    def _is_so(self, proposal: Proposal) -> bool:
        """The umpire's own look at the table."""
        real, read = self.stage.blocks.get(proposal.unit or ""), proposal.block
        if real and read:
            return real.piece == read.piece and near(self.session.game.ground, real.piece, real.place, read.place)
        return real is read
