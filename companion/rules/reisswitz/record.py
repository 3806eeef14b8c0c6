"""The umpire's record of one unit: its attributes, with their types."""

from typing import Literal

from pydantic import ConfigDict

from companion.game.field.geometry import Place
from companion.game.values import Value

Row = Literal[
    "infantry",
    "skirmishers",
    "light-cavalry",
    "heavy-cavalry",
    "foot-artillery",
    "horse-artillery",
    "train",
    "officer",
    "foot-patrol",
    "mounted-patrol",
]
"""Troops, as the march table knows them."""
Gait = Literal["march", "action", "reform", "trot-walk", "run", "trot", "gallop"]
Calibre = Literal["12-pounder", "6-pounder", "howitzer"]
Fate = Literal["repulsed", "defeated", "totally-defeated"]
Formation = Literal["line", "open-column", "double-column", "route", "close-column", "square", "mass"]
Work = Literal["pontoon-bridge", "break-bridge", "repair-bridge", "barricade", "hasty-trench", "trench"]


class Task(Value):
    """Engineering in hand."""

    work: Work
    done_at: float
    post: Place
    """Where the workers must stay."""
    site: Place
    paces: float


class Record(Value):
    """Times are game minutes."""

    model_config = ConfigDict(extra="ignore")

    troops: Row | None = None
    """None for what is no troops, such as a marker or a trench."""
    men: float = 0
    lost: float = 0
    guns: Calibre | None = None
    gun_count: float = 0
    guns_lost: float = 0
    before_losses: tuple[float, float] | None = None
    """`lost` and `guns_lost` as the move began, while losses wait to be removed."""
    full_piece: str | None = None
    """The block that it gave up for an exchange piece."""
    rifles: bool = False
    ranks: int = 3

    formation: Formation | None = None
    """None if the blocks are to show it."""
    deployed_at: float | None = None
    gait: Gait = "march"
    bursts: tuple[float, ...] = ()
    """The latest moves that it made at its fastest gait."""
    trot_minutes: float = 0
    task: Task | None = None

    platoons_out: int = 0
    detached_from: str | None = None
    rejoined: bool = False

    canister: tuple[float, ...] = ()
    """The latest moves that it spent under canister."""
    good_canister_at: float | None = None
    retires_at: float | None = None
    beaten: Fate | None = None
    beaten_at: float = 0
    won_at: float | None = None
    overrun_at: float | None = None
    """When routed friends last ran through it."""

    taken_at: float | None = None
    """When the enemy took its guns."""
    silent_until: float | None = None
    prisoners: dict[str, float] | None = None
    """The men that it guards, by their unit."""
