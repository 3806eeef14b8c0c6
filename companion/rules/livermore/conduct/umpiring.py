"""The umpire's word on the weather, and on who has won."""

from typing import Annotated

from pydantic import Field

from companion.errors import BadInput
from companion.game.field.units import NEUTRAL
from companion.game.ruleset import Command, Name, Verdict
from companion.game.seats import Right
from companion.game.truth.events import AttributesSet, Sent
from companion.game.truth.world import World
from companion.game.values import hint
from companion.rules.livermore.options import WEATHER, Weather

WINNER, NEITHER = "winner", "neither"


class SetWeather(Command):
    type, right = "weather", Right.JUDGE
    weather: Weather


class EndProblem(Command):
    """Tells everybody that the problem is over. The game stays open, for the discussion."""

    type, right = "end-problem", Right.JUDGE
    winner: Name = NEITHER
    text: Annotated[str, Field(max_length=4000)] = ""


def set_weather(command: SetWeather) -> Verdict:
    return Verdict(f"weather: {command.weather}", [AttributesSet(unit=None, attrs={WEATHER: command.weather})])


def end_problem(world: World, command: EndProblem) -> Verdict:
    sides = [*dict.fromkeys(one.side for one in world.with_departed() if one.side != NEUTRAL), NEITHER]
    if command.winner not in sides:
        raise BadInput(f"That side is not in this game; {hint(command.winner, sides)}")
    named = "Neither side" if command.winner == NEITHER else command.winner.capitalize()
    text = f"The problem is ended. {named} has won. {command.text}".strip()
    won = AttributesSet(unit=None, attrs={WINNER: command.winner})
    return Verdict("end of the problem", (won, Sent(side=None, text=text)))
