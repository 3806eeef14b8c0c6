"""What a ship is built with: the figures of her card, and where her guns stand."""

import math
import re
from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from itertools import cycle
from typing import Annotated, Literal, get_args

from pydantic import BeforeValidator, Field

from companion.game.ruling.arguments import Amount, Arguments
from companion.game.ruling.working import number

Class = Literal["gunboat", "submarine", "destroyer", "leader", "cruiser", "carrier", "liner", "battleship"]
Section = Literal["forward", "amidships", "aft"]
CLASSES: tuple[Class, ...] = get_args(Class)
SECTIONS: tuple[Section, ...] = get_args(Section)

FASTEST_KNOTS = 100
MOST_GUNS, MOST_CALIBRES = 200, 8
SMALLEST_CALIBRE, LARGEST_CALIBRE = 0.01, 40
TURRETS_FROM_INCHES = 6
_BATTERY = re.compile(
    r"(\d{1,4}) ?[x×*] ?(\d{0,3}\.\d{1,16}|\d{1,4}(?:/[1-9]\d{0,3})?) ?(?:\"|-?in(?:ch)?)?", re.IGNORECASE
)


def batteries(guns: str) -> dict[float, int]:
    """How many there are of each calibre, the heaviest first."""
    return dict(_read(guns))


@lru_cache(1024)
def _read(guns: str) -> tuple[tuple[float, int], ...]:
    found: Counter[float] = Counter()
    for part in filter(None, (part.strip() for part in re.split("[,;]", guns))):
        battery = _BATTERY.fullmatch(part)
        if not battery or not SMALLEST_CALIBRE <= (calibre := round(float(Fraction(battery[2])), 9)) <= LARGEST_CALIBRE:
            raise ValueError(f"write each battery as number x calibre, up to {LARGEST_CALIBRE} inches, as in 9x6,4x4")
        found[calibre] += int(battery[1])
    if found.total() > MOST_GUNS or len(found) > MOST_CALIBRES:
        raise ValueError(f"a ship has at most {MOST_GUNS} guns, of {MOST_CALIBRES} calibres")
    return tuple(sorted((+found).items(), reverse=True))


def written(guns: dict[float, int]) -> str:
    return ",".join(f"{count}x{calibre:.12g}" for calibre, count in guns.items() if count)


def in_words(guns: dict[float, int]) -> str:
    return ", ".join(f"{count} × {number(calibre)}-inch" for calibre, count in guns.items() if count) or "none"


def _guns(given: object) -> object:
    text = ",".join(map(str, given)) if isinstance(given, list | tuple) else given
    return written(batteries(text)) if isinstance(text, str) else text


Guns = Annotated[str, BeforeValidator(_guns)]
Count = Annotated[int, Field(ge=0, le=10_000)]
Inches = Annotated[Amount, Field(le=100)]


@dataclass(frozen=True)
class Mount:
    """A gun position."""

    calibre: float
    guns: int
    section: Section


class Particulars(Arguments):
    speed: Amount = Field(le=FASTEST_KNOTS, title="Speed, knots")
    tons: Amount = Field(title="Standard tons")
    guns: Guns = Field("", title="Guns", description="Number x calibre, such as 9x6,4x4.")
    tubes: Count = Field(0, title="Torpedo tubes")
    mines: Count = Field(0, title="Mines")
    belt: Inches = Field(0, title="Belt, inches")
    deck: Inches = Field(0, title="Deck, inches")
    turret: Inches = Field(0, title="Gun positions, inches")
    aircraft: Count = Field(0, title="Aircraft")

    def mounts(self) -> list[Mount]:
        """Reconstructed: the main battery in up to four positions, and each lesser one in two amidships."""
        mounts: list[Mount] = []
        for calibre, guns in batteries(self.guns).items():
            sections: tuple[Section, ...] = ("amidships", "amidships")
            if not mounts:
                ends: tuple[Section, ...] = ("forward", "aft")
                sections = ends + (ends if calibre >= TURRETS_FROM_INCHES else sections)
            each = math.ceil(guns / len(sections))
            for first, section in zip(range(0, guns, each), cycle(sections)):
                mounts.append(Mount(calibre, min(each, guns - first), section))
        return mounts
