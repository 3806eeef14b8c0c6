"""The umpire's two calculators, Livermore's Firing Board and Totten's Sounding Board. They lie outside the state."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal

from companion.devices.lighting import MOST_LIGHTS, Light
from companion.devices.pegboard import (
    TRACKS,
    Hole,
    PegboardStatus,
    doubtful_tracks,
    printed_value,
    read_pegs,
    time_holes,
    track_value,
)
from companion.game.proposing.readings import DeviceStatus
from companion.game.ruling.tables import Tables
from companion.game.ruling.working import Step
from companion.game.truth.state import State
from companion.game.values import Json
from companion.host.wired.pegging import PLACES, Pegging, Stage, taken_up

PINS_A_TENFOLD = 20
LOWEST_PIN, HIGHEST_PIN = -3 * PINS_A_TENFOLD, 5 * PINS_A_TENFOLD
HOLE_OF_ONE = 40
PRINTED = tuple(map(printed_value, PLACES))


@dataclass(frozen=True)
class Boards:
    pegs_by_hand: frozenset[Hole] = frozenset()
    """They count only while no real board is connected."""
    lights_asked_for: tuple[Light, ...] = ()
    pin: int | None = None
    """Where the Sounding Board's dial stands; None until it has been turned."""
    pushes: int = 0
    """How often the dial has been pushed, to take its reading into a ruling."""
    printed: tuple[float, ...] = PRINTED
    """The number beside each hole of the computing table."""
    pegging: Pegging | None = None
    """The ruling in hand."""
    moment: tuple[int, int | None, bool] = (0, None, False)
    """The game as it was last followed: its latest change, its open question, and whether it was held."""

    @classmethod
    def printed_by(cls, tables: Tables) -> "Boards":
        """Where the rules say what is printed on the board, a club may have put the true figures in."""
        if f"board.printed.{HOLE_OF_ONE}" not in tables:
            return cls()
        places = (divmod(hole - HOLE_OF_ONE, PINS_A_TENFOLD) for hole in PLACES)
        figures = ((str(tables[f"board.printed.{HOLE_OF_ONE + step}"].value), tenfolds) for tenfolds, step in places)
        return cls(printed=tuple(float(Decimal(figure).scaleb(tenfolds)) for figure, tenfolds in figures))

    def following(self, state: State, devices: Sequence[DeviceStatus]) -> "Boards":
        """A player may walk past the pegboard, so a ruling leaves it at the game's next change, or at the release."""
        basis, asked_at, held = self.moment
        boards = replace(self, moment=(state.basis, state.pending.asked_at if state.pending else None, state.held))
        if boards.moment[:2] != (basis, asked_at) or (held and not state.held):
            boards = boards.taking_up(*_in_hand(state), devices)
        return replace(boards, pegging=boards.pegging.seeing(self._peg(devices)) if boards.pegging else None)

    def taking_up(self, stage: Stage, working: Iterable[Step], devices: Sequence[DeviceStatus]) -> "Boards":
        return replace(self, pegging=taken_up(stage, working, self._peg(devices), self.pegging))

    def turned(self, clicks: int) -> "Boards":
        return replace(self, pin=min(max((self.pin or 0) + clicks, LOWEST_PIN), HIGHEST_PIN))

    def pegs(self, devices: Sequence[DeviceStatus]) -> frozenset[Hole]:
        real = real_board(devices)
        return frozenset(real.pegs) if real else self.pegs_by_hand

    def lights(self, devices: Sequence[DeviceStatus], minute: int | None) -> list[Light]:
        """The ruling's, those asked for, and then in green the holes in which the game's time still wants a peg."""
        guiding = self.pegging.lights(self._peg(devices)) if self.pegging else []
        lit = [*guiding, *(one for one in self.lights_asked_for if all(one.hole != other.hole for other in guiding))]
        taken = self.pegs(devices) | {light.hole for light in lit}
        wanted = [] if minute is None else [hole for hole in time_holes(minute) if hole not in taken]
        return [*lit, *(Light(hole=hole, colour="green") for hole in wanted)][:MOST_LIGHTS]

    def view(self, devices: Sequence[DeviceStatus], minute: int | None) -> dict[str, Json]:
        pegs = self.pegs(devices)
        hole = track_value(pegs, "table")
        return {
            "firing_board": {
                "real": real_board(devices) is not None,
                "pegs": sorted(pegs),
                "lights": self.lights(devices, minute),
                **read_pegs(pegs),
                "value": None if hole is None else self.printed[hole],
                "doubtful": doubtful_tracks(pegs),
                "pegging": self.pegging and self.pegging.view(hole),
            },
            "sounding_board": {
                "pin": self.pin,
                "value": None if self.pin is None else float(f"{10 ** (self.pin / PINS_A_TENFOLD):.3g}"),
                "pushes": self.pushes,
            },
        }

    def _peg(self, devices: Sequence[DeviceStatus]) -> int | None:
        return track_value(self.pegs(devices), "table")


def _in_hand(state: State) -> tuple[Stage, Sequence[Step]]:
    if state.pending:
        return "pending", state.pending.working
    just_ruled = state.steps and state.basis == state.seq and state.steps[-1].before.rulings is not state.world.rulings
    return "made", state.world.rulings[-1].working if just_ruled and state.world.rulings else ()


def real_board(devices: Sequence[DeviceStatus]) -> PegboardStatus | None:
    return next((one for one in devices if isinstance(one, PegboardStatus)), None)


def layout(tables: Tables | None = None) -> dict[str, Json]:
    """What is printed on the two boards."""
    printed = PRINTED if tables is None else Boards.printed_by(tables).printed
    numerals = [0, *sorted(tables["board.numerals"].value)] if tables is not None and "board.numerals" in tables else []
    tracks = {
        name: [{"hole": hole, "value": printed[n] if name == "table" else n} for hole, n in track.items()]
        for name, track in TRACKS.items()
    }
    return {"tracks": tracks, "numerals": numerals, "pins": {"lowest": LOWEST_PIN, "highest": HIGHEST_PIN}}
