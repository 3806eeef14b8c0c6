"""The bytes of an event stream. A long game's view is a megabyte, so it is framed and packed once for all streams."""

import struct
import threading
import zlib
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

SHARED_FROM_BYTES = 100_000
_HEADER, _LAST_BLOCK = b"\x1f\x8b\x08\x00\x00\x00\x00\x00\x00\xff", b"\x03\x00"
_CRC_POLYNOMIAL, _CRC_ONE, _ALL_BITS = 0xEDB88320, 1 << 31, 0xFFFFFFFF
_packing = threading.Lock()


class _Packed(NamedTuple):
    blocks: bytes
    checksum: int
    shift: int
    """What the checksum of all that came before is multiplied by."""


def data_event(view: bytes) -> bytes:
    return _framed(view) if len(view) < SHARED_FROM_BYTES else _framed_once(view)


def gzipped(events: Iterable[bytes]) -> Iterator[bytes]:
    """Each event is packed by itself, and can be read as soon as it comes."""
    header, checksum, length = _HEADER, 0, 0
    for event in events:
        if len(event) < SHARED_FROM_BYTES:
            packed = _packed(event)
        else:
            with _packing:
                packed = _packed_once(event)
        yield header + packed.blocks
        header, checksum, length = b"", _product(packed.shift, checksum) ^ packed.checksum, length + len(event)
    yield header + _LAST_BLOCK + struct.pack("<II", checksum, length & _ALL_BITS)


def _framed(view: bytes) -> bytes:
    return b"".join((b"data: ", view, b"\n\n"))


def _packed(event: bytes) -> _Packed:
    packer = zlib.compressobj(level=1, wbits=-zlib.MAX_WBITS)
    shift = zlib.crc32(bytes(len(event)), _CRC_ONE ^ _ALL_BITS) ^ _ALL_BITS
    return _Packed(packer.compress(event) + packer.flush(zlib.Z_SYNC_FLUSH), zlib.crc32(event), shift)


def _product(first: int, second: int) -> int:
    """Of two CRC polynomials. It joins two checksums, as does zlib's `crc32_combine`, which Python does not offer."""
    product = 0
    for bit in reversed(range(32)):
        product ^= second * (first >> bit & 1)
        second = second >> 1 ^ _CRC_POLYNOMIAL * (second & 1)
    return product


_framed_once, _packed_once = lru_cache(4)(_framed), lru_cache(4)(_packed)
