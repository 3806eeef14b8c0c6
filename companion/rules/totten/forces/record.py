"""What is pencilled on a piece. Every attribute has a default, so a unit that lacks it plays on."""

from typing import Literal

from pydantic import ConfigDict

from companion.game.field.geometry import Place
from companion.game.values import Value

Gun = Literal["gatling", "12-pounder", "3-inch", "hotchkiss"]
Weapon = Literal["infantry", Gun]
Formation = Literal["line", "column", "square", "skirmish", "heavy-skirmish"]
Posture = Literal["standing", "kneeling", "lying"]
Quality = Literal["recruits", "regulars", "veterans"]
Fatigue = Literal["fresh", "tired", "exhausted"]
Ammunition = Literal["full", "low", "spent"]
Train = Literal["FT", "PE", "AE", "W", "S", "H", "A", "ST", "HQ"]
Work = Literal["shelter-trench", "breastwork", "bridge"]

TRAINS: dict[Train, str] = {
    "FT": "field telegraph",
    "PE": "pontoons",
    "AE": "advance equipment",
    "W": "wagons",
    "S": "signal train",
    "H": "field hospital",
    "A": "ambulance",
    "ST": "siege train",
    "HQ": "headquarters",
}


class Task(Value):
    work: Work
    done_at: float
    post: Place
    yards: float


class Fight(Value):
    """A hand-to-hand fight that is not yet decided."""

    engaged: tuple[str, ...]
    attacker: str
    odds: str
    """Blue to Red, with any earlier phases multiplied in."""
    turn: int
    ends: bool | None = None
    """What the throw of that turn said; None once its losses have been taken."""


class Flight(Value):
    excess: int
    until: float
    """The minute up to which they may be pursued."""
    victors: tuple[str, ...]


class Attempt(Value):
    turn: int
    succeeded: bool


class Record(Value):
    model_config = ConfigDict(extra="ignore")

    troops: str | None = None
    men: float = 0
    lost: float = 0
    """Killed, wounded and captured."""
    killed: float = 0
    captured: float = 0
    weapon: Gun = "12-pounder"
    guns: float | None = None
    guns_abandoned: float = 0
    horses: float | None = None
    horses_lost: float = 0
    limbered: bool = False
    halted: float = 0
    """Minutes that limbered guns have stood."""
    dismounted: bool = False
    formation: Formation | None = None
    posture: Posture = "standing"
    quality: Quality = "regulars"
    fatigue: Fatigue = "fresh"
    ammunition: Ammunition = "full"
    minutes_fired: float = 0
    train: Train | None = None
    morale: str = "steady"
    rested: float = 0
    """Minutes at rest in its present state."""
    beaten: bool = False
    """Its piece lies face down."""
    no_attack_until: float | None = None
    fought_at: float | None = None
    marched_turn: int | None = None
    fired_turn: int | None = None
    fired_on_turn: int | None = None
    rifles_near_turn: int | None = None
    tested_turn: int | None = None
    attempt: Attempt | None = None
    task: Task | None = None
    fight: Fight | None = None
    flight: Flight | None = None
