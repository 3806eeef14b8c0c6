"""The host's side of one connection to a serial device. It is given bytes and the time, and touches no port."""

import logging
import secrets
from collections.abc import Callable
from dataclasses import replace

from companion.devices.asking import Asked, Want
from companion.devices.lighting import Light, Lighting
from companion.devices.lines import LineReader, line
from companion.devices.messages import NO_ID, PROTOCOL, Dice, Hello, Message, Ok, Pegs, Roll, understand
from companion.devices.pegboard import PegboardStatus, read_pegs
from companion.errors import Unavailable
from companion.game.proposing.readings import DeviceStatus, Throw

GET_EVERY_S = 0.5
WANT_EVERY_S = 1.0
GIVE_UP_AFTER_S = 5.0
GONE_AFTER_S = 3.0
KINDS = ("dice", "pegboard")
WANT_NONE = line("WANT", Want().pockets)

_log = logging.getLogger(__name__)


class Conversation:
    """`hear` and `say` raise Unavailable when the connection is no more use.

    A tray does not acknowledge `WANT`. So a new one is followed by `GET`: the tray takes lines in order,
    and the state that follows its `HELLO` tells which rolls and dice are older than the request.
    """

    def __init__(self, lines: LineReader, on_throw: Callable[[Throw], None], now_s: float) -> None:
        self.status: DeviceStatus | None = None
        """None until the device has said who it is."""
        self._lines, self._on_throw = lines, on_throw
        self._outbox: list[bytes] = []
        self._deadline_s = now_s + GIVE_UP_AFTER_S
        self._get_due_s = self._want_due_s = now_s
        self._new_id: str | None = None
        self._highest_roll = 0
        self._want: Want | None = None
        self._sent_with_get: Want | None = None
        self._known_to_tray: Want | None = None
        self._asked: Asked | None = None
        self._lighting = Lighting()

    def hear(self, data: bytes, now_s: float) -> None:
        for fields in self._lines.feed(data):
            if message := understand(fields):
                self._take(message, now_s)
            if self.status:
                self._deadline_s = now_s + GONE_AFTER_S
        if now_s > self._deadline_s:
            cause = "The device has gone silent" if self.status else "No dice tray or pegboard answers"
            raise Unavailable(f"{cause}. Check its cable and its firmware.")

    def say(self, want: Want, now_s: float, lights: tuple[Light, ...] = ()) -> bytes:
        if self.status is None:
            self._greet(now_s)
        elif self.status.kind == "dice":
            self._ask(want, now_s)
        else:
            self._outbox.append(self._lighting.say(lights, now_s))
        said, self._outbox = b"".join(self._outbox), []
        return said

    def goodbye(self, now_s: float) -> bytes:
        """Puts the device's lights out."""
        return self.say(Want(), now_s) if self.status else b""

    def _greet(self, now_s: float) -> None:
        if now_s >= self._get_due_s:
            self._outbox += [line("NAME", self._new_id), line("GET")] if self._new_id else [line("GET")]
            self._get_due_s = now_s + GET_EVERY_S

    def _ask(self, want: Want, now_s: float) -> None:
        if want is not self._want:
            self._want, self._asked = want, None
            self._outbox.append(WANT_NONE)
            self._want_due_s = now_s + WANT_EVERY_S
        if want.dice and self._asked is None and self._known_to_tray is not want:
            # An unanswered GET is waited for, or its HELLO would be taken for the answer to this one.
            if now_s >= self._get_due_s:
                self._outbox += [line("WANT", want.pockets), line("GET")]
                self._sent_with_get = want
                self._get_due_s, self._want_due_s = now_s + GET_EVERY_S, now_s + WANT_EVERY_S
        elif now_s >= self._want_due_s:
            self._outbox.append(line("WANT", want.pockets))
            self._want_due_s = now_s + WANT_EVERY_S

    def _take(self, message: Message, now_s: float) -> None:
        match message, self.status:
            case Hello() as hello, _:
                self._meet(hello, now_s)
            case Pegs() as pegs, DeviceStatus(kind="pegboard") as status:
                self.status = PegboardStatus(
                    status.id, status.kind, True, read_pegs(pegs.holes), pegs=tuple(sorted(pegs.holes))
                )
            case Ok() as ok, _:
                self._lighting.hear_ok(ok.number)
            case Dice() as state, DeviceStatus(kind="dice") as status:
                self.status = replace(status, reading={"faces": state.faces})
                self._see(state)
            case Roll() as roll, DeviceStatus(kind="dice") as status:
                self.status = replace(status, problem=self._store(status.id, roll))

    def _meet(self, hello: Hello, now_s: float) -> None:
        if hello.protocol != PROTOCOL or hello.kind not in KINDS:
            raise Unavailable(
                f"The device is a `{hello.kind}` with protocol {hello.protocol}. "
                f"Connect a dice tray or a pegboard with protocol {PROTOCOL}."
            )
        if self.status and (hello.id, hello.kind) != (self.status.id, self.status.kind):
            raise Unavailable("Another device has taken this one's place. Wait while it is connected.")
        if hello.id == NO_ID:
            if self._new_id is None:
                self._new_id, self._get_due_s = f"{1 + secrets.randbelow(0xFFFFFFFF):08X}", now_s
            return
        self.status = self.status or DeviceStatus(hello.id, hello.kind, connected=True)
        self._lighting.hear_hello()
        if self._sent_with_get:
            self._known_to_tray, self._sent_with_get = self._sent_with_get, None
        else:
            self._want_due_s = now_s  # It has been reset, and has forgotten what is wanted.
        self._get_due_s = now_s

    def _see(self, state: Dice) -> None:
        if self._asked:
            self._asked.see(state)
        elif self._want and self._known_to_tray is self._want:
            self._asked = Asked(self._want, replace(state, last_roll=max(state.last_roll, self._highest_roll)))

    def _store(self, device: str, roll: Roll) -> str | None:
        """Gives what went wrong, if anything. Without an `ACK` the tray keeps the roll and sends it again."""
        self._highest_roll = max(self._highest_roll, roll.number)
        answers = self._asked.answered_by(roll) if self._asked else None
        try:
            self._on_throw(Throw(device, roll.number, roll.values, answers))
        except Exception as error:
            _log.debug("Roll %d of tray %s was not stored", roll.number, device, exc_info=True)
            return f"A roll could not be stored, and the tray is keeping it. {error}"
        self._outbox.append(line("ACK", roll.number))
        return None
