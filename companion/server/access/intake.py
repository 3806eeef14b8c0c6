"""waitress takes in a whole body before the gate is asked. One that is bound to be refused is only counted."""

from collections.abc import Callable
from io import BytesIO

from waitress.parser import HTTPRequestParser

from companion.server.access.limits import MOST_COMMAND_BYTES


class _Counted:
    """In place of a buffer that would overflow to the disk."""

    def __init__(self) -> None:
        self._start, self._length = BytesIO(), 0

    def append(self, data: bytes) -> None:
        self._length += len(data)
        if self._length <= MOST_COMMAND_BYTES:
            self._start.write(data)

    def __len__(self) -> int:
        return self._length

    def getfile(self) -> BytesIO:
        self._start.seek(0)
        return self._start

    def close(self) -> None:
        self._start.close()


def parser_for(may_upload: Callable[[str], bool]) -> type[HTTPRequestParser]:
    """`may_upload` is given the Authorization header, and says whether its sender may send more than a command."""

    class Parser(HTTPRequestParser):
        def parse_header(self, header_plus: bytes) -> None:
            super().parse_header(header_plus)
            if self.body_rcv is not None and not may_upload(self.headers.get("AUTHORIZATION", "")):
                self.body_rcv.buf = _Counted()  # type: ignore[assignment]  # It has all that a receiver uses.

    return Parser
