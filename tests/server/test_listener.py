import socket
import threading
from types import SimpleNamespace

from waitress.adjustments import Adjustments

from companion.server.listener import _PatientChannel


def test_the_loop_waits_for_a_stream_that_is_writing_and_does_not_come_back_empty_handed():
    near, far = socket.socketpair()
    with near, far:
        channel = _PatientChannel(SimpleNamespace(active_channels={}), near, None, Adjustments(), map={})
        channel.requests = ["a stream"]
        loop = threading.Thread(target=channel.handle_write, daemon=True)
        with channel.outbuf_lock:
            channel.outbufs[-1].append(b"news")
            channel.total_outbufs_len = 4
            loop.start()
            loop.join(0.2)
        loop.join(10)
        assert not channel.writable()
        assert far.recv(10) == b"news"
