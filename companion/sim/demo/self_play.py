"""The demo playing itself. It does only what people could: it moves blocks, and sends the seats' commands."""

import threading
from collections.abc import Sequence

from companion.errors import CompanionError
from companion.host.host import Host
from companion.sim.demo.hands import TO_LOOK_AGAIN_S, Hands, Steps
from companion.sim.demo.script import Turn
from companion.sim.demo.stage import Stage
from companion.sim.demo.steps import take_step
from companion.sim.demo.usual_turn import usual_turn

TO_READ_S = 1.6


class SelfPlay:
    def __init__(self, host: Host, stage: Stage, script: Sequence[Turn], to_read_s: float = TO_READ_S) -> None:
        """Each caption stands for `to_read_s`, or a little longer."""
        self.playing = False
        self._hands, self._script = Hands(host, stage, to_read_s), script
        self._hands.say("" if script else "This game has no script. Drag a block, or move on a side's own page.")
        self._steps: Steps | None = None
        self._begun: set[tuple[int, int]] = set()
        """Steps by turn and number, so that play goes on after one that a visitor has made impossible."""
        self._spelt_out = 0
        """The turns up to the last whose steps are done. A won game's clock stands still."""
        self._closed = threading.Event()
        self._thread = threading.Thread(target=self._run, name="self-play", daemon=True)
        self._thread.start()

    @property
    def caption(self) -> str:
        return self._hands.caption

    @property
    def finished(self) -> bool:
        return self._steps is None and self._turns_played >= len(self._script)

    @property
    def _turns_played(self) -> int:
        return max(self._spelt_out, self._hands.session.state.world.clock.turn - 1)

    def close(self) -> None:
        self._closed.set()
        self._thread.join()

    def _run(self) -> None:
        wait_s = 0.0
        while not self._closed.wait(wait_s):
            self.playing = self.playing and not self.finished
            wait_s = self._step() if self.playing else TO_LOOK_AGAIN_S

    def _step(self) -> float:
        self._steps = self._steps or self._turn(self._turns_played)
        try:
            return next(self._steps)
        except StopIteration:
            self._steps = None
        except CompanionError as error:  # A visitor has acted in between.
            self._hands.say(f"Paused. {error}")
            self._steps, self.playing = None, False
        if self.finished:
            self._hands.say("The script has ended. Play on by hand.")
        return 0.0

    def _turn(self, index: int) -> Steps:
        turn = self._script[index]
        if not turn.steps:
            yield from usual_turn(self._hands, turn)
            return
        for n, step in enumerate(turn.steps):
            if (index, n) not in self._begun:
                self._begun.add((index, n))
                yield from take_step(self._hands, step)
        self._spelt_out = index + 1
