"""A server in this process, whose game can be handed readings that no picture is sure to bring about."""

import threading
from contextlib import ExitStack

from werkzeug.serving import make_server

from companion.host.wired.wiring import Wiring
from companion.server.serving import serving
from companion.store.folder import GameFolder
from tests.served import Served


class Sensed(Served):
    def __init__(self, data):
        self._stack = ExitStack()
        server = self._stack.enter_context(serving("127.0.0.1", 0, Wiring()))
        game = server.hall.open(GameFolder(data))
        self._host = game.host
        self.seats = {seat: {"token": token} for seat, token in game.gate.tokens.items()}
        listener = make_server("127.0.0.1", 0, server, threaded=True)
        self.port = listener.server_port
        threading.Thread(target=listener.serve_forever, daemon=True).start()
        self._stack.callback(listener.shutdown)

    def __exit__(self, *error):
        self._stack.close()

    def see(self, reading):
        self._host.call(lambda session: session.take_reading(reading))

    def hear(self, throw):
        self._host.call(lambda session: session.take_throw(throw))
