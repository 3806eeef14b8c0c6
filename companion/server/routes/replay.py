"""The open game's past, its opening to the players, and a seat's view as a picture."""

import threading
from collections import defaultdict

from flask import Blueprint, Response
from pydantic import Field
from pydantic_core import from_json, to_jsonable_python
from werkzeug.exceptions import NotFound

from companion.errors import Forbidden
from companion.game.seats import Right
from companion.game.values import Value, parse
from companion.game.viewing.setup_view import setup_view
from companion.history.access import THE_UMPIRE, Access
from companion.history.picture import picture_of
from companion.host.host import Host
from companion.server.access.gate import asker, json_body
from companion.server.replies import json_reply
from companion.server.routes.record import Reader, one_at_a_time, record_routes
from companion.store.folder import GameFolder


class Consent(Value):
    open: bool = Field(strict=True)


def replay_routes(folder: GameFolder, host: Host) -> Blueprint:
    game = host.session.game
    access = Access(folder, game)
    routes = record_routes("replay", lambda: Reader(access, asker()))
    drawing: dict[str, threading.Lock] = defaultdict(threading.Lock)

    @routes.get("/replay/access")
    def standing() -> Response:
        seat, consents = asker(), access.consents()
        shown = {
            "open": access.through() is not None,
            "party": access.party_of(seat),
            "waiting_for": [party for party in access.parties if party not in consents],
        }
        # Whether anything has happened since is a secret from all but the umpire.
        behind = consents.get(THE_UMPIRE, host.session.state.seq) < host.session.state.seq
        return json_reply(shown | ({"behind": behind} if seat.may(Right.JUDGE) else {}))

    @routes.post("/replay/access")
    def agree() -> Response:
        if (party := access.party_of(asker())) is None:
            raise Forbidden("The umpire opens the replay, or with none the sides together. Ask them.")
        wanted = parse(Consent, json_body(), "The request").open
        host.call(lambda session: access.agree(party, session.state.seq if wanted else None))
        return standing()

    @routes.get("/picture-of/<name>")
    def her_view(name: str) -> Response:
        seat, state = asker() if name == asker().name else asker(Right.JUDGE), host.session.state
        if name not in (seats := state.seats):
            raise NotFound(f"There is no such seat. This game has {', '.join(seats)}.")
        setup = to_jsonable_python(setup_view(game, state, seats[name]))
        with one_at_a_time(drawing[seat.name]), Reader(access, seat).naming_no_path():
            jpeg = picture_of(from_json(host.board.view(name)), setup, folder.page_map())
        return Response(jpeg, mimetype="image/jpeg")

    return routes
