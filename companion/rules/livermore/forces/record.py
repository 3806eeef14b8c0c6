"""What is kept of each unit. Times are game minutes."""

from typing import Literal

from pydantic import ConfigDict

from companion.game.field.geometry import Place
from companion.game.values import Value

Fighters = Literal["infantry", "engineers", "cavalry", "artillery", "horse-artillery", "heavy-artillery"]
Train = Literal["wagon", "mules", "caisson", "ambulance", "baggage", "telegraph", "pontoons", "canvas-pontoons"]
Kind = Literal[Fighters, Train, "officer", "led-horses"]
Arm = Literal["infantry", "cavalry", "artillery"]
Gun = Literal["3-inch", "3.5-inch", "12-pounder", "howitzer", "revolving", "mitrailleuse"]
Weapon = Literal["rifle", "carbine", Gun]
Shot = Literal["case", "canister", "shell", "percussion", "solid"]
Rate = Literal["common", "slow", "rapid"]
Quality = Literal["regulars", "recruits", "riflemen"]
Formation = Literal["skirmishers", "one-rank", "two-ranks", "column"]
Posture = Literal["lying", "kneeling", "standing"]
Work = Literal["shelter-trench", "breastwork", "abatis", "gun-pit", "loopholes", "pontoon-bridge", "destroy-bridge"]


class Arrow(Value):
    """A standing order to fire."""

    target: str
    minutes: float
    rate: Rate = "common"
    shot: Shot | None = None
    rushes: bool = False
    after_march: bool = False


class Job(Value):
    work: Work
    begun: float
    done_at: float
    post: Place
    """The workers must stay here."""
    site: Place
    yards: float


class Swim(Value):
    bank: Place
    landing: Place
    at: float


class Record(Value):
    model_config = ConfigDict(extra="ignore")

    troops: Kind | None = None
    men: float | None = None
    lost: float = 0
    lost_this_turn: float = 0
    weapon: Weapon | None = None
    quality: Quality = "regulars"
    formation: Formation = "two-ranks"
    posture: Posture | None = None
    """None until they are told: halted troops then lie down."""
    dismounted: bool = False
    limbered: bool = False
    limbers_away: bool = False

    arrow: Arrow | None = None
    spent: float = 0
    """Ammunition, in minutes of common fire."""
    rounds_issued: float = 0
    ranged_on: str | None = None
    fired_in_turn: int | None = None
    under_fire_in_turn: int | None = None
    fired_on_by: str | None = None

    extra_scores: int = 0
    """Turned for dispersal, and not for men lost."""
    scores_tested: int = 0
    score_begun: float | None = None
    """When the first man fell since the last test."""
    minute_mark: float | None = None
    dispersed: bool = False
    out_until: float | None = None
    resists_from: float | None = None
    busy_until: float | None = None
    """They neither march nor fire before this."""

    fatigue: int = 0
    hurried_minutes: float = 0
    rested_minutes: float = 0
    winded: bool = False
    wood_minutes: float = 0
    work: Job | None = None
    swim: Swim | None = None
