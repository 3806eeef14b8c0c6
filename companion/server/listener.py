"""The production server, waitress, set up to hold many event streams."""

import json
import logging
import signal
import socket
import threading
from collections.abc import Callable
from contextlib import suppress
from wsgiref.types import WSGIApplication

from waitress import wasyncore
from waitress.channel import HTTPChannel
from waitress.server import BaseWSGIServer, create_server
from waitress.task import ErrorTask

from companion.errors import BadInput
from companion.server.access.intake import parser_for
from companion.server.access.limits import MOST_PICTURE_BYTES, MOST_STREAMS

SPARE_THREADS = 24
SPARE_CONNECTIONS = 200
STACK_BYTES = 2 << 20
"""Linux would set aside 8 MB for each thread, and a large table has hundreds."""
STALLED_AFTER_BYTES = 256_000
"""A stream with this much unsent waits, and then skips to the newest view."""
HELD_IN_MEMORY_BYTES = 8_000_000
"""Past this waitress spools an answer to the disk. A long game's view must not wear an SD card at each change."""


class _JsonErrorTask(ErrorTask):
    """What waitress refuses by itself, such as a huge body, gets the same form of answer as the rest."""

    def execute(self) -> None:
        error = self.request.error  # type: ignore[attr-defined]  # The stubs take the request for its error.
        body = json.dumps({"error": f"{error.reason}: {error.body}."}).encode()
        self.status, self.content_length, self.close_on_finish = f"{error.code} {error.reason}", len(body), True
        self.response_headers = [("Content-Type", "application/json"), ("Connection", "close")]
        self.write(body)


class _PatientChannel(HTTPChannel):
    def handle_write(self) -> None:
        """Waits for a stream's thread to finish its write, which never blocks on the socket.

        waitress would poll again at once, and so keep that very thread from the interpreter for up to a second.
        """
        with self.outbuf_lock:
            super().handle_write()


def bind(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except (OSError, TypeError) as error:
        cause = str(getattr(error, "strerror", error)).partition(" (")[0]
        raise BadInput(f"Cannot listen on {host}, port {port}: {cause}. Choose another --port or --host.") from None


def listen(
    app: WSGIApplication,
    bound: socket.socket,
    seats: Callable[[], int],
    may_upload: Callable[[str], bool] = lambda authorization: True,
) -> None:
    """Answers requests until Ctrl-C or SIGTERM."""
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    channels: dict[int, socket.socket] = {}
    server = create_server(
        app,
        map=channels,
        sockets=[bound],
        outbuf_high_watermark=STALLED_AFTER_BYTES,
        outbuf_overflow=HELD_IN_MEMORY_BYTES,
        # Past this the connection is cut unread. Up to it a body is taken in, so that its sender can read the refusal.
        max_request_body_size=3 * MOST_PICTURE_BYTES,
        ident="companion",
    )
    assert isinstance(server, BaseWSGIServer)

    class Channel(_PatientChannel):
        error_task_class, parser_class = _JsonErrorTask, parser_for(may_upload)

    server.channel_class = Channel
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    # Streams never end by themselves, so waitress's own `run` would wait for them on the way out.
    with suppress(KeyboardInterrupt):
        threads = 0
        while True:
            if (wanted := seats() * MOST_STREAMS + SPARE_THREADS) > threads:  # Each stream keeps a thread.
                threads, server.adj.connection_limit = wanted, wanted + SPARE_CONNECTIONS
                usual = threading.stack_size(STACK_BYTES)
                server.task_dispatcher.set_thread_count(threads)
                threading.stack_size(usual)
            wasyncore.loop(timeout=1, use_poll=True, map=channels, count=1)
