"""What a record says of the game as a whole."""

from pydantic_core import to_jsonable_python

from companion.game.seats import Right, Seat
from companion.game.setup import Game
from companion.game.truth.sources import digitised
from companion.game.truth.state import State
from companion.game.viewing.setup_view import setup_view
from companion.history.entries import Entry

FORMAT, VERSION = "kriegsspiel-companion-record", 1
IN_MILLIMETRES = "millimetres on the printed map, from its top left, y down"
IN_SHARES = (
    "shares of the map's width and height, from its top left, y down. "
    "The map's width is not known, so the millimetres are nominal"
)


def heading(game: Game, state: State, seat: Seat) -> Entry:
    """It is taken from the set-up that the seat's page gets."""
    setup, past, whole = setup_view(game, state, seat), digitised(state.world), seat.may(Right.JUDGE)
    measured = past is None or past.width_known
    to_scale = past is None or (past.width_known and past.scale_known)
    sheet = setup["map"] | {
        "scale": setup["map"]["scale"] if to_scale else None,
        "width_known": measured,
        # Ground that is never bare has troops on it, whoever they are.
        "never_bare": past.never_bare if past and whole else (),
    }
    found: Entry = to_jsonable_python(
        {
            "format": FORMAT,
            "version": VERSION,
            "name": setup["name"],
            "rules": setup["rules"]["name"],
            "rules_title": setup["rules"]["title"],
            "seat": None if whole else seat.name,
            "positions": IN_MILLIMETRES if measured else IN_SHARES,
            "times_known": past is None or past.times_known,
            "map": sheet,
            "distance": setup["rules"]["distance"] if to_scale else None,
            "seats": [{key: one[key] for key in ("seat", "role", "side", "title")} for one in setup["seats"]],
            "general_idea": setup["briefing"].general,
            "special_ideas": setup["briefings"] if whole else {seat.name: setup["briefing"].special},
        }
    )
    return found


def nominal_sheet_mm(head: Entry) -> tuple[float, float] | None:
    """The size that positions are shares of, if the true one is not known."""
    sheet = head["map"]
    return None if sheet["width_known"] else (sheet["width_mm"], sheet["height_mm"])
