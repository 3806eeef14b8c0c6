"""Playing a stored game, and reading back what its log holds."""

import json
import os
from contextlib import closing

from companion.game.truth.state import blank, replayed
from companion.host.opening import open_session

FIRE = {"type": "rule", "procedure": "fire", "unit": "r1", "target": "b1"}


def rounds(quickly):
    """`make faults` asks for more."""
    return int(os.environ.get("FAULTS", quickly))


def do(session, seat, /, **command):
    session.submit(session.game.seats[seat], command)


def play_turns(folder, turns):
    """Three commands a turn. Gives the views at the end."""
    with open_session(folder) as session:
        for _ in range(turns):
            turn = session.state.world.clock.turn
            do(session, "red", type="note", text=f"Turn {turn}. " + "Forward! " * 200, id=f"note {turn}")
            do(session, "umpire", type="place", unit="b1", x_mm=120 + turn, y_mm=200, facing_deg=270)
            do(session, "umpire", type="advance", turns=1)
        return views(session)


def views(session):
    return {name: json.loads(session.view(seat)) for name, seat in session.game.seats.items()}


def records(folder):
    with closing(folder.open_log()) as log:
        return list(log.records())


def replayed_whole(folder):
    with closing(folder.open_log()) as log:
        return replayed(blank(folder.game(log)), log.records())
