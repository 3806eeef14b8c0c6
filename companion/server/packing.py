"""An event stream as gzip. Each event is packed by itself, so a large one is packed once for all who get it."""

import struct
import threading
import zlib
from collections.abc import Iterable, Iterator
from functools import lru_cache

SHARED_FROM_BYTES = 50_000
_HEADER = b"\x1f\x8b\x08\x00\x00\x00\x00\x00\x00\xff"
_LAST_BLOCK = b"\x03\x00"
_packing = threading.Lock()


def gzipped(events: Iterable[bytes]) -> Iterator[bytes]:
    header, checksum, length = _HEADER, 0, 0
    for event in events:
        if len(event) < SHARED_FROM_BYTES:
            packed = _deflated(event)
        else:
            with _packing:
                packed = _deflated_once(event)
        yield header + packed
        header, checksum, length = b"", zlib.crc32(event, checksum), length + len(event)
    yield header + _LAST_BLOCK + struct.pack("<II", checksum, length % 2**32)


def _deflated(event: bytes) -> bytes:
    packer = zlib.compressobj(level=2, wbits=-zlib.MAX_WBITS)
    return packer.compress(event) + packer.flush(zlib.Z_SYNC_FLUSH)


_deflated_once = lru_cache(4)(_deflated)
