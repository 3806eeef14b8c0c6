"""The table's changes to the terms of the game."""

from pydantic import Field

from companion.errors import Refused
from companion.game.ruleset import Command
from companion.game.seats import Right
from companion.game.values import Json, parse
from companion.rules.pratt.sea import Sea
from companion.rules.pratt.terms import AT_ANY_TIME, OF_VALUE, TERMS, Terms
from companion.rules.pratt.winning.campaign import Campaign, open_campaign

WORDS = {
    "gunnery": "gunnery by {}",
    "hole": "the pattern's hole {} on the puncture",
    "models": "playing with models, {}",
    "edition": "the rules of {}",
    "formula": "a formula of value apart from the rules, {}",
    "armour": "the armour that counts toward value, {}",
    "salvo": "salvos, {}",
    "moves": "the limit of moves, {}",
    "points": "each fleet's points for a campaign, {}",
    "days": "the days of a campaign, {}",
}


class Agree(Command):
    type, right = "terms", Right.TABLE
    options: dict[str, Json] = Field(min_length=1, max_length=len(Terms.model_fields))


def agree(sea: Sea, command: Agree) -> str:
    old = sea.terms.plain()
    terms = parse(Terms, old | command.options, "The terms")
    changes = {key: value for key, value in terms.plain().items() if value != old[key]}
    if weighty := set(changes) - AT_ANY_TIME:
        sea.only_in(("consider",), f"`{min(weighty)}` is agreed while the players consider. Wait for the next move.")
    campaign, of_value = Campaign.of(sea), set(changes) & OF_VALUE
    if of_value and campaign and sea.turn > campaign.began:
        raise Refused(f"`{min(of_value)}` cannot change once a campaign's fleets have sailed. Begin a new game.")
    sea.write(None, {TERMS: sea.world.attrs.get(TERMS, {}) | changes})
    sea.terms = terms
    if of_value:
        open_campaign(sea)
    if changes:
        sea.tell(f"The terms are changed: {'; '.join(_in_words(key, one) for key, one in changes.items())}.")
    return "change of terms"


def _in_words(key: str, value: Json) -> str:
    if isinstance(value, bool):
        value = "yes" if value else "no"
    return WORDS[key].format(f"{value:,.0f}" if isinstance(value, float) else str(value or "none").replace("-", " "))
