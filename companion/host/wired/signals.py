"""What the lamps and the buzzer say. Both sides see and hear them, so they follow nothing that is secret."""

from companion.devices.panel import Lamp
from companion.host.session import Session
from companion.host.timer import Timer

WARN_AT_S = 10.0
WARNING_BEEP_S = 0.15
TIME_UP_BEEP_S = 1.0


def side_lamp(session: Session, side: str) -> Lamp:
    """Lit when all the side's commanders have marked themselves ready."""
    knowledge = session.state.knowledge
    marks = [
        knowledge[name].ready for name, seat in session.game.seats.items() if seat.side == side and not seat.revoked
    ]
    return "on" if marks and all(marks) else "off"


def attention_lamp(session: Session, awaits_second_press: bool) -> Lamp:
    if awaits_second_press:
        return "on"
    return "off" if all(device.connected for device in session.devices) else "blinking"


class Bell:
    """A short beep when a timed phase is nearly over, and a long one when its time has run."""

    def __init__(self, timer: Timer) -> None:
        self._timer = timer
        self._run_out = timer.times_run_out
        self._left_s = timer.seconds_to_wait()

    def beep_due_s(self) -> float | None:
        before_s, self._left_s = self._left_s, self._timer.seconds_to_wait()
        before, self._run_out = self._run_out, self._timer.times_run_out
        if self._run_out != before:
            return TIME_UP_BEEP_S
        if before_s is not None and self._left_s is not None and self._left_s <= WARN_AT_S < before_s:
            return WARNING_BEEP_S
        return None
