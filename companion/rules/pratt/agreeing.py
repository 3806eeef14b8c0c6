"""The table's changes to the terms of the game."""

from pydantic import Field

from companion.errors import Refused
from companion.game.ruleset import Command
from companion.game.seats import Right
from companion.game.values import Json, parse
from companion.rules.pratt.campaign import open_campaign
from companion.rules.pratt.sea import Sea
from companion.rules.pratt.terms import AT_ANY_TIME, TERMS, Terms


class Agree(Command):
    type, right = "terms", Right.TABLE
    options: dict[str, Json] = Field(min_length=1, max_length=len(Terms.model_fields))


def agree(sea: Sea, command: Agree) -> str:
    old = sea.terms.plain()
    terms = parse(Terms, old | command.options, "The terms")
    changes = {key: value for key, value in terms.plain().items() if value != old[key]}
    fixed = set(changes) - AT_ANY_TIME
    if fixed and (sea.turn, sea.world.clock.phase) != (1, "consider"):
        raise Refused(f"`{min(fixed)}` is agreed before the ships first move. Undo to the start, or begin a new game.")
    sea.write(None, {TERMS: sea.world.attrs.get(TERMS, {}) | changes})
    sea.terms = terms
    if fixed:
        open_campaign(sea)
    if changes:
        sea.tell(f"The terms are changed: {', '.join(f'{key} = {_shown(one)}' for key, one in changes.items())}.")
    return "change of terms"


def _shown(value: Json) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return f"{value:,.0f}" if isinstance(value, float) else str(value or "none")
