"""What the pegs of Livermore's Firing Board mean. Each track gives a value for each of its holes."""

from dataclasses import dataclass
from decimal import Decimal

from companion.game.proposing.readings import DeviceStatus

Hole = tuple[int, int]
"""A row and a column."""

TRACKS: dict[str, dict[Hole, int]] = {
    "table": {divmod(hole, 10): hole for hole in range(120)},
    "hour": {(row, 10): row + 1 for row in range(12)},
    "twenties": {(row, 11): 20 * row for row in range(3)},
    "minutes": {(minute % 10, 12 + minute // 10): minute for minute in range(20)},
}
# In thousandths. Livermore's own figures where they are known, so they stray a little from the even ratio.
_FIRST_TENFOLD = (10, 11, 12, 14, 16, 18, 20, 22, 25, 27, 32, 35, 40, 45, 50, 55, 62, 70, 80, 90)


@dataclass(frozen=True)
class PegboardStatus(DeviceStatus):
    pegs: tuple[Hole, ...] = ()


def printed_value(hole: int) -> float:
    """The number beside a hole of the computing table: 0.01 at the first, and 9000 at the last."""
    tenfolds, step = divmod(hole, len(_FIRST_TENFOLD))
    return float(Decimal(_FIRST_TENFOLD[step]).scaleb(tenfolds - 3))


def read_pegs(pegs: frozenset[Hole]) -> dict[str, object]:
    hour, twenties, minutes = (track_value(pegs, track) for track in ("hour", "twenties", "minutes"))
    time = None if hour is None or twenties is None or minutes is None else f"{hour}:{twenties + minutes:02}"
    return {"hole": track_value(pegs, "table"), "time": time}


def track_value(pegs: frozenset[Hole], track: str) -> int | None:
    """No peg means that it is being moved, and two are doubtful."""
    values = [value for hole, value in TRACKS[track].items() if hole in pegs]
    return values[0] if len(values) == 1 else None


def doubtful_tracks(pegs: frozenset[Hole]) -> list[str]:
    return [name for name, holes in TRACKS.items() if len(pegs.intersection(holes)) > 1]


def time_holes(minute: int) -> list[Hole]:
    """Where the three pegs go for this many minutes past midnight."""
    hour, past = divmod(minute, 60)
    wanted = {"hour": hour % 12 or 12, "twenties": past - past % 20, "minutes": past % 20}
    return [hole for track, value in wanted.items() for hole, marked in TRACKS[track].items() if marked == value]
