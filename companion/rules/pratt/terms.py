"""What the players agree on: a scenario's `[options]`, and the table's changes to them."""

from collections.abc import Mapping
from difflib import get_close_matches
from typing import Literal

from pydantic import Field

from companion.errors import BadInput
from companion.game.ruling.arguments import Amount, Arguments
from companion.game.truth.world import World
from companion.game.values import Json, parse
from companion.rules.pratt.fleet.value import Armour, Edition

TERMS = "terms"
"""Attribute of the game: the terms that the table has changed."""
AT_ANY_TIME = frozenset({"gunnery", "hole", "models"})
OF_VALUE = frozenset({"points", "edition", "formula", "armour"})


class Terms(Arguments):
    gunnery: Literal["screen", "dice", "pistol"] = "screen"
    hole: int = Field(1, ge=1, le=100)
    """The hole of the salvo pattern that is laid on the puncture."""
    models: bool = False
    """The clock stops after each half-move, so that the camera can read the models."""
    edition: Edition = 1932
    formula: Edition | None = None
    armour: Armour = "thicker"
    salvo: Literal["by-calibre", "all-guns"] = "by-calibre"
    moves: int = Field(0, ge=0, le=10_000)
    """After so many the battle, or a campaign's day, is over; 0 for no such limit."""
    points: Amount = 0
    """Each side's fleet in a campaign; 0 for a single battle."""
    days: int = Field(3, ge=1, le=1000)

    @classmethod
    def of(cls, world: World) -> "Terms":
        given = {**world.ground.options, **world.attrs.get(TERMS, {})}
        return parse(cls, {key: given[key] for key in cls.model_fields if key in given}, "The options")


def check_spelling(options: Mapping[str, Json]) -> None:
    for key in options:
        if key not in Terms.model_fields and (meant := get_close_matches(key.lower(), Terms.model_fields, 1, 0.8)):
            raise BadInput(f"There is no option `{key[:40]}`; did you mean `{meant[0]}`?")
