"""The script by which a demo plays itself: `play.toml`, beside its scenario."""

from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field

from companion.files.text import read_toml
from companion.game.field.geometry import Place
from companion.game.values import Json, Value, parse


class Move(Place):
    unit: str

    @property
    def place(self) -> Place:
        return Place(x_mm=self.x_mm, y_mm=self.y_mm, facing_deg=self.facing_deg)


class Fight(Value):
    procedure: Literal["fire", "melee"]
    unit: str
    target: str


class FreeFight(Value):
    procedure: Literal["free"]
    unit: str
    target: str
    caption: str
    odds: str
    success: str
    """The umpire's words if the die favours the attacker."""
    failure: str


class Marker(Move):
    """A piece that stands for no unit of the game. `unit` is the name by which the script lifts it again."""

    unit: str = Field(alias="id")
    piece: str


class Step(Value):
    """What is given is done in this order."""

    say: str = ""
    phase: str | None = None
    """The phase to advance to, unless the game is in it."""
    lift: tuple[str, ...] | Literal["markers"] = ()
    lay: tuple[Marker, ...] = ()
    moves: tuple[Move, ...] = ()
    turn_by: dict[str, float] = Field(default_factory=dict)
    """Degrees clockwise, for blocks that are turned where they stand."""
    confirm: bool = True
    """Whether what the camera proposes is then answered."""
    seat: str | None = None
    """Who gives the command; None for the umpire or the table."""
    command: dict[str, Json] | None = None
    answers: tuple[str, ...] = ()
    """To the questions of the ruling that the command begins. When they run out, the first option is taken."""
    optional: bool = False
    """The command is passed over if the rules refuse it, as they may after other dice."""
    chores: bool = False
    wait_s: float = Field(0, ge=0, le=600)


class Turn(Value):
    """A turn with `steps` is those and nothing else. The other keys are short for an umpired turn's usual course."""

    steps: tuple[Step, ...] = ()
    orders: dict[str, str] = Field(default_factory=dict)
    moves: tuple[Move, ...] = ()
    fights: tuple[Annotated[Fight | FreeFight, Field(discriminator="procedure")], ...] = ()


class Script(Value):
    turn: tuple[Turn, ...] = ()


def read_script(path: Path) -> tuple[Turn, ...]:
    return parse(Script, read_toml(path), str(path)).turn if path.is_file() else ()
